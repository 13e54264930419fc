# Builds and runs the program in consumer/ as an outside project would, in each way.

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)

function(add_consumer_test way)
  add_test(NAME package.${way}
    COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/consumer
            ${CMAKE_CURRENT_BINARY_DIR}/${way} --build-generator ${CMAKE_GENERATOR} --build-noclean
            --build-options -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} ${ARGN}
            --test-command consumer)
endfunction()

add_test(NAME package.install
         COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(package.install PROPERTIES FIXTURES_SETUP installed)

# As a game would: no exceptions, and no other package to be found anywhere.
set(alone -DCMAKE_CXX_FLAGS=-fno-exceptions
  -DCMAKE_FIND_ROOT_PATH=${CMAKE_CURRENT_BINARY_DIR}/nothing -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
  -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY)
set(installed -Dwayfield_DIR=${prefix}/${CMAKE_INSTALL_LIBDIR}/cmake/wayfield)

add_consumer_test(add_subdirectory ${alone} -DWAYFIELD_SOURCE=${PROJECT_SOURCE_DIR})
set_tests_properties(package.add_subdirectory PROPERTIES COST 100)
add_consumer_test(find_package -DCMAKE_PREFIX_PATH=${prefix} -DREADER=ON)
add_consumer_test(engine_alone ${alone} ${installed})
set_tests_properties(package.find_package package.engine_alone PROPERTIES
  FIXTURES_REQUIRED installed)
if(WAYFIELD_HAS_PNG)
  add_consumer_test(readers_name_their_needs ${alone} ${installed} -DREADER=ON)
  set_tests_properties(package.readers_name_their_needs PROPERTIES
    FIXTURES_REQUIRED installed PASS_REGULAR_EXPRESSION "were not found:[ \n]+PNG")
endif()
