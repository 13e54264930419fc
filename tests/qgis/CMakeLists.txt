# Debian 12's qgis_process is a script that gives the real program an option that it refuses.
find_program(WAYFIELD_QGIS_PROCESS NAMES qgis_process.bin qgis_process)
if(NOT WAYFIELD_QGIS_PROCESS)
  return()
endif()
# QGIS's own Python lies beside it, and need not be the first on the path.
get_filename_component(qgis_folder ${WAYFIELD_QGIS_PROCESS} DIRECTORY)
find_program(WAYFIELD_QGIS_PYTHON python3 HINTS ${qgis_folder})
foreach(name algorithms qgis_process)
  add_test(NAME qgis.${name}
           COMMAND ${WAYFIELD_QGIS_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_tests_properties(qgis.${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "COMMAND=$<TARGET_FILE:wayfield_command>;ZIP=${WAYFIELD_QGIS_ZIP};QGIS_PROCESS=${WAYFIELD_QGIS_PROCESS}")
endforeach()
