// A route's profile, as graphs one above another that share their distances.

#include <algorithm>
#include <cmath>

#include "draw/coordinates.hpp"
#include "draw/heading.hpp"
#include "draw/sheet.hpp"
#include "draw/text.hpp"
#include "io/answers/floors.hpp"
#include "io/answers/waymarks.hpp"
#include "io/text/message.hpp"
#include "io/write/file_formats.hpp"
#include "io/write/output_file.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/profile.hpp"

namespace wayfield {
namespace draw {
namespace {

constexpr Lettering kFigures{.height = 12};
constexpr Lettering kAxisName{.height = 14, .colour = kInk};

struct Graph {
  std::string name;
  double weight;  ///< Its share of the height.
  Colour colour;
  Polyline points{};  ///< Distances, and their finite values.
  bool from_zero = true;
  double width = 2.2;  ///< Of its line.
  std::vector<double> limits{};
};

/// Round numbers from one that is at most `low` to one that is at least `high`.
std::vector<double> round_range(double low, double high, double parts) {
  if (!(high - low > 1e-9 * std::abs(high))) high = low + std::max(1.0, 1e-3 * std::abs(low));
  const double step = round_step((high - low) / std::max(parts, 2.0));
  const double first = std::floor(low / step + 1e-9);
  std::vector<double> values{first * step};
  while (values.size() < 2 || values.back() < high - 1e-9 * step) {
    values.push_back((first + double(values.size())) * step);
  }
  return values;
}

std::vector<Graph> graphs_of(std::span<const Station> profile, MapView map, double distance_unit) {
  const Unit unit = unit_for(cost_unit(map), profile.back().cost);
  Graph height{is_in_metres(map) ? "height in m" : "height", 2, height_ramp().at(0), {}, false};
  Graph grade{.name = "grade in %", .weight = 1, .colour = cost_ramp().at(1), .width = 1};
  Graph cost{unit.of_cost() + ", so far", 1, field_ramp().at(0.8)};
  const auto add = [&](Graph& graph, double distance, double value) {
    if (std::isfinite(value)) graph.points.push_back({distance / distance_unit, value});
  };
  double last = 0;
  for (const Station& station : profile) {
    add(height, station.distance, station.height);
    add(cost, station.distance, station.cost / unit.size);
    for (const double distance : {last, station.distance}) add(grade, distance, station.grade);
    last = station.distance;
  }
  for (const double limit : {map.rules.max_uphill, -map.rules.max_downhill}) {
    if (std::abs(limit) <= 1000) grade.limits.push_back(limit);
  }
  if (!grade.limits.empty()) grade.name += ", with its limit dashed";
  // Without heights a step is level, or else it changes floor and may be upright.
  if (!map.grid.has_heights()) grade.points.clear();
  std::vector<Graph> graphs = {height, grade, cost};
  std::erase_if(graphs, [](const Graph& graph) { return graph.points.empty(); });
  return graphs;
}

/// Tints each column of pixels between the line and the level `base`.
void tint_under(Canvas& canvas, Rect box, const Polyline& line, double base, Colour colour) {
  int x = box.x;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Point way = line[i] - line[i - 1];
    for (; x + 0.5 < line[i].x && x < box.x + box.width; ++x) {
      const double y =
          line[i - 1].y + way.y * std::max(0.0, x + 0.5 - line[i - 1].x) / std::max(way.x, 1e-9);
      const auto top = int(std::lround(std::min(y, base)));
      canvas.fill({x, top, 1, int(std::lround(std::max(y, base))) - top}, colour, 0.25);
    }
  }
}

void draw_graph(Canvas& canvas, Rect box, const Graph& graph, std::span<const double> distances,
                double farthest) {
  double low = graph.from_zero ? 0 : kInfinity;
  double high = -low;
  for (const Point point : graph.points)
    low = std::min(low, point.y), high = std::max(high, point.y);
  for (const double limit : graph.limits) low = std::min(low, limit), high = std::max(high, limit);
  const std::vector<double> levels = round_range(low, high, box.height / 32.0);
  const auto pixel = [&](double distance, double value) {
    return Point{box.x + box.width * distance / farthest,
                 box.y + box.height * (levels.back() - value) / (levels.back() - levels.front())};
  };
  kAxisName.write(canvas, {1.0 * box.x, box.y - 10.0}, graph.name);
  for (const double level : levels) {
    const double y = pixel(0, level).y;
    canvas.fill({box.x, int(std::lround(y)), box.width, 1}, kInk, level == 0 ? 0.5 : 0.14);
    const std::string text = io::rounded_text(level, 6);
    kFigures.write(canvas, {box.x - 9 - kFigures.width_of(text), y + 6}, text);
  }
  for (const double distance : distances) {
    canvas.fill({int(pixel(distance, 0).x), box.y, 1, box.height}, kInk, 0.14);
  }
  Polyline line;
  for (const auto [distance, value] : graph.points) {
    const Point at = pixel(distance, value);
    if (line.empty() || length_of(at - line.back()) >= 0.5) line.push_back(at);
  }
  tint_under(canvas, box, line, pixel(0, graph.from_zero ? 0 : levels.front()).y, graph.colour);
  canvas.stroke(line, {graph.width, graph.colour});
  for (const double limit : graph.limits) {
    canvas.stroke(Polyline{pixel(0, limit), pixel(farthest, limit)},
                  {.width = 1.5, .colour = kRoute, .dash = 6, .gap = 6});
  }
}

/// A line through the graphs at each change of floor, if there are few.
void mark_floors(Canvas& canvas, Rect box, std::span<const Station> profile) {
  constexpr std::size_t kMostChanges = 12;
  constexpr Lettering kFloorName{.height = 12, .colour = kLink, .halo = 2};
  std::vector<Station> arrivals;
  for (std::size_t i = 1; i < profile.size(); ++i) {
    if (profile[i].floor != profile[i - 1].floor) arrivals.push_back(profile[i]);
  }
  if (arrivals.size() > kMostChanges || profile.back().distance <= 0) return;
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    const double x =
        std::floor(box.x + box.width * arrivals[i].distance / profile.back().distance) + 0.5;
    canvas.stroke(Polyline{{x, 1.0 * box.y}, {x, 1.0 * box.y + box.height}},
                  {.width = 1.5, .colour = kLink, .dash = 5, .gap = 6});
    // The names take turns on three lines, since changes may be close together.
    const std::string text = io::concat("to floor ", arrivals[i].floor.value_or(0));
    const double left = std::min(x + 6, box.x + box.width - 6 - kFloorName.width_of(text));
    kFloorName.write(canvas, {left, box.y + 20.0 * double(1 + i % 3)}, text);
  }
}

std::string chart_caption(std::span<const Station> profile, MapView map, Unit distance) {
  const auto amount = [](double value, Unit unit) {
    return io::concat(io::rounded_text(value / unit.size, 3), unit.name.empty() ? "" : " ",
                      unit.name);
  };
  std::string text = "length " + amount(profile.back().distance, distance);
  const Unit height{is_in_metres(map) ? "m" : ""};
  if (!io::has_relief(map)) return text;
  text += io::concat(", ascent ", amount(profile.back().ascent, height), ", descent ",
                     amount(profile.back().descent, height));
  if (!map.grid.has_heights()) return text;
  double up = 0;
  double down = 0;
  for (const Station& station : profile) {
    up = std::fmax(up, station.grade);
    down = std::fmax(down, -station.grade);
  }
  return io::concat(text, ", steepest ", amount(up, {}), "% up and ", amount(down, {}), "% down");
}

}  // namespace
}  // namespace draw

Picture chart_of(std::span<const Station> profile, MapView map, int size) {
  using namespace draw;
  constexpr int kLeft = 88;
  constexpr int kBetween = 48;
  io::require_stations(profile);
  check_picture_size(size);
  const Unit unit = unit_for(map.frame != nullptr ? map.frame->unit : std::string_view(),
                             profile.back().distance);
  const std::vector<Graph> graphs = graphs_of(profile, map, unit.size);
  const Heading heading{"Profile", chart_caption(profile, map, unit)};
  const int width = std::max(size, 320);
  const double farthest = profile.back().distance > 0 ? profile.back().distance / unit.size : 1;
  std::vector<double> distances = round_range(0, farthest, width / 80.0);
  std::erase_if(distances, [&](double distance) { return distance > farthest * (1 + 1e-9); });

  std::vector<Rect> boxes;
  int bottom = 76;
  for (const Graph& graph : graphs) {
    const double weight = graphs.size() == 1 ? 2 : graph.weight;
    boxes.emplace_back(kLeft, bottom + kBetween, width, int(weight * std::max(width / 8, 70)));
    bottom += kBetween + boxes.back().height;
  }
  Canvas page(kLeft + std::max(width, width_of(heading)) + 32, bottom + 68, kPaper);
  write_heading(page, {kLeft, 88}, heading);
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    draw_graph(page, boxes[i], graphs[i], distances, farthest);
  }
  if (!boxes.empty() && !io::steps_between_floors(map))
    mark_floors(page, {kLeft, boxes[0].y, width, bottom - boxes[0].y}, profile);
  for (const double distance : distances) {
    const std::string text = io::rounded_text(distance, 6);
    kFigures.write(
        page, {kLeft + width * distance / farthest - kFigures.width_of(text) / 2, bottom + 22.0},
        text);
  }
  const std::string name = io::concat("distance", unit.name.empty() ? "" : " in ", unit.name);
  kAxisName.write(page, {kLeft + (width - kAxisName.width_of(name)) / 2, bottom + 50.0}, name);
  Picture picture{.width = page.width(), .height = page.height()};
  picture.pixels = std::move(page).bytes();
  return picture;
}

void save_profile(std::span<const Station> profile, MapView map,
                  const std::filesystem::path& file) {
  if (io::extension_of(file.string()) == ".png") return chart_of(profile, map).save(file);
  const FileFormat format = io::format_of(file.string(), io::kPoseFormats, "save_profile", ".png");
  io::save_whole(file, encode_profile(profile, format));
}

}  // namespace wayfield
