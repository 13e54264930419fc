wayfield_add_library(wayfield_io io)
target_link_libraries(wayfield_io PUBLIC wayfield::wayfield)
# Bad input throws, even inside a project that turns exceptions off.
target_compile_options(wayfield_io PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fexceptions>)

# These need only the standard library.
target_sources(wayfield_io PRIVATE
  agent_table.cpp
  answers/areas.cpp
  answers/causes.cpp
  answers/corridor_layers.cpp
  answers/drives.cpp
  answers/explain.cpp
  answers/explain_fleet.cpp
  answers/fleet_advice.cpp
  answers/floors.cpp
  answers/legs.cpp
  answers/levels.cpp
  answers/measures.cpp
  answers/on_earth.cpp
  answers/outlines.cpp
  answers/poses.cpp
  answers/profile.cpp
  answers/route_counts.cpp
  answers/route_layers.cpp
  answers/routes_between.cpp
  answers/stretches.cpp
  answers/summary.cpp
  answers/time_advice.cpp
  answers/tracks.cpp
  answers/unit_warnings.cpp
  answers/vehicle_advice.cpp
  answers/volume_advice.cpp
  answers/waits.cpp
  answers/window_check.cpp
  busy_table.cpp
  characters/alphabet.cpp
  characters/census.cpp
  characters/drawing.cpp
  characters/plain_rows.cpp
  characters/rows.cpp
  characters/separated.cpp
  checksum.cpp
  cost_layers.cpp
  fleets/scatter.cpp
  formats.cpp
  formats/digits.cpp
  formats/drawn_maze.cpp
  formats/gis.cpp
  formats/image.cpp
  formats/json_rows.cpp
  formats/lay.cpp
  formats/letters.cpp
  formats/maze.cpp
  formats/moving_ai.cpp
  formats/npy.cpp
  formats/npy_header.cpp
  formats/pacman.cpp
  formats/table.cpp
  formats/vector.cpp
  formats/vox.cpp
  formats/voxel_list.cpp
  gis/axes.cpp
  gis/degrees.cpp
  gis/footprints.cpp
  gis/interpret.cpp
  gis/layer.cpp
  gis/lengths.cpp
  gis/module.cpp
  gis/picture.cpp
  gis/placing.cpp
  gis/points.cpp
  gis/rasters.cpp
  gis/resample.cpp
  gis/surface.cpp
  gis/text_grid.cpp
  gis/turns.cpp
  gis/units.cpp
  gis/values.cpp
  gis/whereabouts.cpp
  gis/window.cpp
  images/colours.cpp
  images/orientation.cpp
  images/pgm.cpp
  index_file.cpp
  inspect/agent_headings.cpp
  inspect/picture_kind.cpp
  large_pages.cpp
  legend.cpp
  lists.cpp
  load.cpp
  meaning.cpp
  number_legend.cpp
  places/anchors.cpp
  places/barrier_check.cpp
  places/find_places.cpp
  places/fitted_poses.cpp
  places/locator.cpp
  places/own_bank.cpp
  places/place_cells.cpp
  places/place_files.cpp
  places/raster_zones.cpp
  places/roll.cpp
  places/snap_places.cpp
  places/yaws.cpp
  plan_table.cpp
  puzzles.cpp
  query_headings.cpp
  query_names.cpp
  reading.cpp
  ros/cells.cpp
  ros/messages.cpp
  ros/speed_zones.cpp
  rule_reader.cpp
  shape_tables.cpp
  walk_table.cpp
  side_file.cpp
  source.cpp
  speeds.cpp
  stored_field.cpp
  stored_rules.cpp
  system/${WAYFIELD_SYSTEM}.cpp
  tables/labels.cpp
  tables/point_grid.cpp
  tables/sheet.cpp
  tables/start.cpp
  text/amounts.cpp
  text/columns.cpp
  text/corners.cpp
  text/encoding.cpp
  text/fields.cpp
  text/flags.cpp
  text/headings.cpp
  text/lines.cpp
  text/literal.cpp
  text/message.cpp
  text/number.cpp
  text/number_reader.cpp
  text/values.cpp
  vectors/ashore.cpp
  vectors/bank_fences.cpp
  vectors/banks.cpp
  vectors/burn.cpp
  vectors/burnt_cells.cpp
  vectors/burnt_walls.cpp
  vectors/cover.cpp
  vectors/decks.cpp
  vectors/gaps.cpp
  vectors/margin.cpp
  vectors/off_map.cpp
  vectors/paths.cpp
  vectors/prices.cpp
  vectors/read.cpp
  vectors/reopened.cpp
  vectors/reproject.cpp
  vectors/shoulders.cpp
  vectors/wall_edges.cpp
  volumes/align_floors.cpp
  volumes/floor_options.cpp
  volumes/floors.cpp
  volumes/vox_scene.cpp
  volumes/wall_packer.cpp
  write/corner_table.cpp
  write/field_files.cpp
  write/file_formats.cpp
  write/layer_files.cpp
  write/layer_text.cpp
  write/npy.cpp
  write/output_file.cpp
  write/pass_order_files.cpp
  write/plan_files.cpp
  write/route_files.cpp
  write/route_json.cpp
  write/text_rows.cpp)

# These use a library where it is found, and otherwise name its package.
target_sources(wayfield_io PRIVATE
  formats/ros.cpp
  formats/tiled.cpp
  images/image.cpp
  ros/masks.cpp
  tiled/canvas.cpp
  tiled/element.cpp
  tiled/json.cpp
  tiled/json_layout.cpp
  tiled/layers.cpp
  tiled/objects.cpp
  tiled/outline.cpp
  tiled/painter.cpp
  tiled/places.cpp
  tiled/properties.cpp
  tiled/screen.cpp
  tiled/shape.cpp
  tiled/tiles.cpp
  tiled/tilesets.cpp
  tiled/tiling.cpp
  tiled/unpack.cpp
  tiled/xml.cpp
  write/png.cpp)
wayfield_use_optional(wayfield_io PNG PNG PNG::PNG)
wayfield_use_optional(wayfield_io YAML yaml-cpp yaml-cpp::yaml-cpp yaml-cpp)
wayfield_use_optional(wayfield_io XML pugixml pugixml::pugixml pugixml)
wayfield_use_optional(wayfield_io JSON nlohmann_json nlohmann_json::nlohmann_json)
wayfield_use_optional(wayfield_io ZLIB ZLIB ZLIB::ZLIB)
wayfield_use_optional(wayfield_io ZSTD zstd zstd::libzstd_shared zstd::libzstd_static)
if(WAYFIELD_HAS_YAML)
  target_sources(wayfield_io PRIVATE ros/mask_files.cpp ros/occupancy.cpp ros/settings.cpp)
endif()
if(WAYFIELD_HAS_PNG)
  target_sources(wayfield_io PRIVATE images/png.cpp)
endif()

# stb_image is one header, so the host's copy serves a cross build too, such as the playground's.
find_path(WAYFIELD_STB_DIR stb_image.h PATHS /usr/include /usr/local/include PATH_SUFFIXES stb
          NO_CMAKE_FIND_ROOT_PATH DOC "The folder of stb_image.h, or OFF to build without it")
if(WAYFIELD_STB_DIR)
  target_sources(wayfield_io PRIVATE images/bmp_runs.cpp images/stb.cpp)
  target_include_directories(wayfield_io SYSTEM PRIVATE ${WAYFIELD_STB_DIR})
  target_compile_definitions(wayfield_io PRIVATE WAYFIELD_HAS_STB)
  set_source_files_properties(images/stb.cpp TARGET_DIRECTORY wayfield_io
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  message(STATUS "wayfield: stb_image.h was not found, so what needs it is left out")
endif()
