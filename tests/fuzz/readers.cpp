// What each reader of maps does with an input. seeds.py writes inputs in the same layouts.

#include <array>
#include <utility>

#include "harness.hpp"
#include "wayfield/io.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/puzzles.hpp"

namespace wayfield::fuzz {
namespace {

/// The parts are a map and its legend. The choice's lowest two bits are `as`.
Map parse_map(const Input& input, std::string_view name) {
  // A copy of its exact size, so that the sanitizer sees a read past its end.
  const std::vector<char> content(input.part(0).begin(), input.part(0).end());
  LoadOptions options{.legend = parse_legend(input.part(1)), .markers = {"a", "\xc3\xa9"}};
  if (input.choice % 4 != 0) options.as = static_cast<Meaning>(input.choice % 4 - 1);
  if (input.bit(3)) options.wrap = Wrap::xy;
  if (input.bit(4)) options.hex = Hex::odd_q;
  return parse({content.data(), content.size()}, options, name);
}

void read_characters(const Input& input) {
  const Map map = parse_map(input, "map.txt");
  route_on(map);
  if (map.format == "letters") std::ignore = solve_hill_climb(map);
}

void read_table(const Input& input) {
  route_on(parse_map(input, input.bit(2) ? "map.csv" : "map"));
}

void read_array(const Input& input) { route_on(parse_map(input, "map")); }

/// The parts are the YAML file, its image, and a mask.
void read_ros(const Input& input) {
  scratch_file("image", input.part(1));
  LoadOptions options{.unknown = input.bit(0) ? UnknownSpace::open : UnknownSpace::wall};
  if (input.parts.size() > 2) options.keep_out = {scratch_file("mask", input.part(2))};
  if (input.bit(1) && !options.keep_out.empty()) {
    options.top_speed = 0.5;
    options.speed_mask = std::exchange(options.keep_out, {})[0];
    options.speed_filter = {SpeedLimit::percent, 100, -1};
  }
  route_on(load(scratch_file("map.yaml", input.part(0)), options));
}

/// The parts are the map, a tileset, and a template.
void read_tiled(const Input& input) {
  scratch_file("tileset", input.part(1));
  scratch_file("template", input.part(2));
  LoadOptions options{.cost_property = input.bit(2) ? "cost" : ""};
  if (input.bit(0)) options.wall_layer.emplace_back("Walls");
  if (input.bit(1)) options.wall_layer.emplace_back("Crates");
  if (input.bit(3)) options.wrap = Wrap::xy;
  route_on(load(scratch_file("map", input.part(0)), options));
}

/// The parts are a map, its legend, and the floors above it. A ROS map may name the next as
/// "image".
void read_floors(const Input& input) {
  LoadOptions options{.legend = parse_legend(input.part(1)), .markers = {"a", "7", "#ff0000"}};
  if (input.choice % 4 != 0) options.as = static_cast<Meaning>(input.choice % 4 - 1);
  if (input.bit(3)) options.wrap = Wrap::xy;
  if (input.bit(4)) options.hex = Hex::odd_q;
  options.floors = {scratch_file("first", input.part(2)), scratch_file("image", input.part(3))};
  route_on(load(scratch_file("map", input.part(0)), options));
}

constexpr std::array<Reader, 16> kReaders = {{
    {"characters", read_characters},
    {"tables", read_table},
    {"npy", read_array},
    {"images", read_array},
    {"lists", read_list},
    {"joins", read_joins},
    {"fleets", read_fleet_table},
    {"places", read_places},
    {"words", read_word},
    {"rules", read_rules},
    {"fields", read_stored_field},
    {"ros", read_ros},
    {.name = "tiled", .read = read_tiled, .swells = true},
    {.name = "voxels", .read = read_array, .swells = true},
    {.name = "floors", .read = read_floors, .swells = true},
    {"index", read_index},
}};

}  // namespace

void route_on(const Map& map) {
  // Searching a large map would only slow the fuzzer down.
  if (std::int64_t{map.grid.width()} * map.grid.rows() > 1 << 14) return;
  const Cell start = map.starts.empty() ? Cell{} : map.starts[0];
  const Cell goal =
      map.goals.empty() ? Cell{map.grid.width() - 1, map.grid.rows() - 1} : map.goals[0];
  std::ignore = Pathfinder(map).route(start, goal);
}

std::span<const Reader> readers() { return kReaders; }

}  // namespace wayfield::fuzz
