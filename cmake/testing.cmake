# Tests stay out of the default build: the target wayfield_tests builds them all.

find_package(GTest REQUIRED)
include(GoogleTest)

add_custom_target(wayfield_tests)

# wayfield_add_test(NAME SOURCES file... [LIBRARIES target...])
# A GoogleTest program, which sees the engine, src/ and tests/.
function(wayfield_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} EXCLUDE_FROM_ALL ${arg_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} wayfield::wayfield
                                        GTest::gmock GTest::gtest_main)
  # The work is in the libraries, and optimising a test's macros takes longer than running them.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${name} TIMEOUT 600)
  add_dependencies(wayfield_tests ${name})
endfunction()
