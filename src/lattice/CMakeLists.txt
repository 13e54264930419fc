target_sources(wayfield PRIVATE lattice.cpp move_table.cpp moves.cpp)
