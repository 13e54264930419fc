find_package(PNG REQUIRED)
wayfield_add_test(draw_tests LIBRARIES wayfield::io wayfield_reference PNG::PNG SOURCES
  ../cli/shell.cpp
  fleets_test.cpp
  library_test.cpp
  maps_test.cpp
  parts_test.cpp
  pixels.cpp
  pictures_test.cpp
  profiles_test.cpp
  shapes_test.cpp
  sketch_test.cpp
  vehicles_test.cpp
  volumes_test.cpp)
target_compile_definitions(draw_tests PRIVATE
  WAYFIELD_COMMAND_FOLDER="$<TARGET_FILE_DIR:wayfield_command>")
add_dependencies(draw_tests wayfield_command)
