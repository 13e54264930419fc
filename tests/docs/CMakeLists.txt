# One test for README.md and one for each page of docs/. examples.py says which blocks are run.

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(runner ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/examples.py)
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
list(APPEND pages ${PROJECT_SOURCE_DIR}/README.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages} examples.py)

execute_process(COMMAND ${runner} extract ${CMAKE_CURRENT_BINARY_DIR} ${pages}
                OUTPUT_VARIABLE programs COMMAND_ERROR_IS_FATAL ANY)
foreach(program ${programs})
  add_executable(${program} EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${program}.cpp)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${program} PRIVATE -O0 -Wno-unused -Wno-missing-field-initializers)
  target_link_libraries(${program} PRIVATE wayfield::io)
  add_dependencies(wayfield_tests ${program})
endforeach()

# The examples in C are built as they are run, as if the library were installed.
set(c_paths CPATH=${PROJECT_SOURCE_DIR}/include LIBRARY_PATH=${PROJECT_BINARY_DIR}
            LD_LIBRARY_PATH=${PROJECT_BINARY_DIR})
foreach(page ${pages})
  get_filename_component(name ${page} NAME_WE)
  add_test(NAME docs.${name}
           COMMAND ${runner} run ${CMAKE_CURRENT_BINARY_DIR} $<TARGET_FILE:wayfield_command> ${page})
  set_tests_properties(docs.${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT "${c_paths}")
endforeach()

# These pages read formats that a build may leave out.
set_tests_properties(docs.tiled PROPERTIES DISABLED $<NOT:$<BOOL:${WAYFIELD_HAS_XML}>>)
set_tests_properties(docs.c PROPERTIES DISABLED $<NOT:$<BOOL:${WAYFIELD_C}>>)
set_tests_properties(docs.pictures PROPERTIES DISABLED $<NOT:$<BOOL:${WAYFIELD_HAS_PNG}>>)
set_tests_properties(docs.fleets docs.robots docs.ros PROPERTIES DISABLED
                     $<NOT:$<BOOL:${WAYFIELD_HAS_YAML}>>)
set_tests_properties(docs.vehicles PROPERTIES DISABLED
                     $<NOT:$<AND:$<BOOL:${WAYFIELD_HAS_YAML}>,$<BOOL:${WAYFIELD_HAS_PNG}>>>)
if(NOT TARGET wayfield_gdal OR NOT GDAL_TRANSLATE)
  set_tests_properties(docs.corridors docs.gis-output docs.layers docs.places docs.rasters
                       docs.raster-windows docs.terrain PROPERTIES DISABLED ON)
endif()
