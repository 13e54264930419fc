#include "io/speeds.hpp"

#include <algorithm>

#include "io/legend.hpp"
#include "io/text/message.hpp"
#include "model/walk.hpp"

namespace wayfield {

Rules timed_rules(Rules rules) {
  // The grid has no classes, so every cell is of class 0.
  rules.class_costs = {1 / detail::walking_cost(rules.walk, 1, 0)};
  return rules;
}

namespace io {

bool is_timed(const LoadOptions& options) {
  return options.as == Meaning::speeds || !std::holds_alternative<std::monostate>(options.speeds);
}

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
        "`speeds`; for costs that multiply the time, use `as` costs");
  }
}

void finish_speeds(const LoadOptions& options, Map& map) {
  if (!is_timed(options)) return;
  map.timed = true;
  if (map.grid.has_heights()) map.rules.walk = Walk::tobler;
  map.rules = timed_rules(std::move(map.rules));
}

}  // namespace io
}  // namespace wayfield
