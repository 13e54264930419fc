#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/answers/volume_advice.hpp"
#include "io/places/yaws.hpp"
#include "io/text/message.hpp"
#include "io/text/number.hpp"
#include "wayfield/explain.hpp"

namespace wayfield {

std::string radians_warning(std::string_view option, double degrees) {
  constexpr double kRoundAngle = std::numbers::pi / 12;
  const double multiple = std::round(degrees / kRoundAngle);
  // Whole degrees and halves are likely to be meant.
  if (!(std::abs(degrees) < io::kFullTurn) || multiple == 0 || io::is_whole(2 * degrees) ||
      std::abs(degrees - multiple * kRoundAngle) > 0.005) {
    return "";
  }
  return io::concat("`", option, "` is in degrees, but ", io::rounded_text(degrees, 5),
                    " looks like radians. If it is, write ", 15 * multiple);
}

std::vector<std::string> unit_warnings(const Grid& grid, const Rules& rules) {
  std::vector<std::string> warnings = io::volume_warnings({grid, rules});
  if (std::string text = radians_warning("max_turn", rules.max_turn); !text.empty()) {
    warnings.push_back(std::move(text));
  }
  const CellSize cell = grid.cell_size();
  const char* const advice = ". Check that it is in the map's units";
  const double span = std::max({grid.width() * cell.x, grid.height() * cell.y,
                                grid.is_volume() ? grid.depth() * grid.cell_depth() : 0});
  for (const auto& [name, length] : {std::pair{"`radius`", rules.radius},
                                     std::pair{"`turn_radius`", rules.turn_radius.value_or(0)}}) {
    // On a tiny map, a few cells are no sign of a mistake.
    if (length <= std::max(span, 20 * cell.x)) continue;
    warnings.push_back(io::concat(name, " is ", length, ", but the whole map is only ",
                                  io::rounded_text(span, 4), " across", advice));
  }
  double reach = 0;
  for (const auto [x, y] : rules.footprint) reach = std::max(reach, std::hypot(x, y));
  if (reach > 0 && reach < cell.x / 5) {
    warnings.push_back(io::concat("`footprint` reaches only ", io::rounded_text(reach, 4),
                                  ", but a cell is ", io::rounded_text(cell.x, 4), " wide",
                                  advice));
  }
  return warnings;
}

}  // namespace wayfield
