target_sources(wayfield PRIVATE
  blocks.cpp
  distances.cpp
  fleet_graph.cpp
  fleet_refusals.cpp
  lacam.cpp
  neighbourhood_search.cpp
  occupancy.cpp
  pass_order.cpp
  pibt.cpp
  plan_fleet.cpp
  schedule.cpp
  sweeps.cpp
  track_search.cpp
)
