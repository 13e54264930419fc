target_sources(wayfield PRIVATE
  breadth_first_search.cpp
  cell_labels.cpp
  cost_search.cpp
  estimate.cpp
  moves.cpp
  ordered_search.cpp
  parallel.cpp
  tie_search.cpp
  turn_search.cpp
  wave_search.cpp
  terrain/footing.cpp
  terrain/jump_lanes.cpp
  terrain/move_masks.cpp
  terrain/obstacles.cpp
  terrain/open_ground.cpp
  terrain/profile.cpp
  terrain/sight.cpp
  terrain/step_costs.cpp
  terrain/terrain.cpp
  tiles/tile_queue.cpp
  tiles/tile_schedule.cpp
  tiles/tile_search.cpp
  tiles/tile_sweep.cpp
  walls/canonical.cpp
  walls/canonical_search.cpp
  walls/jump_search.cpp
)

# These loops are scalar. Pairing x with y in a vector only stalls on the stores that feed it.
set_source_files_properties(
  cost_search.cpp turn_search.cpp walls/canonical_search.cpp walls/jump_search.cpp
  TARGET_DIRECTORY wayfield PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-tree-slp-vectorize>)

# Wide vectors are only passed to functions that are inlined, so no calling convention is at stake.
target_compile_options(wayfield PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-psabi>)
