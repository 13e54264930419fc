# What each release promised, in a folder that is never edited: see docs/promises.md.

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(check ${CMAKE_CURRENT_SOURCE_DIR}/check.py)
add_test(NAME promises.unedited COMMAND Python3::Interpreter ${check} unedited)
add_test(NAME promises.cover_headers
         COMMAND Python3::Interpreter ${check} headers ${PROJECT_SOURCE_DIR}/include/wayfield)
if(WAYFIELD_COMMAND)
  add_test(NAME promises.cover_command
           COMMAND Python3::Interpreter ${check} command $<TARGET_FILE:wayfield_command>)
endif()
if(WAYFIELD_PYTHON)
  set(with_package ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
                   ${Python_EXECUTABLE} -B)
  add_test(NAME promises.cover_python COMMAND ${with_package} ${check} python)
endif()

file(GLOB releases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.*/SHA256SUMS)
list(TRANSFORM releases REPLACE /SHA256SUMS "")
foreach(release ${releases})
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${release})
  string(MAKE_C_IDENTIFIER promised_${release} program)
  add_executable(${program} EXCLUDE_FROM_ALL ${folder}/program.cpp)
  target_link_libraries(${program} PRIVATE wayfield::io)
  target_compile_options(${program} PRIVATE -O0)
  add_dependencies(wayfield_tests ${program})
  add_test(NAME promises.${release}.program COMMAND ${program} ${folder})

  if(WAYFIELD_PYTHON)
    add_test(NAME promises.${release}.script COMMAND ${with_package} ${folder}/script.py)
  endif()
  if(WAYFIELD_COMMAND AND TARGET wayfield_gdal AND WAYFIELD_HAS_PNG AND WAYFIELD_HAS_XML
     AND WAYFIELD_HAS_YAML)
    add_test(NAME promises.${release}.commands
             COMMAND ${CMAKE_COMMAND} -E env STORED=${folder} ${Python3_EXECUTABLE} -B
                     ${PROJECT_SOURCE_DIR}/tests/docs/examples.py run ${CMAKE_CURRENT_BINARY_DIR}
                     $<TARGET_FILE:wayfield_command> ${folder}/commands.md)
  endif()
endforeach()
