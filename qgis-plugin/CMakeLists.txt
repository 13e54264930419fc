# The plug-in's zip, which QGIS installs. The tests use it, and `make package` hands it out.

set(name wayfield_processing)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
set(modules __init__.py algorithms.py command.py layers.py options.py provider.py)
list(TRANSFORM modules PREPEND ${name}/)
foreach(module ${modules})
  configure_file(${module} ${module} COPYONLY)
endforeach()
configure_file(${name}/metadata.txt.in ${folder}/metadata.txt @ONLY)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${folder}/LICENSE COPYONLY)

set(files ${modules} ${name}/metadata.txt ${name}/LICENSE)
list(TRANSFORM files PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE copies)
set(zip ${CMAKE_CURRENT_BINARY_DIR}/wayfield-qgis-${PROJECT_VERSION}.zip)
add_custom_command(OUTPUT ${zip} COMMAND ${CMAKE_COMMAND} -E tar cf ${zip} --format=zip ${files}
                   DEPENDS ${copies} VERBATIM)
add_custom_target(wayfield_qgis ALL DEPENDS ${zip})
set(WAYFIELD_QGIS_ZIP ${zip} PARENT_SCOPE)
