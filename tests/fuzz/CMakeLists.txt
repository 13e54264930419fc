# Only the readers, and the index's checks, tell the fuzzer what an input reached.
target_compile_options(wayfield_io PRIVATE -fsanitize=fuzzer-no-link)
file(GLOB index_sources ${PROJECT_SOURCE_DIR}/src/index/*.cpp)
set_source_files_properties(${index_sources} TARGET_DIRECTORY wayfield PROPERTIES
  COMPILE_OPTIONS -fsanitize=fuzzer-no-link)

add_executable(wayfield_fuzz harness.cpp index.cpp readers.cpp side_readers.cpp)
target_include_directories(wayfield_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wayfield_fuzz PRIVATE wayfield::io)
# harness.cpp stands between the readers and both fopen and operator new.
target_link_options(wayfield_fuzz PRIVATE -fsanitize=fuzzer LINKER:--wrap=fopen,--wrap=_Znwm)
