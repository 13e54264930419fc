target_sources(wayfield PRIVATE distances.cpp fleet_graph.cpp sweeps.cpp lacam.cpp pass_order.cpp pibt.cpp)
