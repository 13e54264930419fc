target_sources(wayfield PRIVATE cell_labels.cpp cell_search.cpp heading_search.cpp heuristic.cpp
                                landmark_bound.cpp link_bound.cpp following.cpp metric.cpp repair.cpp
                                ring_bound.cpp tie_search.cpp)
wayfield_keep_scalar(cell_search.cpp heading_search.cpp)
target_sources(wayfield PRIVATE forks.cpp leg_writer.cpp)
