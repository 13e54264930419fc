# Seeded random worlds, and the plain Dijkstra that every search is held to.
add_library(wayfield_reference STATIC EXCLUDE_FROM_ALL
  ../../bench/shortest_curves.cpp
  random_query.cpp
  random_shapes.cpp
  random_world.cpp
  reference.cpp
  reference_geometry.cpp
  reference_legs.cpp
  reference_search.cpp
  reference_steps.cpp
  reference_time.cpp
  reference_vehicle.cpp
  reference_volume.cpp
  reference_walker.cpp
  seeds.cpp
  tangent_graph.cpp
  verify.cpp
  verify_fleet.cpp
  verify_legs.cpp
  walked_legs.cpp
  visibility_graph.cpp
)
target_include_directories(wayfield_reference PUBLIC ${PROJECT_SOURCE_DIR}/tests
                                              PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wayfield_reference PUBLIC wayfield::wayfield GTest::gtest)

wayfield_add_test(engine_tests LIBRARIES wayfield_reference SOURCES
  bends_test.cpp
  bodies_test.cpp
  corridors_test.cpp
  crowds_test.cpp
  discs_on_costs_test.cpp
  discs_on_walls_test.cpp
  edited_features_test.cpp
  edits_test.cpp
  eikonal_test.cpp
  endless_fleet_test.cpp
  endless_traffic_test.cpp
  ends_of_legs_test.cpp
  fields_test.cpp
  fleet_mending_test.cpp
  fleet_plans_test.cpp
  fleet_proofs_test.cpp
  fleet_tables_test.cpp
  floors_test.cpp
  following_test.cpp
  friction_and_tables_test.cpp
  goals_test.cpp
  grid_shapes_test.cpp
  grid_test.cpp
  hard_numbers_test.cpp
  jumps_test.cpp
  known_answers_test.cpp
  live_field_test.cpp
  live_path_test.cpp
  live_search_test.cpp
  local_test.cpp
  long_routes_test.cpp
  networks_test.cpp
  pass_order_test.cpp
  planner_test.cpp
  ranges_in_sight_test.cpp
  regions_test.cpp
  route_check_test.cpp
  routes_test.cpp
  runs_test.cpp
  search_test.cpp
  shapes_test.cpp
  sight_test.cpp
  space_test.cpp
  stamps_test.cpp
  start_costs_test.cpp
  statuses_test.cpp
  step_rules_test.cpp
  taut_field_test.cpp
  taut_test.cpp
  threads_test.cpp
  ties_test.cpp
  tiles_test.cpp
  timed_cases_test.cpp
  timed_test.cpp
  tours_test.cpp
  true_queries_test.cpp
  turns_test.cpp
  vehicle_cases_test.cpp
  vehicles_test.cpp
  visits_test.cpp
  visits_within_test.cpp
  volumes_test.cpp
  walker_test.cpp
  waves_test.cpp
  zones_test.cpp
)

# A program of its own, since it replaces operator new.
wayfield_add_test(allocation_tests LIBRARIES wayfield_reference SOURCES allocation_test.cpp)
