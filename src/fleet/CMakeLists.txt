target_sources(wayfield PRIVATE distances.cpp fleet_graph.cpp lacam.cpp pibt.cpp)
