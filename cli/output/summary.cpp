#include "output/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "io/gis/writers.hpp"
#include "io/legend.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {
namespace {

std::string distance_text(double metres) {
  if (metres >= 999.5) return fmt::format("{:.{}f} km", metres / 1000, metres < 1e4 ? 2 : 1);
  return fmt::format("{:.{}f} m", metres, metres < 10 && metres > 0 ? 1 : 0);
}

std::string duration_text(double seconds) {
  if (seconds < 59.5) return fmt::format("{:.0f} s", seconds);
  const double minutes = std::round(seconds / 60);
  if (minutes < 60) return fmt::format("{:.0f} min", minutes);
  return fmt::format("{:.0f} h {:02.0f} min", std::floor(minutes / 60), std::fmod(minutes, 60));
}

}  // namespace

std::string_view cost_unit(const Map& map) {
  if (map.rules.walk != Walk::distance) return "s";
  return map.frame ? std::string_view(map.frame->unit) : "";
}

std::string_view shown_unit(const Map& map) {
  const Rules& rules = map.rules;
  const bool weighted = map.grid.has_costs() || rules.turn_cost > 0 ||
                        (rules.keep_away.reach > 0 && rules.keep_away.weight > 0) ||
                        (map.grid.has_classes() && !io::only_walls(rules.class_costs));
  return weighted && rules.walk == Walk::distance ? "" : cost_unit(map);
}

std::string cost_text(double cost, const Map& map) {
  const std::string number =
      cost < 1e6 || cost > 1e18 ? fmt::format("{:.7g}", cost) : fmt::format("{:.0f}", cost);
  return shown_unit(map).empty() ? number : io::concat(number, " ", shown_unit(map));
}

std::string time_text(double seconds) {
  if (seconds < 1e-3) return fmt::format("{:.1f} us", seconds * 1e6);
  return seconds < 1 ? fmt::format("{:.1f} ms", seconds * 1e3) : fmt::format("{:.2f} s", seconds);
}

std::string cell_text(Cell cell) { return io::concat(cell.x, ",", cell.y); }

std::string cells_text(std::span<const Cell> cells) {
  constexpr std::size_t kMost = 60;
  constexpr std::size_t kEnd = 4;
  if (cells.size() > kMost) {
    return io::concat(cells_text(cells.first(kEnd)), " (", cells.size() - 2 * kEnd, " more) ",
                      cells_text(cells.last(kEnd)));
  }
  std::string text;
  for (const Cell cell : cells) text += (text.empty() ? "" : " ") + cell_text(cell);
  return text;
}

std::string outcome_text(const Route& route, const Map& map) {
  return io::concat("cost ", cost_text(route.cost, map), " in ",
                    io::count_of(route.steps(), "step"), ", from ", cell_text(route.path.front()),
                    " to ", cell_text(route.path.back()),
                    route.status == Status::closest ? ", as near to the goal as can be\n" : "\n");
}

bool is_terrain(const Map& map) { return map.frame && map.format == "gis"; }

std::string figures_text(const Route& route, const Map& map) {
  const io::Figures figures = io::figures_of(route, map);
  std::string text = "length " + distance_text(figures.length);
  if (map.grid.has_heights()) {
    text += fmt::format(", ascent {:.0f} m, descent {:.0f} m", figures.ascent, figures.descent);
  }
  return figures.seconds ? text + ", time " + duration_text(*figures.seconds) : text;
}

std::string figures_text(const Field& field, double highest, const Map& map) {
  const Rect bounds = field.bounds();
  double area = 0;
  for (int y = 0; y < bounds.height; ++y) {
    const auto row =
        field.costs().subspan(static_cast<std::size_t>(y) * bounds.width, bounds.width);
    const CellSize size = map.grid.cell_size(bounds.y + y);
    area +=
        size.x * size.y * static_cast<double>(bounds.width - std::ranges::count(row, kInfinity));
  }
  const std::string text = area < 1e5
                               ? fmt::format("area {:.0f} m2", area)
                               : fmt::format("area {:.{}f} km2", area / 1e6, area < 1e7 ? 2 : 1);
  return map.rules.walk == Walk::distance ? text : text + ", within " + duration_text(highest);
}

void require_answer(Status status) {
  if (status == Status::out_of_memory) throw std::bad_alloc();
  if (status == Status::invalid_query || status == Status::unsupported ||
      status == Status::cancelled || status == Status::stale) {
    throw Error(io::concat("the query cannot be answered under these rules (", name(status), ")"));
  }
}

}  // namespace wayfield::cli
