# Compiles for manylinux_2_28 with conda-forge's packages, which scripts/package-python installs.
# WAYFIELD_MANYLINUX is the folder of the compiler, of glibc 2.28 and of the readers' libraries.
# WAYFIELD_OLD_RUNTIME is that of the newest libstdc++ that the tag lets a wheel ask for.

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES WAYFIELD_MANYLINUX WAYFIELD_OLD_RUNTIME)
set(CMAKE_CXX_COMPILER ${WAYFIELD_MANYLINUX}/bin/x86_64-conda-linux-gnu-g++)

set(CMAKE_FIND_ROOT_PATH ${WAYFIELD_MANYLINUX})
foreach(kind INCLUDE LIBRARY)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
list(PREPEND CMAKE_PREFIX_PATH ${WAYFIELD_MANYLINUX})
set(PNG_LIBRARY ${WAYFIELD_MANYLINUX}/lib/libpng.a CACHE FILEPATH "")
set(ZLIB_LIBRARY ${WAYFIELD_MANYLINUX}/lib/libz.a CACHE FILEPATH "")

# C++20 needs more than that libstdc++ has, yet it must stay shared, since exceptions pass between
# the module and nanobind-backend. So this linker script takes its name: all that the old library
# has comes from the user's system, and only the rest, such as std::filesystem, is linked in.
file(WRITE ${CMAKE_BINARY_DIR}/runtime/libstdc++.so
     "INPUT(\"${WAYFIELD_OLD_RUNTIME}/lib/libstdc++.so.6\" -l:libstdc++.a)\n")
# Nothing but the entries is exported, so no other library in the process can replace a part.
file(WRITE ${CMAKE_BINARY_DIR}/runtime/exports "{ global: PyInit_*; wayfield_gdal_*; local: *; };\n")
string(JOIN " " CMAKE_MODULE_LINKER_FLAGS_INIT -L\"${CMAKE_BINARY_DIR}/runtime\" -Wl,--gc-sections
       -Wl,--version-script=\"${CMAKE_BINARY_DIR}/runtime/exports\")
