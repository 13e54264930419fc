# What a build with MinGW needs. It is included once the libraries' targets exist.

# GCC cannot align the stack of Windows to 32 bytes, yet spills vectors as if it had (GCC bug
# 54412). The assembler turns those moves into the unaligned kind, which is as fast.
target_compile_options(wayfield PRIVATE -Wa,-muse-unaligned-vector-move)

# The header says why it must come first, also in the files of the library's users.
set(built ${PROJECT_SOURCE_DIR}/include)
set(installed $<INSTALL_PREFIX>/${CMAKE_INSTALL_INCLUDEDIR})
set(headers $<BUILD_INTERFACE:${built}>$<INSTALL_INTERFACE:${installed}>)
target_compile_options(wayfield_io PUBLIC
  $<$<COMPILE_LANGUAGE:CXX>:-include${headers}/wayfield/utf8_paths.hpp>)

# A unit of many sources has more sections than a plain object file can hold.
add_compile_options(-Wa,-mbig-obj)
target_compile_options(wayfield PRIVATE -Wa,-mbig-obj)
target_compile_options(wayfield_io PRIVATE -Wa,-mbig-obj)

# No program or DLL needs MinGW's own DLLs, and a program gets as large a stack as on Linux.
add_link_options(-static LINKER:--stack,8388608)

# scripts/windows-bundle fills this folder with the packages that Debian lacks for MinGW. Their
# code becomes part of wayfield::io, whose users then need none of them.
if(WAYFIELD_BUNDLE)
  file(GLOB objects ${WAYFIELD_BUNDLE}/objects/*.o)
  target_sources(wayfield_io PRIVATE ${objects})
  target_include_directories(wayfield_io SYSTEM PRIVATE ${WAYFIELD_BUNDLE}/include)
  target_compile_definitions(wayfield_io PRIVATE YAML_CPP_STATIC_DEFINE)
  foreach(library CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
    add_library(${library} INTERFACE IMPORTED)
    target_include_directories(${library} INTERFACE ${WAYFIELD_BUNDLE}/include)
  endforeach()
  target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
  if(WAYFIELD_INSTALL)
    install(DIRECTORY ${WAYFIELD_BUNDLE}/licences TYPE DOC)
  endif()
endif()
