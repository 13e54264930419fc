# The engine and its readers as a WebAssembly module, for the page's worker.
add_executable(wayfield_web binding/agent.cpp binding/exports.cpp binding/fleet.cpp
                            binding/rules.cpp binding/session.cpp binding/trace.cpp
                            binding/values.cpp binding/xml.cpp)
set_target_properties(wayfield_web PROPERTIES OUTPUT_NAME wayfield SUFFIX .mjs)
target_include_directories(wayfield_web PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wayfield_web PRIVATE wayfield::io embind)
target_link_options(wayfield_web PRIVATE
  --no-entry
  -sALLOW_MEMORY_GROWTH
  -sDYNAMIC_EXECUTION=0 # The page's content security policy forbids eval.
  -sENVIRONMENT=web,worker
  -sFILESYSTEM=0
  -sSTACK_SIZE=1MB)

# Tiled's XML is parsed by a JavaScript library, through binding/xml.cpp.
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
