# What `make package` has CPack build: an archive, and a .deb where Debian's tools are found.

set(CPACK_GENERATOR TGZ)
find_program(WAYFIELD_SHLIBDEPS dpkg-shlibdeps)
if(WAYFIELD_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

string(TOLOWER "wayfield-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
       CPACK_PACKAGE_FILE_NAME)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_VENDOR wayfield)
set(CPACK_PACKAGE_CONTACT wayfield)
set(CPACK_PACKAGE_DESCRIPTION [[
A command, and libraries for C and C++, that find cheapest routes and cost fields
on walls, costs or heights. They read mazes, game and robot maps, tables and GIS
rasters.]])
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
# Whatever the builder's umask.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only a program that links wayfield::io needs these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libpng-dev, libpugixml-dev, libyaml-cpp-dev, libzstd-dev, nlohmann-json3-dev, zlib1g-dev")

set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/package-stage.cmake)
set(CPACK_WAYFIELD_SHLIBDEPS ${WAYFIELD_SHLIBDEPS})
set(CPACK_WAYFIELD_OBJDUMP ${CMAKE_OBJDUMP})
set(CPACK_WAYFIELD_COMMAND ${CMAKE_INSTALL_BINDIR}/wayfield)
set(CPACK_WAYFIELD_LIBRARY ${CMAKE_INSTALL_LIBDIR}/libwayfield.so)
set(CPACK_WAYFIELD_MODULE
    ${CMAKE_INSTALL_LIBDIR}/wayfield/wayfield_gdal${CMAKE_SHARED_MODULE_SUFFIX})
cmake_host_system_information(RESULT CPACK_WAYFIELD_SYSTEM QUERY OS_NAME)
if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.22)
  cmake_host_system_information(RESULT CPACK_WAYFIELD_SYSTEM QUERY DISTRIB_PRETTY_NAME)
endif()
include(CPack)
