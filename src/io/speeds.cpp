#include "io/speeds.hpp"

#include <algorithm>
#include <utility>

#include "io/cost_layers.hpp"
#include "io/legend.hpp"
#include "io/text/message.hpp"
#include "model/walk_table.hpp"
#include "wayfield/speeds.hpp"

namespace wayfield {

Rules timed_rules(Rules rules) {
  const double level = detail::level_pace(rules);
  const std::vector<GradeCost>& table = rules.walk_table;
  const auto [lowest, highest] = std::ranges::minmax_element(table, {}, &GradeCost::grade);
  if (!table.empty() && !(level > 0 && lowest->grade <= 0 && highest->grade >= 0)) {
    throw Error(
        "`speeds` are those of level ground, so the table for `walk` needs a cost above 0 at the "
        "grade 0");
  }
  // The grid has no classes, so every cell is of class 0.
  rules.class_costs = {1 / level};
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

}  // namespace io

double pace_of(double speed) {
  io::check_speeds({.speeds = speed});
  return io::pace_at(speed);
}

void finish_speeds(const LoadOptions& options, Layers& layers, Rules& rules) {
  constexpr double kFastestOnFoot = 10;
  if (std::holds_alternative<std::monostate>(layers.heights)) return;
  rules.walk = Walk::tobler;
  const auto* everywhere = std::get_if<double>(&options.speeds);
  const double least =
      io::pace_at(std::max(kFastestOnFoot, everywhere != nullptr ? *everywhere : 0));
  // A mean of equal paces may be rounded a little below them.
  const auto is_driven = [least](double pace) { return pace >= 0 && pace < least * (1 - 1e-9); };
  auto& paces = std::get<std::vector<double>>(layers.costs);
  if (std::ranges::none_of(paces, is_driven)) return;
  std::vector<double>& friction = io::as_doubles(layers.friction, paces.size(), 0);
  for (std::size_t i = 0; i < paces.size(); ++i) {
    if (is_driven(paces[i])) friction[i] += std::exchange(paces[i], 0);
  }
}

}  // namespace wayfield
