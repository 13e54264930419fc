# The game that docs/tutorials/games.md walks through. It fails if a unit ever stands in a wall.
add_executable(example_game EXCLUDE_FROM_ALL game.cpp)
target_link_libraries(example_game PRIVATE wayfield::wayfield)
add_dependencies(wayfield_tests example_game)
add_test(NAME examples.game COMMAND example_game)
set_tests_properties(examples.game PROPERTIES PASS_REGULAR_EXPRESSION "^500 units arrived"
                                              TIMEOUT 600)
