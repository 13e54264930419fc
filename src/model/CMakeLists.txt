target_sources(wayfield PRIVATE vehicle.cpp)
target_sources(wayfield PRIVATE barriers.cpp charges.cpp far_steps.cpp footing.cpp model.cpp
                                move_masks.cpp obstacles.cpp passage.cpp profile.cpp
                                step_costs.cpp step_graph.cpp symmetry.cpp walk_table.cpp walker.cpp)
target_sources(wayfield PRIVATE turn_costs.cpp turn_states.cpp)
target_sources(wayfield PRIVATE reservations.cpp timetable.cpp traffic.cpp)
