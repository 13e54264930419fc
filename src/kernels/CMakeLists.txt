target_sources(wayfield PRIVATE
  restored_legs.cpp
  breadth_first/breadth_first_search.cpp level/level_search.cpp waves/wave_search.cpp
  runs/run_labels.cpp runs/run_search.cpp
  tiles/tile_queue.cpp tiles/tile_schedule.cpp tiles/tile_search.cpp tiles/tile_sweep.cpp
  tiles/tiling.cpp tiles/brick_sweep.cpp
  walls/canonical.cpp walls/canonical_search.cpp walls/hex_rays.cpp walls/jump_search.cpp
  walls/open_ground.cpp walls/rays.cpp walls/ray_stops.cpp walls/shaped_jumps.cpp walls/shaped_walls.cpp
  walls/step_ticks.cpp walls/trail.cpp
  walls/bends.cpp walls/knight_search.cpp walls/query_stops.cpp walls/stop_table.cpp
  walls/turn_search.cpp)
target_sources(wayfield PRIVATE
  taut/bands.cpp taut/corners.cpp taut/goal_bound.cpp taut/scene.cpp taut/taut_ends.cpp
  taut/taut_search.cpp
  taut/bend_directions.cpp taut/bend_search.cpp taut/bends.cpp taut/disc_arcs.cpp
  taut/disc_search.cpp taut/disc_sweep.cpp taut/kept_bends.cpp taut/taut_field.cpp)
target_sources(wayfield PRIVATE
  space/block.cpp space/block_ends.cpp space/block_search.cpp space/blocks.cpp space/course.cpp
  space/dictionary.cpp space/faces.cpp space/flight.cpp space/race.cpp space/space_search.cpp)
wayfield_keep_scalar(level/level_search.cpp walls/canonical_search.cpp walls/jump_search.cpp
                     taut/taut_search.cpp)
target_sources(wayfield PRIVATE
  eikonal/course.cpp eikonal/disc.cpp eikonal/eikonal_search.cpp eikonal/ground.cpp
  eikonal/kept_ground.cpp eikonal/march.cpp eikonal/march_batches.cpp eikonal/march_ends.cpp
  eikonal/pace.cpp eikonal/moorings.cpp eikonal/squeeze.cpp eikonal/stencil.cpp eikonal/switchbacks.cpp
  eikonal/taut_guess.cpp eikonal/tighten.cpp eikonal/triangle.cpp)
target_sources(wayfield PRIVATE
  vehicle/driving.cpp vehicle/guide.cpp vehicle/guide_sweep.cpp vehicle/pose_flood.cpp
  vehicle/roadway.cpp vehicle/vehicle_field.cpp vehicle/vehicle_search.cpp)
# Nothing traps on a division, and only then will GCC turn these loops' choices into vectors.
set_source_files_properties(eikonal/march_batches.cpp TARGET_DIRECTORY wayfield PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math>)

# Wide vectors are only passed to functions that are inlined, so no calling convention is at stake.
target_compile_options(wayfield PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-psabi>)
# Nothing reads `errno`, and without it a square root is one instruction.
target_compile_options(wayfield PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-math-errno>)
target_sources(wayfield PRIVATE timed/interval_labels.cpp timed/interval_search.cpp timed/time_bound.cpp)
