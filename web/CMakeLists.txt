# The engine and its readers as a WebAssembly module, for the page's worker.
add_executable(wayfield_web binding/exports.cpp binding/session.cpp binding/trace.cpp
                            binding/values.cpp)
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
