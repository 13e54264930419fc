// The readers of what goes with a map: tables, places, the values of flags, and stored fields.

#include <string>

#include "harness.hpp"
#include "io/gis/text_grid.hpp"
#include "io/lists.hpp"
#include "io/rule_reader.hpp"
#include "wayfield/areas.hpp"
#include "wayfield/corridor_layers.hpp"
#include "wayfield/fleet_files.hpp"
#include "wayfield/headings.hpp"
#include "wayfield/io.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/stored_field.hpp"

namespace wayfield::fuzz {
namespace {

/// A copy of its exact size, so that the sanitizer sees a read past its end.
class ExactText {
 public:
  explicit ExactText(std::string_view text) : bytes_(text.begin(), text.end()) {}
  [[nodiscard]] std::string_view view() const { return {bytes_.data(), bytes_.size()}; }

 private:
  std::vector<char> bytes_;
};

/// The choice's bit 3 makes it a volume.
Map small_map(const Input& input, const LoadOptions& options = {}) {
  return parse(input.bit(3) ? "voxel 3 3 2\n1 1 0\n" : "S..\n.#.\n..E\n", options);
}

}  // namespace

void read_list(const Input& input) {
  const ExactText content(input.part(0));
  io::Source source(content.view(), "list");
  if (input.bit(2)) {
    Map map = parse("1,2\n3,3\n", {.as = Meaning::heights});
    map.rules.walk_table = load_walk_table(scratch_file("table", content.view()));
    route_on(map);
  } else if (input.bit(1)) {
    if (io::is_text_grid(source)) std::ignore = io::checked_text_grid(source);
  } else if (input.bit(0)) {
    std::ignore = io::read_queries(source, input.bit(3));
  } else {
    std::ignore = io::read_points(source, {}, {}, input.bit(3));
  }
}

void read_joins(const Input& input) {
  LoadOptions options;
  (input.bit(0) ? options.links : options.fences) = scratch_file("table", input.part(0));
  if (input.bit(1)) options.wrap = Wrap::xy;
  if (input.bit(2)) options.hex = Hex::odd_r;
  route_on(small_map(input, options));
}

/// A saved plan, a table of agents, or a table of busy cells.
void read_fleet_table(const Input& input) {
  const Map map = small_map(input);
  const ExactText table(input.part(0));
  if (input.bit(1)) {
    std::vector<std::string> names;
    if (input.bit(2)) names = {"a", "=b"};
    std::ignore = load_paths(scratch_file("plan", table.view()), map, 2, names);
  } else if (input.bit(0)) {
    std::ignore = parse_agents(table.view(), "agents", map);
  } else {
    BusyOptions options;
    if (input.bit(2)) options.period = 12;
    std::ignore = parse_busy(table.view(), "busy", map, options);
  }
}

/// A place as it is typed, or a file of places.
void read_places(const Input& input) {
  const std::string word =
      input.bit(0) ? scratch_file("places", input.part(0)).string() : std::string(input.part(0));
  LoadOptions options;
  if (names_value(word)) options.markers = {word};
  Map map = small_map(input, options);
  std::ignore = find_places(word, map, Locator(map), input.bit(2) ? "value" : "",
                            {.skip_off_map = input.bit(4), .yaws = input.bit(1)});
}

/// The value of a flag that has a grammar of its own.
void read_word(const Input& input) {
  const ExactText word(input.part(0));
  const std::string_view text = word.view();
  Map map = parse("1,2\n3,3\n", {.as = Meaning::heights});
  if (input.bit(3)) map.rules.walk = Walk::tobler;
  switch (input.choice % 8) {
    case 0:
      std::ignore = parse_legend(text);
      break;
    case 1:
      std::ignore = parse_footprint(text);
      break;
    case 2:
      std::ignore = parse_layer_file(text);
      break;
    case 3:
      std::ignore = parse_speed_filter(text);
      break;
    case 4:
      std::ignore = parse_burn(text);
      break;
    case 5:
      std::ignore = parse_slack(text, map);
      break;
    case 6:
      std::ignore = parse_levels(text, map);
      break;
    default:
      std::ignore = parse_heading(text);
  }
}

/// Each part is NAME=VALUE, as the command and the C interface read a rule from text.
void read_rules(const Input& input) {
  Map map = input.bit(0) ? parse("1,2,2\n3,3,4\n", {.as = Meaning::heights}) : small_map(input);
  for (const std::string_view part : input.parts) {
    const std::size_t sign = part.find('=');
    io::read_rule(part.substr(0, sign), ExactText(part.substr(sign + 1)).view(), map.rules);
  }
  route_on(map);
}

/// Damages a good field, as a pickle may be damaged. The first three parts change its directions,
/// its moves and its legs. In each, a position and then a value make one change.
void read_stored_field(const Input& input) {
  Map map = small_map(input);
  if (input.bit(0)) map.rules.moves = kAnyAngle;
  if (input.bit(1)) map.grid.add_link({.from = {0, 1}, .to = {2, 1}, .cost = 0.5});
  if (input.bit(2)) map.rules.turn_cost = 1;
  const Field field = Pathfinder(map).field_to(FieldQuery{.places = {{2, 2}}});
  FieldExtras extras = extras_of(field);
  const auto damaged = [&](std::span<const std::uint8_t> good, std::size_t part) {
    std::vector bytes(good.begin(), good.end());
    const std::string_view changes = input.part(part);
    for (std::size_t i = 0; i + 1 < changes.size() && !bytes.empty(); i += 2) {
      bytes[std::uint8_t(changes[i]) % bytes.size()] = std::uint8_t(changes[i + 1]);
    }
    return bytes;
  };
  const std::vector moves = damaged(extras.moves, 1);
  extras.moves = moves;
  extras.legs = damaged(extras.legs, 2);
  const Field restored =
      restored_field(field.bounds(), field.costs(), damaged(field.directions(), 0), extras);
  for (int y = 0; y < map.grid.rows(); ++y) {
    for (int x = 0; x < map.grid.width(); ++x) std::ignore = restored.route({x, y});
  }
}

}  // namespace wayfield::fuzz
