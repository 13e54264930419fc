# The manual page and the completions, each tried in the program that reads it.

if(NOT TARGET wayfield_manual)
  return()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_dependencies(wayfield_tests wayfield_manual_files)

function(add_manual_test name script)
  add_test(NAME manual.${name}
           COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(manual.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT
    "COMMAND=$<TARGET_FILE:wayfield_command>;MANUAL=$<TARGET_FILE_DIR:wayfield_manual>")
endfunction()

add_manual_test(page page_test.py Page)
if(WAYFIELD_HAS_PNG AND TARGET wayfield_gdal)
  add_manual_test(examples page_test.py Examples)
endif()
foreach(shell bash fish zsh)
  add_manual_test(${shell} completion_test.py ${shell})
endforeach()
