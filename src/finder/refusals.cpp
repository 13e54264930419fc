#include "finder/refusals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>

#include "base/fail.hpp"
#include "base/sort.hpp"
#include "finder/kernel_table.hpp"
#include "finder/tours/visits.hpp"
#include "finder/zones.hpp"
#include "kernels/kernels.hpp"
#include "wayfield/names.hpp"

namespace wayfield::detail {
namespace {

/// A number, and the range that it must be in.
struct Amount {
  const char* name;
  double value;
  double most = kMaxAmount;
  double least = 0;
};

std::string must_be(const char* name, double value, const std::string& wanted) {
  return std::string("`") + name + "` is " + text(value) + ", but must be " + wanted;
}

std::optional<std::string> refuse_amounts(std::initializer_list<Amount> amounts) {
  for (const auto& [name, value, most, least] : amounts) {
    if (value >= least && value <= most) continue;
    if (most < kMaxAmount) return must_be(name, value, "from " + text(least) + " to " + text(most));
    return must_be(name, value,
                   value > most   ? "at most 1e50"
                   : least == 0   ? "0 or more"
                   : least < 1e-9 ? "above 0"
                                  : "at least " + text(least));
  }
  return std::nullopt;
}

/// Holds one rule to the range in its line of the table.
template <class T>
std::optional<std::string> refuse_rule(const RuleInfo& info, const T& rule) {
  const auto amount = [&](double value) { return Amount{info.name, value, info.most, info.least}; };
  if constexpr (std::is_enum_v<T>) {
    if (std::size_t(rule) >= kNames<T>.size())
      return must_be(info.name, double(rule), "one of its own values");
  } else if constexpr (std::is_arithmetic_v<T>) {
    return refuse_amounts({amount(rule)});
  } else if constexpr (std::is_same_v<T, std::optional<double>> ||
                       std::is_same_v<T, std::optional<int>>) {
    if (rule) return refuse_amounts({amount(*rule)});
  } else if constexpr (std::is_same_v<T, KeepAway>) {
    return refuse_amounts({amount(rule.reach), amount(rule.weight)});
  }
  return std::nullopt;
}

struct NamedCells {
  const char* name;
  std::span<const Cell> cells;
};

/// What every kind of query has: amounts, and places that must be on the grid.
std::optional<Refusal> refuse_parts(const Lattice& lattice, std::initializer_list<Amount> amounts,
                                    std::initializer_list<NamedCells> places) {
  if (auto reason = refuse_amounts(amounts)) {
    return Refusal{Status::invalid_query, std::move(*reason)};
  }
  const Shape shape = lattice.shape;
  for (const auto& [name, cells] : places) {
    for (const Cell cell : cells) {
      if (shape.contains(cell)) continue;
      return Refusal{Status::out_of_bounds,
                     (lattice.volume ? "a place" : text(cell)) + " in `" + name +
                         "` is outside the grid, whose cells run from " + lattice.name_of({}) +
                         " to " + lattice.name_of({shape.width - 1, shape.height - 1})};
    }
  }
  return std::nullopt;
}

std::optional<std::string> refuse_moves(const GridData& grid, const Rules& rules) {
  if (rules.moves == 0 && rules.leaps.empty()) {
    return "`moves` is 0, which leaves only `leaps`, but there are none; add some";
  }
  if (!grid.hexagons()) {
    if (grid.volume && moves_on_floor(grid, rules) != rules.moves) return {};
    if (std::ranges::count(std::array{0, 4, 8, 16, 32, kAnyAngle}, rules.moves) != 0) return {};
    return must_be("moves", rules.moves,
                   grid.volume ? "6, 18 or 26 to fly, or 4, 8, 16, 32 or any to keep to a floor"
                   : rules.moves == 6 ? "4, 8, 16 or 32 on squares; `hex` makes the cells hexagons"
                                      : "4, 8, 16, 32 or any, or 0 for `leaps` alone");
  }
  if (rules.moves != 0 && rules.moves != 6 && rules.moves != 8) {
    return must_be("moves", rules.moves, "6 on hexagons, or 0 for `leaps` alone");
  }
  if (rules.diagonal_cost) return "`diagonal_cost` means nothing on hexagons; leave it out";
  if (rules.agent_size > 1) {
    return "`agent_size` makes a square, which does not fit hexagons; give a `radius` instead";
  }
  return std::nullopt;
}

std::optional<std::string> refuse_leaps(std::span<const Leap> leaps) {
  if (leaps.size() > kMaxLeaps) {
    return "there are " + std::to_string(leaps.size()) + " `leaps`, but the most is " +
           std::to_string(kMaxLeaps);
  }
  for (const auto& [x, y, length] : leaps) {
    const std::string which = "one of the `leaps` is " + text(Cell{x, y});
    if (x == 0 && y == 0) return which + ", which goes nowhere";
    if (std::min(x, y) < -kMaxSide || std::max(x, y) > kMaxSide) {
      return which + ", but none may span more than " + text(kMaxSide) + " cells";
    }
    if (length && !(*length >= 1 / kMaxAmount && *length <= kMaxAmount)) {
      return which + " with the length " + text(*length) +
             ", but a length is above 0 and at most 1e50";
    }
  }
  return std::nullopt;
}

std::optional<std::string> refuse_walk_table(const GridData& grid, const Rules& rules) {
  std::vector<GradeCost> rows = rules.walk_table;
  if (rows.empty()) return std::nullopt;
  if (rules.walk != Walk::distance) {
    return "`walk_table` takes the place of a walking time, so set `walk` to distance";
  }
  const std::string table = "the table for `walk` ";
  for (const auto [grade, cost] : rows) {
    if (std::abs(grade) <= kMaxAmount && cost >= 0 && cost <= kMaxAmount) continue;
    return table + "has the cost " + text(cost) + " at the grade " + text(grade) +
           ", but a cost is from 0 to 1e50, and a grade from -1e50 to 1e50";
  }
  sort_by(rows, &GradeCost::grade);
  const auto clash = std::ranges::adjacent_find(
      rows, [](GradeCost one, GradeCost next) { return one.grade == next.grade && one != next; });
  if (clash != rows.end()) return table + "has two costs at the grade " + text(clash->grade);
  const double lowest = rows.front().grade;
  const double highest = rows.back().grade;
  if (lowest == highest) return table + "needs at least two grades, and bars any outside them";
  const bool has_level = lowest <= 0 && highest >= 0;
  if (grid.timed && !(has_level && level_pace(rules) >= 1 / kMaxAmount)) {
    return "`speeds` are those of level ground, so " + table +
           "needs a cost above 0 at the grade 0";
  }
  if (LayerView(grid.heights) || has_level) return std::nullopt;
  return table + "bars level ground, which is all that a map with no heights has";
}

std::optional<std::string> refuse_diagonal(const GridData& grid, int moves) {
  if (moves != 8) return "`diagonal_cost` needs 8 `moves`, but there are " + text(moves);
  if (!grid.square_cells()) {
    return "`diagonal_cost` needs square cells; leave it out, and a diagonal has its true length";
  }
  return std::nullopt;
}

std::optional<std::string> refuse_start_costs(const FieldQuery& query) {
  if (!query.start_costs.empty() && query.start_costs.size() != query.places.size()) {
    return "the number of `start_costs` is " + std::to_string(query.start_costs.size()) +
           ", but must be that of the places, which is " + std::to_string(query.places.size());
  }
  for (const double cost : query.start_costs) {
    if (std::abs(cost) <= kMaxAmount || cost == kInfinity) continue;
    return "a starting cost is " + text(cost) +
           ", but must be from -1e50 to 1e50, or infinity to leave its place out";
  }
  return std::nullopt;
}

/// Words for a feature that keeps bfs or jps from being exact.
const char* hindrance(Features features) {
  constexpr std::pair<Feature, const char*> kWords[] = {
      {kCosts, "cells differ in cost"},
      {kSlopes, "`walk` prices each slope"},
      {kFriction, "cells have `friction`"},
      {kOblongCells, "the cells are not square"},
      {kHeadings, "the query has a heading"},
      {kRuns, "there is a `min_run` or a `max_run`"},
      {kAngles, "there is an `angle_cost` or a `max_turn`"},
      {kTurns, "there is a `turn_cost`"},
      {kStepRule, "the query has a `step_rule`"},
      {kLinks, "there are links"},
      {kLeaps, "there are `leaps`"},
      {kMixedLengths, "these `moves` differ in length"},
      {kHeightLimits, "heights limit the steps"},
      {kClimbs, "a climb differs from a descent"},
      {kWalker, "`headroom` makes a walker"},
      {kLongSteps, "there are 32 `moves`"},
      {kKnights, "there are 16 `moves`"},
      {kBlockedCells, "the query has `blocked` cells"},
  };
  for (const auto& [feature, words] : kWords) {
    if ((features & feature) != 0) return words;
  }
  return "a rule prices each step";
}

std::optional<std::string> refuse_algorithm(Model& model, const Query& query) {
  const auto refusal = [&](const char* needs, const char* but) {
    return std::string(name(query.algorithm)) + " is exact only " + needs + ", but " + but +
           "; use astar or auto as the `algorithm`";
  };
  const bool jps = query.algorithm == Algorithm::jps;
  if (!jps && query.algorithm != Algorithm::bfs) return std::nullopt;
  if (model.any_angle()) return refusal("by steps", "`moves` is any");
  if (jps && model.flies()) return refusal("in a plane", "these `moves` fly through a volume");
  const Features features = features_with(model, query) & ~Features{kManyFloors};
  // The general search stands in where the method holds, but its kernel has not been taught.
  const Features handled =
      jps ? kCountedSteps | kFreeDiagonals | kHexagons | kBarriers | kFloors | kThroughGates
          : kBreadthFirstSearch.handles | kWrapped | kLeaps | kFloors | kVoxels | kWalker;
  if (!only(features, handled)) {
    return refusal(jps ? "on walls alone" : "where every step costs the same",
                   hindrance(features & ~handled));
  }
  const bool many_starts = query.starts.size() > 1 || query.snap > 0;
  const bool many_goals = query.goals.size() > 1 || query.within || query.closest;
  if (jps && many_starts && many_goals && query.via.empty() && query.visit.empty()) {
    return refusal("with a single start or a single goal", "there may be several of both");
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> refuse_rules(const GridData& grid, const Rules& rules) {
  std::optional<std::string> reason = refuse_volume_rules(grid, rules);
  if (!reason) reason = refuse_rules_for_legs(grid, rules);
  if (!reason) reason = refuse_moves(grid, rules);
  if (!reason) reason = refuse_leaps(rules.leaps);
  if (!reason) reason = refuse_walk_table(grid, rules);
  for_each_rule(rules, [&](const RuleInfo& info, const auto& rule) {
    if (!reason) reason = refuse_rule(info, rule);
  });
  if (!reason) reason = refuse_vehicle_rules(grid, rules);
  if (!reason) reason = refuse_runs(grid, rules);
  if (reason) return reason;
  for (const double cost : rules.class_costs.empty() ? grid.class_costs : rules.class_costs) {
    if (!(cost >= 0 && (cost <= kMaxAmount || cost == kInfinity))) {
      return std::string("`class_costs` has the ") + (cost < 0 ? "negative cost " : "cost ") +
             text(cost) + ": a cost is from 0 to 1e50, and infinity is a wall";
    }
  }
  return rules.diagonal_cost ? refuse_diagonal(grid, rules.moves) : std::nullopt;
}

std::optional<Refusal> refuse_query(Model& model, const Query& query) {
  if (query.starts.empty()) return Refusal{Status::invalid_query, "there are no `starts`"};
  if (auto refusal = refuse_time(model, query)) return refusal;
  if (auto refusal = refuse_visits(model, query)) return refusal;
  if (query.goals.empty() && query.visit.empty()) {
    return Refusal{Status::invalid_query, "there are no `goals`"};
  }
  if (query.in_sight && !query.within) {
    return Refusal{Status::invalid_query, "`in_sight` limits a range, so it needs `within`"};
  }
  if (query.algorithm == Algorithm::index) {
    return Refusal{Status::invalid_query, "auto is the `algorithm` that uses an index"};
  }
  if (query.algorithm > Algorithm::jps)
    return Refusal{Status::invalid_query, "unknown `algorithm`"};
  if (auto refusal = refuse_parts(model.grid(),
                                  {{"max_cost", query.max_cost, kInfinity},
                                   {"within", query.within.value_or(0)},
                                   {"snap", query.snap},
                                   {"least_cost", query.step_rule.least_cost}},
                                  {{"starts", query.starts},
                                   {"goals", query.goals},
                                   {"via", query.via},
                                   {"visit", query.visit},
                                   {"blocked", query.blocked}})) {
    return refusal;
  }
  if (auto refusal =
          refuse_legs(model, query.step_rule,
                      {{"start_offsets", query.start_offsets, query.starts.size()},
                       {"goal_offsets", query.goal_offsets, query.goals.size(), query.in_sight}})) {
    return refusal;
  }
  if (auto refusal = refuse_driving(model, query)) return refusal;
  if (auto refusal = refuse_zones("via_zones", query.via_zones, query.via.size())) return refusal;
  if (auto refusal = refuse_turns(model, query)) return refusal;
  if (auto refusal = refuse_straight_legs(model, query)) return refusal;
  if (auto reason = refuse_algorithm(model, query)) {
    return Refusal{Status::unsupported, std::move(*reason)};
  }
  return std::nullopt;
}

std::optional<Refusal> refuse_field(Model& model, const FieldQuery& query) {
  if (query.places.empty()) return Refusal{Status::invalid_query, "there are no `places`"};
  if (auto reason = refuse_start_costs(query))
    return Refusal{Status::invalid_query, std::move(*reason)};
  if (auto refusal =
          refuse_legs(model, query.step_rule,
                      {{"offsets", query.offsets, query.places.size(), query.in_sight}})) {
    return refusal;
  }
  if (auto refusal = refuse_zones("zones", query.zones, query.places.size())) return refusal;
  if (auto bad = query.in_sight ? refuse_sight_of_walker(model, "in_sight") : std::nullopt)
    return bad;
  const double lowest = query.start_costs.empty() ? 0 : std::ranges::min(query.start_costs);
  if (auto bad =
          refuse_driving(model, query.step_rule, query.max_cost - lowest, query.places.size()))
    return bad;
  if (auto bad = refuse_headings(model, query.start_heading, query.goal_heading)) return bad;
  const double limit = query.start_costs.empty() ? query.max_cost : std::abs(query.max_cost);
  return refuse_parts(model.grid(),
                      {{"max_cost", limit, kInfinity}, {"least_cost", query.step_rule.least_cost}},
                      {{"places", query.places}, {"blocked", query.blocked}});
}

std::optional<Refusal> refuse_matrix(Model& model, const MatrixQuery& query) {
  const std::size_t places = std::max(query.starts.size(), query.goals.size());
  if (auto bad = refuse_driving(model, query.step_rule, query.max_cost, places)) return bad;
  if (auto bad = refuse_zones("start_zones", query.start_zones, query.starts.size())) return bad;
  if (auto bad = refuse_zones("goal_zones", query.goal_zones, query.goals.size())) return bad;
  if (auto bad = refuse_headings(model, query.start_heading, query.goal_heading)) return bad;
  if (auto refusal = refuse_legs(model, query.step_rule,
                                 {{"start_offsets", query.start_offsets, query.starts.size()},
                                  {"goal_offsets", query.goal_offsets, query.goals.size()}})) {
    return refusal;
  }
  return refuse_parts(
      model.grid(),
      {{"max_cost", query.max_cost, kInfinity}, {"least_cost", query.step_rule.least_cost}},
      {{"starts", query.starts}, {"goals", query.goals}, {"blocked", query.blocked}});
}

std::optional<Refusal> refuse_snap(Model& model, const PlaceCells& places, double snap,
                                   std::span<const Cell> blocked) {
  if (auto bad = refuse_zones("zones", places.zones, places.cells.size())) return bad;
  if (auto bad = refuse_legs(model, {}, {{"offsets", places.offsets, places.cells.size()}})) {
    return bad;
  }
  return refuse_parts(model.grid(), {{"snap", snap}},
                      {{"places", places.cells}, {"blocked", blocked}});
}

}  // namespace wayfield::detail
