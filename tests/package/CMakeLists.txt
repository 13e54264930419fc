# Builds and runs the program in consumer/ as an outside project would, in each of the two ways.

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
add_consumer_test(find_package -DCMAKE_PREFIX_PATH=${prefix})
set_tests_properties(package.find_package PROPERTIES FIXTURES_REQUIRED installed)

# As a game would: no exceptions, and no package to be found anywhere.
add_consumer_test(add_subdirectory -DWAYFIELD_SOURCE=${PROJECT_SOURCE_DIR}
  -DCMAKE_CXX_FLAGS=-fno-exceptions -DCMAKE_FIND_ROOT_PATH=${CMAKE_CURRENT_BINARY_DIR}/nothing
  -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY
  -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY)
set_tests_properties(package.add_subdirectory PROPERTIES COST 100)
