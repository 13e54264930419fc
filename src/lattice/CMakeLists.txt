target_sources(wayfield PRIVATE lattice.cpp move_table.cpp moves.cpp voxel_moves.cpp)
target_sources(wayfield PRIVATE motions.cpp path_piece.cpp swath.cpp)
