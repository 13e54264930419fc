wayfield_add_test(gis_tests SOURCES
  ../cli/shell.cpp
  banks_test.cpp
  burn_test.cpp
  failures_test.cpp
  features_test.cpp
  layers_test.cpp
  lengths_test.cpp
  names_test.cpp
  netcdf_test.cpp
  offline_test.cpp
  places_test.cpp
  reading_test.cpp
  snapping_test.cpp
  speeds_test.cpp
  terrain.cpp
  text_grids_test.cpp
  units_test.cpp
  values_test.cpp
  vectors_test.cpp
  window_test.cpp
  wrapping_test.cpp
  writing_test.cpp
  zones_test.cpp)
target_compile_definitions(gis_tests PRIVATE
  WAYFIELD_COMMAND_FOLDER="$<TARGET_FILE_DIR:wayfield_command>")
target_link_libraries(gis_tests PRIVATE wayfield::io)
add_dependencies(gis_tests wayfield_command)
