wayfield_add_test(io_tests LIBRARIES wayfield::io SOURCES
  areas_test.cpp
  characters_test.cpp
  drawn_mazes_test.cpp
  explain_test.cpp
  export_test.cpp
  files_test.cpp
  fleet_files_test.cpp
  floor_files_test.cpp
  many_routes_test.cpp
  measures_test.cpp
  npy_test.cpp
  occupancy_test.cpp
  pgm_test.cpp
  pictures_test.cpp
  places_test.cpp
  puzzles_test.cpp
  shapes_test.cpp
  stored_field_test.cpp
  stretches_test.cpp
  tables_test.cpp
  vehicles_test.cpp
  volume_answers_test.cpp
  voxel_files_test.cpp)

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  target_sources(io_tests PRIVATE memory_test.cpp)
  target_link_options(io_tests PRIVATE LINKER:--wrap=_Znwm)
endif()
if(WAYFIELD_HAS_YAML)
  target_sources(io_tests PRIVATE ros_test.cpp)
  target_compile_definitions(io_tests PRIVATE WAYFIELD_HAS_YAML)
endif()
if(WAYFIELD_HAS_PNG AND WAYFIELD_HAS_ZLIB)
  find_package(ZLIB REQUIRED)
  target_sources(io_tests PRIVATE png_test.cpp)
  target_link_libraries(io_tests PRIVATE ZLIB::ZLIB)
endif()
if(WAYFIELD_HAS_XML AND WAYFIELD_HAS_JSON AND WAYFIELD_HAS_ZLIB AND WAYFIELD_HAS_ZSTD)
  target_sources(io_tests PRIVATE tiled_costs_test.cpp tiled_lattices_test.cpp tiled_objects_test.cpp
                                  tiled_test.cpp tiled_thin_walls_test.cpp tiled_walls_test.cpp)
endif()

if(WAYFIELD_STB_DIR)
  target_sources(io_tests PRIVATE bmp_gif_jpeg_test.cpp)
endif()

# The readers as the playground has them: with stb_image, which then reads PNG too, and with none
# of the other libraries. Only the folders that ask which libraries there are need building again.
if(WAYFIELD_STB_DIR AND TARGET ZLIB::ZLIB AND NOT WAYFIELD_SANITIZE)
  get_target_property(bare wayfield_io SOURCES)
  list(FILTER bare INCLUDE REGEX "^(formats|images|tiled|write)/")
  list(REMOVE_ITEM bare images/png.cpp)
  list(TRANSFORM bare PREPEND ${PROJECT_SOURCE_DIR}/src/io/)
  wayfield_add_test(bare_io_tests LIBRARIES wayfield::io ZLIB::ZLIB
                    SOURCES png_test.cpp without_libraries_test.cpp ${bare})
  target_include_directories(bare_io_tests SYSTEM PRIVATE ${WAYFIELD_STB_DIR})
  # The last gives the tests names of their own.
  target_compile_definitions(bare_io_tests PRIVATE WAYFIELD_HAS_STB WITHOUT_LIBPNG Png=StbPng)
  set_target_properties(bare_io_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
