target_sources(wayfield PRIVATE
  breadth_first_search.cpp
  canonical.cpp
  canonical_search.cpp
  cell_labels.cpp
  cost_search.cpp
  estimate.cpp
  footing.cpp
  jump_lanes.cpp
  jump_search.cpp
  move_masks.cpp
  moves.cpp
  obstacles.cpp
  open_ground.cpp
  ordered_search.cpp
  parallel.cpp
  profile.cpp
  sight.cpp
  step_costs.cpp
  terrain.cpp
  tile_queue.cpp
  tile_schedule.cpp
  tile_search.cpp
  tile_sweep.cpp
  turn_search.cpp
  wave_search.cpp
)

# These loops are scalar. Pairing x with y in a vector only stalls on the stores that feed it.
set_source_files_properties(canonical_search.cpp cost_search.cpp jump_search.cpp turn_search.cpp
  TARGET_DIRECTORY wayfield PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-tree-slp-vectorize>)

# Wide vectors are only passed to functions that are inlined, so no calling convention is at stake.
target_compile_options(wayfield PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-psabi>)
