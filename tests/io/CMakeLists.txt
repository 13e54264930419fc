wayfield_add_test(io_tests LIBRARIES wayfield::io SOURCES
  characters_test.cpp
  files_test.cpp
  npy_test.cpp
  tables_test.cpp)
