# The module wayfield._core. Under pip it is installed into the wheel. Otherwise it is built with
# the tests, into a package in the build folder that links to the Python sources.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# nanobind reaches the stable ABI of Python 3.10 only in its split mode, where its own compiled half
# is the package nanobind-backend. Other builds link that half in, so they work on any platform.
if(SKBUILD_SABI_VERSION)
  set(split_mode BACKEND_MODULE nanobind_backend)
endif()

nanobind_add_module(wayfield_python NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS ${split_mode}
  native/answers.cpp
  native/corridors.cpp
  native/features.cpp
  native/field_state.cpp
  native/files.cpp
  native/fleet.cpp
  native/fleet_plans.cpp
  native/gil.cpp
  native/grid.cpp
  native/keywords.cpp
  native/layers.cpp
  native/live.cpp
  native/module.cpp
  native/occupancy.cpp
  native/pathfinders.cpp
  native/place_layers.cpp
  native/places.cpp
  native/puzzles.cpp
  native/rasters.cpp
  native/reservations.cpp
  native/scene.cpp
  native/search.cpp
  native/shapes.cpp
  native/speeds.cpp
  native/vectors.cpp)
target_link_libraries(wayfield_python PRIVATE wayfield::io)
target_compile_definitions(wayfield_python PRIVATE WAYFIELD_VERSION="${PROJECT_VERSION}")
# The engine's symbols stay inside, where no other copy of it in the process can replace them.
target_link_options(wayfield_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set(package ${CMAKE_CURRENT_BINARY_DIR}/wayfield)
set_target_properties(wayfield_python PROPERTIES OUTPUT_NAME _core
                                                 LIBRARY_OUTPUT_DIRECTORY ${package})
if(TARGET nanobind-static AND NOT MSVC)
  target_compile_options(nanobind-static PRIVATE -w)
endif()

if(SKBUILD)
  install(TARGETS wayfield_python LIBRARY DESTINATION wayfield)
  if(WAYFIELD_MANYLINUX)
    add_subdirectory(wheel)
  elseif(TARGET wayfield_gdal)
    install(TARGETS wayfield_gdal LIBRARY DESTINATION wayfield)
  endif()
  return()
endif()

file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS wayfield/*.py wayfield/*.pyi wayfield/py.typed)
foreach(source ${sources})
  get_filename_component(name ${source} NAME)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

if(WAYFIELD_TESTS)
  set_target_properties(wayfield_python PROPERTIES EXCLUDE_FROM_ALL ON)
  add_dependencies(wayfield_tests wayfield_python)
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -m pytest -o cache_dir=.cache
                               --rootdir ${CMAKE_CURRENT_BINARY_DIR}
                               -c ${PROJECT_SOURCE_DIR}/pyproject.toml
                               ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  set_tests_properties(python PROPERTIES ENVIRONMENT PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR}
                                         TIMEOUT 900)
endif()
