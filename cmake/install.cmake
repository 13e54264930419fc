include(CMakePackageConfigHelpers)

get_property(libraries GLOBAL PROPERTY WAYFIELD_LIBRARIES)
install(TARGETS ${libraries} EXPORT wayfield-targets)
install(DIRECTORY include/wayfield TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
if(WAYFIELD_COMMAND)
  install(TARGETS wayfield_command)
endif()

# The installed libraries are static, so their users link what they link. A folder that links a
# package to one of them appends its name to the global property WAYFIELD_DEPENDENCIES.
get_property(WAYFIELD_DEPENDENCIES GLOBAL PROPERTY WAYFIELD_DEPENDENCIES)
configure_file(cmake/wayfield-config.cmake.in wayfield-config.cmake @ONLY)
write_basic_package_version_file(wayfield-config-version.cmake COMPATIBILITY SameMajorVersion)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wayfield)
install(EXPORT wayfield-targets NAMESPACE wayfield:: DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/wayfield-config.cmake
              ${PROJECT_BINARY_DIR}/wayfield-config-version.cmake
        DESTINATION ${package_folder})
