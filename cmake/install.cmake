include(CMakePackageConfigHelpers)

install(DIRECTORY include/wayfield TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
if(WAYFIELD_COMMAND)
  install(TARGETS wayfield_command)
  install(FILES README.md CHANGELOG.md TYPE DOC)
  install(DIRECTORY docs examples TYPE DOC)
endif()

# Each library is exported alone, so that the engine's users need none of the readers' packages.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wayfield)
foreach(library wayfield wayfield_io)
  install(TARGETS ${library} EXPORT ${library}-targets)
  install(EXPORT ${library}-targets NAMESPACE wayfield:: DESTINATION ${package_folder})
endforeach()

# The installed libraries are static, so their users link what they link.
get_target_property(WAYFIELD_DEPENDENCIES wayfield_io WAYFIELD_DEPENDENCIES)
if(NOT WAYFIELD_DEPENDENCIES)
  set(WAYFIELD_DEPENDENCIES "")
endif()
configure_file(cmake/wayfield-config.cmake.in wayfield-config.cmake @ONLY)
write_basic_package_version_file(wayfield-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/wayfield-config.cmake
              ${PROJECT_BINARY_DIR}/wayfield-config-version.cmake
        DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL AND WAYFIELD_COMMAND)
  include(cmake/package.cmake)
endif()
