cmake_minimum_required(VERSION 3.21)
project(c_consumer LANGUAGES C)

find_package(wayfield 1.0 REQUIRED COMPONENTS c)
add_executable(cases cases.c)
set_target_properties(cases PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(cases PRIVATE wayfield::c)
