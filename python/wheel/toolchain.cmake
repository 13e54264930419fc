# Compiles for manylinux_2_28 with conda-forge's packages, which scripts/package-python installs.
# WAYFIELD_OLD_RUNTIME is the folder of the newest libstdc++ that the tag lets a wheel ask for.

include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/manylinux.cmake)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES WAYFIELD_OLD_RUNTIME)

# C++20 needs more than that libstdc++ has, yet it must stay shared, since exceptions pass between
# the module and nanobind-backend. So this linker script takes its name: all that the old library
# has comes from the user's system, and only the rest, such as std::filesystem, is linked in.
file(WRITE ${CMAKE_BINARY_DIR}/runtime/libstdc++.so
     "INPUT(\"${WAYFIELD_OLD_RUNTIME}/lib/libstdc++.so.6\" -l:libstdc++.a)\n")
# Nothing but the entries is exported, so no other library in the process can replace a part.
file(WRITE ${CMAKE_BINARY_DIR}/runtime/exports "{ global: PyInit_*; wayfield_gdal_*; local: *; };\n")
string(JOIN " " CMAKE_MODULE_LINKER_FLAGS_INIT -L\"${CMAKE_BINARY_DIR}/runtime\" -Wl,--gc-sections
       -Wl,--version-script=\"${CMAKE_BINARY_DIR}/runtime/exports\")
