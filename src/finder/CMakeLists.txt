target_sources(wayfield PRIVATE batch.cpp choice.cpp closest.cpp ends.cpp field.cpp fields.cpp
                                index.cpp journey.cpp matrix.cpp names.cpp pathfinder.cpp refusals.cpp routes.cpp
                                search.cpp workspace.cpp)
