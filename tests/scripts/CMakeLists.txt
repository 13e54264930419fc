find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME scripts.layout
         COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/layout_test.py)
