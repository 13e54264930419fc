# For CMAKE_PROJECT_INCLUDE, in a build that only tests the engine. The engine and the reference
# stay optimised, and the rest compiles several times sooner.
function(wayfield_hasten_tests)
  foreach(target wayfield_io engine_tests index_tests)
    target_compile_options(${target} PRIVATE -O0)
    target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <functional> <memory>)
  endforeach()
  target_precompile_headers(engine_tests PRIVATE <gmock/gmock.h>)
  target_precompile_headers(index_tests PRIVATE <gmock/gmock.h>)
endfunction()
cmake_language(DEFER CALL wayfield_hasten_tests)
