wayfield_add_test(index_tests LIBRARIES wayfield_reference wayfield::io SOURCES
  building_test.cpp
  file_test.cpp
  routes_test.cpp
)
