# Compiles the C library as one file that needs only glibc 2.28, since a game must load it on its
# players' machines. WAYFIELD_MANYLINUX is the folder that scripts/manylinux prints.

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES WAYFIELD_MANYLINUX)
set(CMAKE_CXX_COMPILER ${WAYFIELD_MANYLINUX}/bin/x86_64-conda-linux-gnu-g++)
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -s -Wl,--gc-sections,-z,defs")

set(CMAKE_FIND_ROOT_PATH ${WAYFIELD_MANYLINUX})
foreach(kind INCLUDE LIBRARY)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
list(PREPEND CMAKE_PREFIX_PATH ${WAYFIELD_MANYLINUX})
set(PNG_LIBRARY ${WAYFIELD_MANYLINUX}/lib/libpng.a CACHE FILEPATH "")
set(ZLIB_LIBRARY ${WAYFIELD_MANYLINUX}/lib/libz.a CACHE FILEPATH "")

# That folder has these two only as shared libraries, so they come from Debian's archives. Their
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
