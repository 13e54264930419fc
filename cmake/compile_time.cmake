# Much of a compiler's time goes to instantiating the standard library anew for each file. So
# sources are joined into units, and the names that a unit's sources keep to themselves must differ.
#
# A release build has the few large units of the table below. Other builds, and sources that the
# table does not list, have a unit for each folder, which is quicker to rebuild after an edit.

# wayfield_unit(NAME REGEX...): a source joins the first unit of its target that matches its path.
macro(wayfield_unit name)
  foreach(pattern ${ARGN})
    list(APPEND wayfield_unit_names ${name})
    list(APPEND wayfield_unit_patterns ${pattern})
  endforeach()
endmacro()

# `with_isa` inlines every function whose body it can see, so its loops never share a unit with the
# layers that they call. The engine stays at -O3: at -O2 an index takes a fifth more instructions.
wayfield_unit(ground "src/(base|lattice|grid|model|fleet)/")
wayfield_unit(queries "src/(search|finder)/")
wayfield_unit(sweeps "src/kernels/(eikonal|tiles|vehicle)/")
wayfield_unit(kernels "src/kernels/")
wayfield_unit(index "src/index/")

# tests/io builds these folders a second time, so they share their unit with no others.
wayfield_unit(formats "src/io/(formats|images|tiled|write)/")
# All else outside the engine that runs for each cell, row or shape, or for each query of a batch.
wayfield_unit(loops
  "src/io/(characters|tables|text|vectors|volumes)/"
  "src/io/(checksum|cost_layers|index_file|large_pages|legend|lists|meaning|number_legend)"
  "src/io/(puzzles|reading|source|speeds|stored_field)"
  "src/io/answers/(areas|measures|outlines|route_counts)"
  "src/io/gis/(footprints|interpret|layer|picture|resample|surface|text_grid|turns|values)"
  "src/io/places/(locator|place_files|raster_zones)"
  "src/io/ros/(cells|masks|occupancy|speed_zones)"
  "src/draw/(canvas|colour|ground|plane|projections|relief|view)"
  "src/gdal/"
  "cli/(commands/batch|output/(batch_rows|in_order|matrix_files))")
wayfield_unit(system ".*/(posix|windows).cpp") # The macros of <windows.h> would break other sources.
wayfield_unit(cold "src/(io|draw)/" "cli/(commands|flags|output|terminal)/")
wayfield_unit(tests "tests/")

# Options for GCC. Cold code takes about two thirds of the time to compile.
set(wayfield_cold_options -O1)
# With the default of 40, inlining stops before it reaches the loops that build an index.
set(wayfield_index_options --param=inline-unit-growth=60)

# Sets `unit` to that of a source, and `options` to those for all of the unit.
function(wayfield_choose_unit target source)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
  cmake_path(GET path PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER "${folder}" unit)
  set(options "")
  if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT EMSCRIPTEN)
    foreach(name pattern IN ZIP_LISTS wayfield_unit_names wayfield_unit_patterns)
      if(path MATCHES "^${pattern}")
        set(unit ${name})
        break()
      endif()
    endforeach()
    get_source_file_property(own ${source} TARGET_DIRECTORY ${target} COMPILE_OPTIONS)
    if(own) # Sources that have the same options of their own share a unit.
      string(MD5 unit "${own}")
      set(options ${own})
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
      set(options ${wayfield_${unit}_options})
    endif()
  endif()
  set(unit ${unit} PARENT_SCOPE)
  set(options ${options} PARENT_SCOPE)
endfunction()

# A unit may take over a gigabyte, and Ninja by itself runs more jobs than there are cores.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
cmake_host_system_information(RESULT megabytes QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR jobs "${megabytes} / 2500 + 1")
if(cores GREATER 0 AND cores LESS jobs)
  set(jobs ${cores})
endif()
set_property(GLOBAL APPEND PROPERTY JOB_POOLS wayfield_units=${jobs})

function(wayfield_join_sources target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(base ${target} SOURCE_DIR)
  get_target_property(built ${target} BINARY_DIR)
  list(LENGTH sources count)
  if(count EQUAL 1)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP
                                             JOB_POOL_COMPILE wayfield_units)
  # GCC would take each included source for a header. And it would collect its garbage too often.
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage;--param=ggc-min-heapsize=500000>")
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base} NORMALIZE)
    wayfield_choose_unit(${target} ${source})
    set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP ${unit})
    if(options)
      # CMake joins no source that has options, so they go on the file that it writes.
      set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS)
      set_property(SOURCE ${built}/CMakeFiles/${target}.dir/Unity/unity_${unit}_cxx.cxx
                   TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS ${options})
    endif()
  endforeach()
endfunction()

# Under a sanitizer only the searches, and what is fuzzed, run long enough to repay optimising.
function(wayfield_optimise_only_if_hot target)
  set(hot wayfield wayfield_reference)
  if(WAYFIELD_FUZZ)
    list(APPEND hot wayfield_io wayfield_fuzz)
  endif()
  if(NOT target IN_LIST hot)
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# Only for Clang's builds, since clang-tidy cannot read what GCC precompiles.
function(wayfield_precompile_standard_headers target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <mutex> <numeric>
    <optional> <ranges> <set> <span> <string> <thread> <unordered_map> <variant> <vector>)
endfunction()

# For every target of a folder and of those under it.
function(wayfield_cut_compile_time folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_target_property(type ${target} TYPE)
    if(type MATCHES "UTILITY|INTERFACE")
      continue()
    elseif(target MATCHES "^nanobind") # Its sources are written to be compiled as one.
      set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                                                 EXPORT_COMPILE_COMMANDS OFF)
      continue()
    endif()
    if(WAYFIELD_UNITY)
      wayfield_join_sources(${target})
      if((EMSCRIPTEN OR WAYFIELD_SANITIZE) AND target MATCHES "^wayfield(_cold|_io)?$")
        wayfield_precompile_standard_headers(${target})
      endif()
    endif()
    if(WAYFIELD_SANITIZE)
      wayfield_optimise_only_if_hot(${target})
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(inner ${folders})
    wayfield_cut_compile_time(${inner})
  endforeach()
endfunction()
