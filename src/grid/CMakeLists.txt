target_sources(wayfield PRIVATE bit_plane.cpp clearance.cpp frame.cpp grid.cpp grid_data.cpp
                                grid_shapes.cpp grid_volume.cpp patch.cpp
                                pockets.cpp ranges.cpp regions.cpp runs.cpp)
target_sources(wayfield PRIVATE balls.cpp volume_regions.cpp)
