wayfield_add_test(index_tests LIBRARIES wayfield_reference wayfield::io SOURCES
  building_test.cpp
  combinations_test.cpp
  edits_test.cpp
  file_test.cpp
  highways_test.cpp
  routes_test.cpp
  stored_test.cpp
  tally.cpp
  taut_test.cpp
  trial.cpp
)
set_source_files_properties(stored_test.cpp PROPERTIES
  COMPILE_DEFINITIONS WAYFIELD_STORED_INDEXES="${PROJECT_SOURCE_DIR}/tests/promises/1.0")
