target_sources(wayfield PRIVATE batch.cpp choice.cpp closest.cpp ends.cpp field.cpp fields.cpp
                                index.cpp journey.cpp names.cpp pathfinder.cpp refusals.cpp
                                search.cpp workspace.cpp)
