target_sources(wayfield PRIVATE
  breaches.cpp contraction.cpp core.cpp corners.cpp graph.cpp hierarchy.cpp
  hierarchy_build.cpp hierarchy_search.cpp hops.cpp labels.cpp landmark_choice.cpp landmarks.cpp
  views.cpp)
