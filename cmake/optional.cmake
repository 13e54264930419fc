# wayfield_use_optional(TARGET FEATURE PACKAGE LIBRARY...)
# If PACKAGE is found, links TARGET to the first LIBRARY that it offers (versions name it
# differently), and defines WAYFIELD_HAS_<FEATURE> in TARGET's sources and as a CMake variable.
# -DCMAKE_DISABLE_FIND_PACKAGE_<PACKAGE>=ON builds without it.
function(wayfield_use_optional target feature package)
  if(WAYFIELD_BUNDLE) # It holds every package; see cmake/windows.cmake.
    target_compile_definitions(${target} PRIVATE WAYFIELD_HAS_${feature})
    set(WAYFIELD_HAS_${feature} ON CACHE INTERNAL "")
    return()
  endif()
  find_package(${package} QUIET)
  foreach(library ${ARGN})
    if(${package}_FOUND AND TARGET ${library})
      target_link_libraries(${target} PRIVATE ${library})
      target_compile_definitions(${target} PRIVATE WAYFIELD_HAS_${feature})
      set_property(TARGET ${target} APPEND PROPERTY WAYFIELD_DEPENDENCIES ${package})
      set(WAYFIELD_HAS_${feature} ON CACHE INTERNAL "")
      return()
    endif()
  endforeach()
  set(WAYFIELD_HAS_${feature} OFF CACHE INTERNAL "")
  message(STATUS "wayfield: ${package} was not found, so what needs it is left out")
endfunction()
