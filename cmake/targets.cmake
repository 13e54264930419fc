# How every target of the project is compiled.

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # pip hides warnings, and looking for them takes time.
  if(NOT MSVC AND (WAYFIELD_WERROR OR NOT SKBUILD))
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${WAYFIELD_WERROR}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict) # It misfires inside std::string.
  endif()
endif()

if(WAYFIELD_SANITIZE)
  add_compile_options(-fsanitize=${WAYFIELD_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${WAYFIELD_SANITIZE})
endif()

# A static library that users link as wayfield::<public_name>. Its folders add the sources.
function(wayfield_add_library target public_name)
  add_library(${target} STATIC)
  add_library(wayfield::${public_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${public_name}
                                             POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # A fused multiply-add rounds differently, and would make costs depend on the processor.
  # Without the second flag, GCC inlines no exported function into position-independent code.
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>
    $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

# For the engine's best-first loops. Pairing x with y in a vector only stalls on the stores that
# feed it.
function(wayfield_keep_scalar)
  set_source_files_properties(${ARGN} TARGET_DIRECTORY wayfield PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-tree-slp-vectorize>)
endfunction()
