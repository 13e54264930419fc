# The functions of include/wayfield.h. The core needs only the engine, and each other folder needs
# the core, so a link that exports fewer functions can leave a folder out.
add_library(wayfield_c_objects OBJECT
  core/arguments.cpp
  core/budgets.cpp
  core/busy.cpp
  core/edits.cpp
  core/fields.cpp
  core/grids.cpp
  core/handles.cpp
  core/properties.cpp
  core/queries.cpp
  core/route_parts.cpp
  core/routes.cpp
  core/rules.cpp
  files/answer_files.cpp
  files/facts.cpp
  files/index_files.cpp
  files/maps.cpp
  files/words.cpp
  fleets/endless.cpp
  fleets/plans.cpp
  index/index.cpp)
set_target_properties(wayfield_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(wayfield_c_objects PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(wayfield_c_objects PRIVATE WAYFIELD_BUILDING)
target_link_libraries(wayfield_c_objects PUBLIC wayfield::io)
# Errors travel as exceptions up to each function's edge, even in a project that turns them off.
if(NOT EMSCRIPTEN)
  target_compile_options(wayfield_c_objects PRIVATE
    $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fexceptions>
    $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()
if(EMSCRIPTEN)
  return()
endif()

add_library(wayfield_c SHARED)
add_library(wayfield::c ALIAS wayfield_c)
# On Windows it is wayfield.dll, which is the file that C# looks for. It is built beside the module
# for GIS files. Once they are installed, its run path leads there, wherever the two are moved.
set_target_properties(wayfield_c PROPERTIES OUTPUT_NAME wayfield EXPORT_NAME c
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} INSTALL_RPATH $ORIGIN/wayfield)
if(WIN32)
  set_target_properties(wayfield_c PROPERTIES PREFIX "")
endif()
target_include_directories(wayfield_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(wayfield_c PRIVATE wayfield_c_objects)
if(APPLE)
  target_link_options(wayfield_c PRIVATE LINKER:-exported_symbol,_wayfield_*)
elseif(UNIX)
  target_link_options(wayfield_c PRIVATE
    LINKER:--as-needed LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

if(WAYFIELD_INSTALL)
  install(FILES ${PROJECT_SOURCE_DIR}/include/wayfield.h TYPE INCLUDE)
  install(TARGETS wayfield_c EXPORT wayfield_c-targets)
  install(EXPORT wayfield_c-targets NAMESPACE wayfield::
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/wayfield)
  file(RELATIVE_PATH headers_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(wayfield.pc.in wayfield.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wayfield.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
