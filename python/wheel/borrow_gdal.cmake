# The wheel carries no GDAL, which is many times its size. The module is linked with a stub for each
# function of GDAL's that it calls, and wayfield/_gdal.py points those at the `geo` extra's copies.

find_program(WAYFIELD_GDAL_CONFIG gdal-config REQUIRED)
execute_process(COMMAND ${WAYFIELD_GDAL_CONFIG} --cflags OUTPUT_VARIABLE headers
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "^-I" "" headers "${headers}")
target_include_directories(wayfield_gdal SYSTEM PRIVATE ${headers})

set(stubs ${CMAKE_CURRENT_BINARY_DIR}/stubs.s)
add_custom_command(TARGET wayfield_gdal PRE_LINK COMMAND_EXPAND_LISTS VERBATIM
  COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/gdal_stubs.py ${stubs} ${CMAKE_NM}
          $<TARGET_OBJECTS:wayfield_gdal>)
target_link_options(wayfield_gdal PRIVATE ${stubs} LINKER:--no-undefined)
target_compile_definitions(wayfield_io PRIVATE WAYFIELD_BORROWS_GDAL)
# The compiler writes its own folder into the run path, and auditwheel leaves this file as it is.
add_custom_command(TARGET wayfield_gdal POST_BUILD
                   COMMAND patchelf --remove-rpath $<TARGET_FILE:wayfield_gdal>)
