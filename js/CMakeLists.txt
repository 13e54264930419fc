# The C interface as two WebAssembly modules, which need no script beside them. The engine is
# compiled once, to bitcode, and each link chooses its parts: see src/base/parts.hpp.

# Checks, messages, the bookkeeping of queries and the building of a hierarchy take many bytes and
# none of a search's time, so they are compiled for size alone. A target of their own gives them
# their own precompiled header.
string(JOIN "|" cold base/ finder/ fleet/fleet_refusals "grid/(grid|frame|patch)"
       "index/(contraction|core|corners|graph|hierarchy_build|hops|labels)"
       "lattice/(motions|move_table)" "model/(model|profile|symmetry|walk_table)")
get_target_property(hot_sources wayfield SOURCES)
set(cold_sources ${hot_sources})
list(FILTER cold_sources INCLUDE REGEX "/src/(${cold})")
list(FILTER cold_sources EXCLUDE REGEX "/finder/(tours/|closest|corridor|network|reach_flood|sight)")
list(REMOVE_ITEM hot_sources ${cold_sources})
set_target_properties(wayfield PROPERTIES SOURCES "${hot_sources}")
wayfield_add_library(wayfield_cold cold)
target_sources(wayfield_cold PRIVATE ${cold_sources})
target_link_libraries(wayfield PRIVATE wayfield_cold)

# An archive, from which a link takes only the folders that its exports need.
add_library(wayfield_wasm STATIC wasm/host.cpp)
target_link_libraries(wayfield_wasm PUBLIC wayfield_c_objects)

foreach(target wayfield wayfield_cold wayfield_io wayfield_c_objects)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endforeach()
# The links do not get -flto, for which Emscripten would compile its own libraries anew.
target_compile_options(wayfield PRIVATE -flto)
target_compile_options(wayfield_cold PRIVATE -flto -Oz)
target_compile_options(wayfield_c_objects PRIVATE -flto -Oz)

# Sets a variable to the functions of the C interface that follow some words in a file.
function(wayfield_functions_in variable file opening)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(STRINGS ${file} lines REGEX "^${opening}")
  list(TRANSFORM lines REPLACE "^${opening}(wayfield_[a-z0-9_]+).*" "\\1")
  set(${variable} ${lines} PARENT_SCOPE)
endfunction()

function(wayfield_add_module target file)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;EXPORTS;LINK_OPTIONS")
  add_executable(${target} ${arg_SOURCES})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file} SUFFIX .wasm)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/c)
  target_compile_options(${target} PRIVATE -flto -Oz)
  target_link_libraries(${target} PRIVATE wayfield_wasm)
  list(JOIN arg_EXPORTS ",_" exports)
  target_link_options(${target} PRIVATE
    --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
    -sEXPORTED_FUNCTIONS=_malloc,_free,_host_step_rule,_${exports} ${arg_LINK_OPTIONS})
endfunction()

wayfield_functions_in(functions ${PROJECT_SOURCE_DIR}/include/wayfield.h "WAYFIELD_API [^(]* ")
# Binaryen would take a minute over this one, and make it little smaller and no quicker.
wayfield_add_module(wayfield_wasm_full wayfield-full SOURCES wasm/full_parts.cpp wasm/xml.cpp
                    EXPORTS ${functions} LINK_OPTIONS -O1 LINKER:--compress-relocations)

wayfield_functions_in(left_out ${CMAKE_CURRENT_SOURCE_DIR}/wasm/left_out.cpp "LEFT_OUT[(]")
list(REMOVE_ITEM functions ${left_out})
# What the searches need inlined already is, so this link inlines only where that saves bytes.
wayfield_add_module(wayfield_wasm_small wayfield SOURCES wasm/small_parts.cpp wasm/left_out.cpp
  EXPORTS ${functions}
  LINK_OPTIONS -Oz -sMALLOC=emmalloc -sBINARYEN_EXTRA_PASSES=--traps-never-happen,-Oz
               LINKER:-mllvm,-inline-threshold=0,-mllvm,-inlinehint-threshold=0)

# Tiled's XML is parsed by the package, through wasm/xml.cpp.
target_compile_definitions(wayfield_io PRIVATE WAYFIELD_HAS_XML)
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/io/tiled/xml.cpp TARGET_DIRECTORY wayfield_io
                            PROPERTIES HEADER_FILE_ONLY ON)

# Tiled's JSON needs only headers, so the host's serve. They are copied, because the host's other
# headers would hide Emscripten's.
find_path(WAYFIELD_JSON_DIR nlohmann/json.hpp PATHS /usr/include /usr/local/include
          NO_CMAKE_FIND_ROOT_PATH DOC "The folder of nlohmann/json.hpp, or OFF to build without it")
if(WAYFIELD_JSON_DIR)
  file(COPY ${WAYFIELD_JSON_DIR}/nlohmann DESTINATION include)
  target_include_directories(wayfield_io SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
  target_compile_definitions(wayfield_io PRIVATE WAYFIELD_HAS_JSON)
endif()
