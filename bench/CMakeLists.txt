find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)

# Each *_bench.cpp enters its own contests.
add_executable(wayfield_bench
  cliffs_bench.cpp
  contest.cpp
  courses.cpp
  main.cpp
  maps.cpp
  report.cpp
  shortest_curves.cpp
  textbook.cpp
  textbook_fleet.cpp
  textbook_flight.cpp
  volumes.cpp

  bricks_bench.cpp
  burn_bench.cpp
  corridors_bench.cpp
  eikonal_bench.cpp
  fleets_bench.cpp
  floors_bench.cpp
  games_bench.cpp
  index_bench.cpp
  live_bench.cpp
  routes_bench.cpp
  shapes_bench.cpp
  space_bench.cpp
  taut_bench.cpp
  terrain_bench.cpp
  time_bench.cpp
  turns_bench.cpp
  vehicles_bench.cpp
  visits_bench.cpp
)
target_include_directories(wayfield_bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wayfield_bench PRIVATE wayfield::io benchmark::benchmark fmt::fmt)
