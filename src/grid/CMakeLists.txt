target_sources(wayfield PRIVATE bit_plane.cpp buffer.cpp clearance.cpp cpu.cpp fail.cpp
                                fork_gate.cpp frame.cpp grid.cpp grid_data.cpp pockets.cpp
                                ranges.cpp regions.cpp runs.cpp)
