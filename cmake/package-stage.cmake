# CPack runs this on the installed files, before it packs them.

set(stage ${CPACK_TEMPORARY_INSTALL_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})

if(CPACK_GENERATOR STREQUAL DEB)
  # Debian's zsh reads site-functions only under /usr/local.
  if(EXISTS ${stage}/share/zsh/site-functions)
    file(RENAME ${stage}/share/zsh/site-functions ${stage}/share/zsh/vendor-completions)
  endif()
  return()
endif()

# Adds to `text` the shared libraries of one file of the archive, and their Debian packages.
function(add_needs file purpose)
  if(NOT EXISTS ${stage}/${file})
    return()
  endif()
  execute_process(COMMAND ${CPACK_WAYFIELD_OBJDUMP} -p ${stage}/${file} OUTPUT_VARIABLE headers
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "NEEDED +[^\n]+" libraries "${headers}")
  list(TRANSFORM libraries REPLACE "NEEDED +" "")
  list(JOIN libraries " " libraries)
  string(APPEND text "\n${purpose}, ${file} needs these libraries:\n  ${libraries}\n")
  if(CPACK_WAYFIELD_SHLIBDEPS)
    # It works only in a source package.
    file(WRITE ${CPACK_TOPLEVEL_DIRECTORY}/debian/control "")
    execute_process(COMMAND ${CPACK_WAYFIELD_SHLIBDEPS} -O --ignore-missing-info ${stage}/${file}
                    WORKING_DIRECTORY ${CPACK_TOPLEVEL_DIRECTORY} OUTPUT_VARIABLE packages
                    ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX REPLACE "shlibs:Depends=| \\([^)]*\\)| \\|[^,\n]*|," "" packages "${packages}")
    string(APPEND text "which that system installs with:\n  apt-get install ${packages}")
  endif()
  set(text "${text}" PARENT_SCOPE)
endfunction()

set(text "wayfield ${CPACK_PACKAGE_VERSION}, built on ${CPACK_WAYFIELD_SYSTEM}.\n")
string(APPEND text "This folder works from any place. Its manual starts at share/doc/wayfield/README.md.\n")
add_needs(${CPACK_WAYFIELD_COMMAND} "To start")
add_needs(${CPACK_WAYFIELD_LIBRARY} "For programs in C or C#")
add_needs(${CPACK_WAYFIELD_MODULE} "For GIS files only")
file(WRITE ${stage}/REQUIREMENTS.txt "${text}")
file(CHMOD ${stage}/REQUIREMENTS.txt PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
