# The manual page and the shells' completions, which a program of their own writes from the
# command's definitions. A cross build makes them only where it can run that program.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "wayfield: no emulator is set, so the manual page and completions are left out")
  return()
endif()

add_executable(wayfield_manual completions.cpp main.cpp man_page.cpp)
set_target_properties(wayfield_manual PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(wayfield_manual PRIVATE wayfield_cli)
target_compile_definitions(wayfield_manual PRIVATE WAYFIELD_VERSION="${PROJECT_VERSION}")
target_compile_options(wayfield_manual PRIVATE $<$<CONFIG:Release>:-O0>)

function(add_manual_file template installed)
  cmake_path(GET template STEM LAST_ONLY name)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_custom_command(OUTPUT ${file} DEPENDS wayfield_manual ${template} VERBATIM
    COMMAND wayfield_manual ${CMAKE_CURRENT_SOURCE_DIR}/${template} ${file})
  set(files ${files} ${file} PARENT_SCOPE)
  if(WAYFIELD_INSTALL)
    cmake_path(GET installed PARENT_PATH folder)
    cmake_path(GET installed FILENAME name)
    install(FILES ${file} DESTINATION ${folder} RENAME ${name})
  endif()
endfunction()

add_manual_file(wayfield.1.in ${CMAKE_INSTALL_MANDIR}/man1/wayfield.1)
add_manual_file(wayfield.bash.in ${CMAKE_INSTALL_DATADIR}/bash-completion/completions/wayfield)
add_manual_file(_wayfield.in ${CMAKE_INSTALL_DATADIR}/zsh/site-functions/_wayfield)
add_manual_file(wayfield.fish.in ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d/wayfield.fish)
add_custom_target(wayfield_manual_files ALL DEPENDS ${files})
