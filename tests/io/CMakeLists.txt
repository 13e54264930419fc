wayfield_add_test(io_tests LIBRARIES wayfield::io SOURCES
  characters_test.cpp
  files_test.cpp
  npy_test.cpp
  pgm_test.cpp
  tables_test.cpp)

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
  target_sources(io_tests PRIVATE tiled_objects_test.cpp tiled_test.cpp)
endif()

# Compiled here without their libraries, these files take the place of those in wayfield::io.
set(bare formats/image.cpp formats/ros.cpp formats/tiled.cpp images/png.cpp tiled/json.cpp
         tiled/unpack.cpp tiled/xml.cpp)
list(TRANSFORM bare PREPEND ${PROJECT_SOURCE_DIR}/src/io/)
wayfield_add_test(bare_io_tests LIBRARIES wayfield::io SOURCES without_libraries_test.cpp ${bare})
target_compile_options(bare_io_tests PRIVATE -O0)
set_target_properties(bare_io_tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
