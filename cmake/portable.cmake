# Compiles the C library as one file that needs only glibc 2.28, since a game must load it on its
# players' machines.

include(${CMAKE_CURRENT_LIST_DIR}/manylinux.cmake)
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -s -Wl,--gc-sections,-z,defs")

# conda-forge has these two only as shared libraries, so they come from Debian's archives. Their
# headers are copied, because the rest of /usr/include belongs to a newer glibc.
function(wayfield_use_archive package library)
  set(folder ${CMAKE_BINARY_DIR}/archives/${package})
  list(TRANSFORM ARGN PREPEND /usr/include/)
  file(COPY ${ARGN} DESTINATION ${folder})
  file(CONFIGURE OUTPUT ${folder}/${package}-config.cmake CONTENT [[
add_library(@library@ STATIC IMPORTED)
set_target_properties(@library@ PROPERTIES SYSTEM OFF INTERFACE_INCLUDE_DIRECTORIES "@folder@"
  IMPORTED_LOCATION /usr/lib/x86_64-linux-gnu/lib@package@.a)
]])
  set(${package}_DIR ${folder} CACHE PATH "")
endfunction()
wayfield_use_archive(pugixml pugixml::pugixml pugixml.hpp pugiconfig.hpp)
wayfield_use_archive(zstd zstd::libzstd_static zstd.h zstd_errors.h)
