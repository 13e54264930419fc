# Programs written against release 1.0, and files that it stored: see docs/promises.md.

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(folder ${CMAKE_CURRENT_SOURCE_DIR}/1.0)

add_executable(promised_program EXCLUDE_FROM_ALL ${folder}/program.cpp)
target_link_libraries(promised_program PRIVATE wayfield::io)
target_compile_options(promised_program PRIVATE -O0)
add_dependencies(wayfield_tests promised_program)
add_test(NAME promises.program COMMAND promised_program ${folder})

if(WAYFIELD_PYTHON)
  add_test(NAME promises.script
           COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
                   ${Python_EXECUTABLE} -B ${folder}/script.py)
endif()
if(WAYFIELD_COMMAND AND TARGET wayfield_gdal AND WAYFIELD_HAS_PNG AND WAYFIELD_HAS_XML
   AND WAYFIELD_HAS_YAML)
  add_test(NAME promises.commands
           COMMAND ${CMAKE_COMMAND} -E env STORED=${folder} ${Python3_EXECUTABLE} -B
                   ${PROJECT_SOURCE_DIR}/tests/docs/examples.py run ${CMAKE_CURRENT_BINARY_DIR}
                   $<TARGET_FILE:wayfield_command> ${folder}/commands.md)
endif()
