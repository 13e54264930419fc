#include "output/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/cost_unit.hpp"
#include "io/gis/figures.hpp"
#include "io/text/message.hpp"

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
  return io::cost_unit(map.grid, map.rules, map.frame ? std::string_view(map.frame->unit) : "");
}

std::string amount_text(double amount, std::string_view unit) {
  const std::string number =
      amount < 1e6 || amount > 1e18 ? fmt::format("{:.7g}", amount) : fmt::format("{:.0f}", amount);
  return unit.empty() ? number : io::concat(number, " ", unit);
}

std::string cost_text(double cost, const Map& map) { return amount_text(cost, cost_unit(map)); }

std::string time_text(double seconds) {
  if (seconds < 1e-3) return fmt::format("{:.1f} us", seconds * 1e6);
  return seconds < 1 ? fmt::format("{:.1f} ms", seconds * 1e3) : fmt::format("{:.2f} s", seconds);
}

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

}  // namespace wayfield::cli
