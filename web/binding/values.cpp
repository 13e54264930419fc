#include "values.hpp"

#include <cmath>
#include <utility>

#include "io/answers/drives.hpp"
#include "io/answers/legs.hpp"
#include "io/answers/stretches.hpp"
#include "io/text/fields.hpp"
#include "io/text/flags.hpp"
#include "io/text/message.hpp"
#include "wayfield/measures.hpp"

namespace wayfield::web {
namespace {

/// Which of the names an option holds, unless it is empty.
template <class Choice>
std::optional<Choice> chosen(const val& option, std::string_view title) {
  const auto text = option.as<std::string>();
  const auto choice = named<Choice>(text);
  if (choice || text.empty()) return choice;
  throw Error(io::concat("`", title, "` cannot be ", io::quote(text)));
}

void add_row(std::vector<double>& rows, Cell from, Cell to, double value, bool one_way) {
  for (const Cell end : {from, to}) rows.insert(rows.end(), {1.0 * end.x, 1.0 * end.y});
  rows.insert(rows.end(), {value, one_way ? 1.0 : 0.0});
}

val from_legs(const Route& route, MapView map) {
  std::vector<std::int32_t> rows;
  for (const auto& [from, to, beyond, kind] : io::legs_of(route, map)) {
    rows.insert(rows.end(),
                {from.x, from.y, to.x, to.y, beyond.x, beyond.y, static_cast<int>(kind)});
  }
  return to_array(rows);
}

/// In radians, or not a number where the way on is no walk.
val headings_of(const Field& field, Rect area) {
  std::vector<float> headings;
  for (Cell cell; cell.y < area.height; ++cell.y) {
    for (cell.x = 0; cell.x < area.width; ++cell.x) {
      const Point way = field.steer(cell);
      headings.push_back(way == Point{} ? NAN : static_cast<float>(std::atan2(way.y, way.x)));
    }
  }
  return to_array(headings);
}

val from_driving(const Route& route, MapView map) {
  val drives = val::array();
  for (const auto& [poses, reverse] : io::drives_of(route)) {
    val drive = val::object();
    drive.set("curve", from_points(io::curve_of(poses)));
    drive.set("reverse", reverse);
    drives.call<void>("push", drive);
  }
  val footprints = val::array();
  for (const auto& outline : footprints_of(map, route)) {
    footprints.call<void>("push", from_points(outline));
  }
  val headings = val::object();
  headings.set("starts", route.poses.front().heading);
  headings.set("goals", route.poses.back().heading);
  const Measures measures = measure(route, map);

  val driving = val::object();
  driving.set("drives", drives);
  driving.set("footprints", footprints);
  driving.set("headings", headings);
  driving.set("length", measures.length);
  driving.set("reversed", measures.reversed);
  return driving;
}

val from_tour(const Route& route, std::span<const Cell> visit) {
  const auto cells_at = [&](const std::vector<std::size_t>& positions) {
    std::vector<Cell> cells(positions.size());
    std::ranges::transform(positions, cells.begin(), [&](std::size_t at) { return visit[at]; });
    return from_cells(cells);
  };
  val tour = val::object();
  tour.set("order", cells_at(route.order));
  tour.set("unreached", cells_at(route.unreached));
  tour.set("lowerBound", route.lower_bound.value_or(0));
  return tour;
}

std::optional<double> to_heading(const val& degrees) {
  return degrees.isNumber() ? std::optional(degrees.as<double>()) : std::nullopt;
}

}  // namespace

val from_points(std::span<const Point> points) {
  static_assert(sizeof(Point) == 2 * sizeof(double));
  return to_array(std::span(reinterpret_cast<const double*>(points.data()), 2 * points.size()));
}

val from_cells(const std::vector<Cell>& cells) {
  static_assert(sizeof(Cell) == 2 * sizeof(std::int32_t));
  return to_array(std::span(reinterpret_cast<const std::int32_t*>(cells.data()), 2 * cells.size()));
}

std::vector<Cell> to_cells(const val& pairs) {
  const auto numbers = emscripten::convertJSArrayToNumberVector<std::int32_t>(pairs);
  std::vector<Cell> cells(numbers.size() / 2);
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = {numbers[2 * i], numbers[2 * i + 1]};
  return cells;
}

val from_warnings(std::span<const std::string> warnings) {
  val texts = val::array();
  for (const std::string& text : warnings) texts.call<void>("push", io::in_flags(text));
  return texts;
}

LoadOptions to_options(const val& options) {
  LoadOptions result{.legend = parse_legend(options["legend"].as<std::string>())};
  result.as = chosen<Meaning>(options["as"], "as");
  if (const auto nodata = options["nodata"].as<std::string>(); !nodata.empty()) {
    result.nodata = io::parse_numbers(nodata);
    if (result.nodata.empty()) throw Error("`nodata` must be a number, a list of them, or nan");
  }
  if (const auto band = options["band"].as<std::string>(); !band.empty()) {
    if (band != "1" && band != "2" && band != "3")
      throw Error("`band` cannot be " + io::quote(band));
    result.band = band[0] - '0';
  }
  result.unknown = chosen<UnknownSpace>(options["unknown"], "unknown").value_or(result.unknown);
  result.rgb_heights = chosen<RgbHeights>(options["rgbHeights"], "rgb_heights");
  result.hex = chosen<Hex>(options["hex"], "hex");
  result.wrap = chosen<Wrap>(options["wrap"], "wrap");
  result.wall_layer = emscripten::vecFromJSArray<std::string>(options["wallLayer"]);
  result.cost_property = options["costProperty"].as<std::string>();
  for (const char* key : {"startMark", "goalMark"}) {
    if (auto mark = options[key].as<std::string>(); !mark.empty()) {
      result.markers.push_back(std::move(mark));
    }
  }
  return result;
}

Query to_query(const val& query) {
  return {.starts = to_cells(query["starts"]),
          .goals = to_cells(query["goals"]),
          .algorithm = static_cast<Algorithm>(query["algorithm"].as<int>()),
          .smooth = query["smooth"].as<bool>(),
          .start_heading = to_heading(query["headings"]["starts"]),
          .goal_heading = to_heading(query["headings"]["goals"]),
          .visit = to_cells(query["visit"]),
          .round_trip = query["roundTrip"].as<bool>()};
}

val from_fences(const std::vector<Fence>& fences) {
  std::vector<double> rows;
  for (const Fence& fence : fences) add_row(rows, fence.from, fence.to, 1, fence.one_way);
  return to_array(rows);
}

val from_links(std::span<const Link> links) {
  std::vector<double> rows;
  for (const Link& link : links) add_row(rows, link.from, link.to, link.cost, link.one_way);
  return to_array(rows);
}

std::vector<Link> to_links(const val& rows) {
  const auto numbers = emscripten::convertJSArrayToNumberVector<double>(rows);
  std::vector<Link> links(numbers.size() / 6);
  for (std::size_t i = 0; i < links.size(); ++i) {
    const std::span row = std::span(numbers).subspan(6 * i);
    links[i] = {cell_in(row), cell_in(row.subspan(2)), row[4], row[5] != 0};
  }
  return links;
}

val from_route(const Route& route, MapView map, std::span<const Cell> visit) {
  val result = val::object();
  result.set("status", std::string(name(route.status)));
  result.set("algorithm", std::string(name(route.algorithm)));
  result.set("cost", route.cost);
  result.set("seconds", route.seconds);
  result.set("path", from_cells(route.path));
  result.set("waypoints", from_cells(route.waypoints));
  result.set("legs", from_legs(route, map));
  result.set("exact", route.exact);
  val stretches = val::array();
  for (const io::Stretch& stretch : io::stretches_of(route, map.grid)) {
    stretches.call<void>("push", from_points(stretch.points));
  }
  result.set("stretches", stretches);
  if (!route.poses.empty()) result.set("driving", from_driving(route, map));
  if (!visit.empty()) result.set("tour", from_tour(route, visit));
  if (!route.waypoints.empty()) {
    result.set("unsmoothed", from_legs({.path = route.path, .links = route.links}, map));
  }
  return result;
}

val from_field(const Field& field, const Grid& grid, const Rules& rules) {
  const Rect area{0, 0, grid.width(), grid.rows()};
  std::vector<Cell> steps(kDirections.begin(), kDirections.end());
  for (const Leap& leap : rules.leaps)
    steps.insert(steps.end(), {{leap.x, leap.y}, {-leap.x, -leap.y}});
  steps.resize(kFirstLongMove);
  steps.insert(steps.end(), kLongMoves.begin(), kLongMoves.end());
  steps.resize(kFirstVerticalMove);
  for (const auto [x, y, z] : kVerticalMoves) steps.push_back({x, y + z * grid.height()});
  std::vector<Cell> links;
  for (const FieldLink& link : field.links()) links.insert(links.end(), {link.cell, link.next});

  val result = val::object();
  result.set("status", std::string(name(field.status())));
  result.set("reached", static_cast<double>(field.reached()));
  result.set("maxCost", field.max_cost());
  result.set("costs", to_array(field.costs_in(area)));
  result.set("directions", to_array(field.directions_in(area)));
  result.set("steps", from_cells(steps));
  // On a larger map they would take longer than the field itself.
  if (rules.moves == kAnyAngle && field.reached() <= 1 << 20) {
    result.set("headings", headings_of(field, area));
  }
  result.set("firstLeap", kFirstLeap);
  result.set("firstLongMove", kFirstLongMove);
  result.set("links", from_cells(links));
  return result;
}

}  // namespace wayfield::web
