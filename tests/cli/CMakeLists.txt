wayfield_add_test(cli_tests SOURCES
  advice_test.cpp
  any_angle_test.cpp
  batch_test.cpp
  corridors_test.cpp
  dimensions_test.cpp
  failures_test.cpp
  field_test.cpp
  fleets_test.cpp
  friction_and_tables_test.cpp
  index_test.cpp
  matrix_test.cpp
  names_test.cpp
  outputs_test.cpp
  poses_test.cpp
  route_test.cpp
  shapes_test.cpp
  turns_test.cpp
  vehicles_test.cpp
  visits_test.cpp
  volumes_test.cpp
  shell.cpp)
target_compile_definitions(cli_tests PRIVATE
  WAYFIELD_COMMAND_FOLDER="$<TARGET_FILE_DIR:wayfield_command>")
add_dependencies(cli_tests wayfield_command)
if(WAYFIELD_HAS_PNG)
  target_compile_definitions(cli_tests PRIVATE WAYFIELD_HAS_PNG)
endif()
if(WAYFIELD_HAS_YAML)
  target_compile_definitions(cli_tests PRIVATE WAYFIELD_HAS_YAML)
endif()
