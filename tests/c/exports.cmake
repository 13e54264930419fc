# Fails unless LIBRARY exports the FUNCTIONS and nothing else.

execute_process(COMMAND ${NM} --dynamic --defined-only ${LIBRARY} OUTPUT_VARIABLE symbols
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+\n" exported "${symbols}")
list(TRANSFORM exported STRIP)
set(missing ${FUNCTIONS})
list(REMOVE_ITEM missing ${exported})
list(REMOVE_ITEM exported ${FUNCTIONS})
if(missing OR exported)
  message(FATAL_ERROR "Not exported: ${missing}\nNot in wayfield.h: ${exported}")
endif()
