target_sources(wayfield PRIVATE distances.cpp fleet_graph.cpp)
