# The module through which wayfield::io uses GDAL. It is loaded only when a file needs it.

if(NOT WAYFIELD_MANYLINUX)
  find_package(GDAL 3.4 QUIET)
  if(NOT GDAL_FOUND)
    message(STATUS "GDAL (libgdal-dev) was not found, so GIS files are left out")
    return()
  endif()
endif()

add_library(wayfield_gdal MODULE
  ../io/large_pages.cpp
  answer_shapes.cpp
  attribute_table.cpp
  crs.cpp
  cut_off.cpp
  gather.cpp
  geopackage.cpp
  geotiff.cpp
  input.cpp
  local.cpp
  module.cpp
  mosaic.cpp
  offline.cpp
  raster.cpp
  support.cpp
  vectors.cpp)
set_target_properties(wayfield_gdal PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_features(wayfield_gdal PRIVATE cxx_std_20)
target_compile_options(wayfield_gdal PRIVATE -fexceptions)
target_include_directories(wayfield_gdal PRIVATE ${PROJECT_SOURCE_DIR}/include
                                                 ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wayfield_gdal PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
if(WAYFIELD_MANYLINUX)
  include(../../python/wheel/borrow_gdal.cmake)
else()
  target_link_libraries(wayfield_gdal PRIVATE GDAL::GDAL)
endif()
string(MAKE_C_IDENTIFIER "wayfield_gdal_${PROJECT_VERSION}" entry)
target_compile_definitions(wayfield_gdal PRIVATE WAYFIELD_GDAL_ENTRY=${entry})

# src/io/gis/module.cpp looks beside its own binary, then where `cmake --install` and the .deb put
# the module, and then on the run path, which CMake makes from the link directories.
set(folder ${CMAKE_INSTALL_LIBDIR}/wayfield)
file(RELATIVE_PATH from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/wayfield)
set_property(SOURCE ../io/gis/module.cpp TARGET_DIRECTORY wayfield_io PROPERTY COMPILE_DEFINITIONS
  WAYFIELD_GDAL_FILE="wayfield_gdal${CMAKE_SHARED_MODULE_SUFFIX}"
  WAYFIELD_GDAL_ENTRY="${entry}"
  WAYFIELD_GDAL_FROM_BIN="${from_bin}"
  WAYFIELD_GDAL_INSTALLED="${CMAKE_INSTALL_FULL_LIBDIR}/wayfield"
  WAYFIELD_GDAL_PACKAGED="/usr/${folder}")
target_link_libraries(wayfield_io PRIVATE ${CMAKE_DL_LIBS})
# The command is beside the module, and a run path would slow its start.
set(is_command $<STREQUAL:$<TARGET_PROPERTY:NAME>,wayfield_command>)
target_link_directories(wayfield_io INTERFACE
  $<BUILD_INTERFACE:$<$<NOT:${is_command}>:${PROJECT_BINARY_DIR}>> $<INSTALL_INTERFACE:${folder}>)
add_dependencies(wayfield_io wayfield_gdal)
if(WAYFIELD_INSTALL)
  install(TARGETS wayfield_gdal LIBRARY DESTINATION ${folder})
endif()
