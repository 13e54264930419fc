target_sources(wayfield PRIVATE
  bearings.cpp breaches.cpp contraction.cpp core.cpp corners.cpp covering_search.cpp graph.cpp
  hierarchy.cpp hierarchy_build.cpp hierarchy_search.cpp highway_plan.cpp highway_search.cpp
  highways.cpp hops.cpp junction_choice.cpp labels.cpp landmark_choice.cpp
  landmarks.cpp taut_hierarchy.cpp taut_hierarchy_search.cpp taut_views.cpp views.cpp wall_corners.cpp)
wayfield_keep_scalar(taut_hierarchy_search.cpp)
