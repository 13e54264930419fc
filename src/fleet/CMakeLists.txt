target_sources(wayfield PRIVATE distances.cpp fleet_graph.cpp sweeps.cpp lacam.cpp pibt.cpp)
