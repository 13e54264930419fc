# Most of a compiler's time goes to reading and instantiating the standard library anew for each
# file. So the sources of one folder are compiled as one, and the names that they keep to themselves
# must differ. A source that has options of its own stays apart.

function(wayfield_join_by_folder target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(base ${target} SOURCE_DIR)
  list(LENGTH sources count)
  if(count EQUAL 1)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC would take each included source for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${base} NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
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
    if(type MATCHES "UTILITY|INTERFACE" OR target MATCHES "^nanobind")
      continue()
    endif()
    if(WAYFIELD_UNITY)
      wayfield_join_by_folder(${target})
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
