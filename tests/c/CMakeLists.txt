# The header's functions, so that a new one is tested without a line here.
set(header ${PROJECT_SOURCE_DIR}/include/wayfield.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} functions)
string(REGEX MATCHALL "\nWAYFIELD_API [^(]+" functions "${functions}")
list(TRANSFORM functions REPLACE ".*[ *]" "")
list(TRANSFORM functions REPLACE ".+" "FUNCTION(\\0)\n" OUTPUT_VARIABLE lines)
string(JOIN "" lines ${lines})
file(CONFIGURE OUTPUT functions.inc CONTENT "${lines}")

wayfield_add_test(c_tests LIBRARIES wayfield::c wayfield::io SOURCES
  agents_test.cpp
  answers_test.cpp
  files_test.cpp
  misuse_test.cpp
  properties_test.cpp
  threads_test.cpp)
target_include_directories(c_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(c_tests PRIVATE WAYFIELD_SOURCE="${PROJECT_SOURCE_DIR}"
                                           WAYFIELD_HAS_GDAL=$<TARGET_EXISTS:wayfield_gdal>)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  add_test(NAME c.exports
           COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:wayfield_c>
                   "-DFUNCTIONS=${functions}" -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
endif()
