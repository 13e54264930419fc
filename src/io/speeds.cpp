#include "io/speeds.hpp"

#include <algorithm>

#include "io/cost_layers.hpp"
#include "io/legend.hpp"
#include "io/text/message.hpp"

namespace wayfield {
namespace io {

Legend in_paces(Legend legend) {
  for (auto& [key, cost, one_way] : legend) {
    if (cost < 0) throw Error(concat("`legend` gives ", quote(key), " the negative speed ", cost));
    if (one_way != OneWay::none) {
      throw Error(concat("`legend` gives ", quote(key), " a direction, but no speed. Put the ",
                         "one-way cells in a layer of `costs`"));
    }
    cost = pace_at(cost);
  }
  return legend;
}

void check_speeds(const LoadOptions& options) {
  if (std::holds_alternative<std::monostate>(options.speeds)) return;
  if (options.top_speed || !options.speed_mask.empty()) {
    throw Error(
        "`top_speed` gives a robot's speed in m/s, and `speed_mask` limits it, so leave out "
        "`speeds`");
  }
  if (options.as == Meaning::speeds) {
    throw Error("`as` says that the map holds the speeds, so leave out `speeds`");
  }
  const auto* speed = std::get_if<double>(&options.speeds);
  if (speed != nullptr && pace_at(*speed) == kInfinity) {
    throw Error(concat("`speeds` is ", *speed, ", but must be above 0, in km/h"));
  }
  if (options.as != Meaning::costs && options.as != Meaning::heights &&
      !only_walls(class_costs(options.legend))) {
    throw Error(
        "the numbers of `legend` could be speeds or costs. For speeds, use `as` speeds in place of "
        "`speeds`, or put the legend after the name of their file; for costs that multiply the "
        "time, use `as` costs");
  }
}

}  // namespace io

void apply_paces(Layers& layers, std::span<const double> paces) {
  const std::size_t cells = std::size_t(layers.width) * std::size_t(layers.rows());
  if (auto reason =
          Grid::refusal({.width = layers.width, .height = layers.height, .depth = layers.depth}))
    throw Error(*reason);
  if (paces.size() != 1 && paces.size() != cells) {
    throw Error(io::concat("there are ", paces.size(), " paces for ", cells, " cells"));
  }
  std::vector<double>& costs = io::as_doubles(layers.costs, cells, 1);
  layers.timed = true;
  layers.driven.resize(cells);
  bool any_driven = false;
  bool any_walked = false;
  for (std::size_t i = 0; i < std::min(cells, costs.size()); ++i) {
    const double pace = paces[paces.size() == 1 ? 0 : i];
    costs[i] *= pace;  // Infinity times 0 is NaN, which is a wall too.
    layers.driven[i] = std::uint8_t{io::is_driven(pace)};
    const bool is_wall = !(pace < kInfinity) || (i < layers.walls.size() && layers.walls[i] != 0);
    if (!is_wall) (io::is_driven(pace) ? any_driven : any_walked) = true;
  }
  // A map of roads alone has no slopes to price, so its walls must not count as walked.
  if (any_driven && !any_walked) std::ranges::fill(layers.driven, 1);
}

}  // namespace wayfield
