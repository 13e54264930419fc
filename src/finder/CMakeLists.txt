target_sources(wayfield PRIVATE batch.cpp closest.cpp end_spots.cpp ends.cpp field.cpp
                                field_sight.cpp field_starts.cpp fields.cpp index.cpp
                                journey.cpp journey_closest.cpp kernel_table.cpp matrix.cpp names.cpp ordered_search.cpp
                                pathfinder.cpp reach_flood.cpp refusals.cpp relay.cpp routes.cpp search.cpp)
target_sources(wayfield PRIVATE journey_edits.cpp journey_route.cpp leg_refusals.cpp live_field.cpp
                                live_field_data.cpp live_path.cpp live_starts.cpp planner.cpp
                                leg_rules.cpp route_check.cpp route_prices.cpp sight.cpp)
target_sources(wayfield PRIVATE snapping.cpp turn_refusals.cpp via_zones.cpp zones.cpp)
target_sources(wayfield PRIVATE corridor.cpp corridor_cells.cpp corridor_refusals.cpp network.cpp
                                network_bridges.cpp network_pairs.cpp)
target_sources(wayfield PRIVATE vehicle_refusals.cpp vehicle_routes.cpp volume_refusals.cpp)
target_sources(wayfield PRIVATE journey_time.cpp time_refusals.cpp timing.cpp)
target_sources(wayfield PRIVATE
  tours/cheapest_tour.cpp tours/first_tour.cpp tours/improve_tour.cpp tours/state_tolls.cpp tours/tour_bound.cpp
  tours/visit_headings.cpp tours/visit_legs.cpp tours/visit_ranges.cpp
  tours/visit_refusals.cpp tours/visit_states.cpp tours/visits.cpp)
