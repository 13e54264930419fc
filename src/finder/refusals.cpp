#include "finder/refusals.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "grid/fail.hpp"

namespace wayfield::detail {
namespace {

/// A number that must be 0 or more.
struct Amount {
  const char* name;
  double value;
  bool may_be_infinite = false;
};

std::string must_be(const char* name, double value, const char* wanted) {
  return std::string("`") + name + "` is " + text(value) + ", but must be " + wanted;
}

std::optional<std::string> refuse_amounts(std::initializer_list<Amount> amounts) {
  for (const auto& [name, value, may_be_infinite] : amounts) {
    if (!(value >= 0)) return must_be(name, value, "0 or more");
    if (value > kMaxAmount && !may_be_infinite) return must_be(name, value, "at most 1e50");
  }
  return std::nullopt;
}

struct NamedCells {
  const char* name;
  const std::vector<Cell>& cells;
};

/// What every kind of query has: amounts, and places that must be on the grid.
std::optional<Refusal> refuse_parts(Shape shape, std::initializer_list<Amount> amounts,
                                    std::initializer_list<NamedCells> places) {
  if (auto reason = refuse_amounts(amounts)) {
    return Refusal{Status::invalid_query, std::move(*reason)};
  }
  for (const auto& [name, cells] : places) {
    for (const Cell cell : cells) {
      if (shape.contains(cell)) continue;
      return Refusal{Status::out_of_bounds,
                     text(cell.x) + "," + text(cell.y) + " in `" + name +
                         "` is outside the grid, whose cells run from 0,0 to " +
                         text(shape.width - 1) + "," + text(shape.height - 1)};
    }
  }
  return std::nullopt;
}

std::optional<std::string> refuse_diagonal(const GridData& grid, int moves, double diagonal) {
  if (!(diagonal >= 1 && diagonal <= 2)) return must_be("diagonal_cost", diagonal, "from 1 to 2");
  if (moves != 8) return "`diagonal_cost` needs 8 `moves`, but there are " + text(moves);
  if (!grid.square_cells()) {
    return "`diagonal_cost` needs square cells; leave it out, and a diagonal has its true length";
  }
  return std::nullopt;
}

/// What keeps the steps from being priced by their kind alone, if anything does.
const char* unevenness(Terrain& terrain) {
  const Profile& profile = terrain.profile();
  if (!profile.charged_alike) return "cells differ in cost";
  if (profile.sloped) return "`walk` prices each slope";
  if (!terrain.grid().square_cells()) return "the cells are not square";
  return terrain.rules().turn_cost > 0 ? "there is a `turn_cost`" : nullptr;
}

std::optional<std::string> refuse_algorithm(Terrain& terrain, const Query& query) {
  const Profile& profile = terrain.profile();
  const Rules& rules = terrain.rules();
  const auto refusal = [&](const char* needs, const char* but) {
    return std::string(name(query.algorithm)) + " is exact only " + needs + ", but " + but +
           "; use astar or auto as the `algorithm`";
  };
  const char* uneven = unevenness(terrain);
  if (query.algorithm == Algorithm::bfs && !profile.equal_steps) {
    return refusal("where every step costs the same",
                   uneven != nullptr ? uneven : "these `moves` differ in length");
  }
  if (query.algorithm != Algorithm::jps) return std::nullopt;
  if (uneven != nullptr) return refusal("on walls alone", uneven);
  if (profile.limited) return refusal("on walls alone", "heights limit the steps");
  if (rules.moves == 16) return refusal("with 4 or 8 `moves`", "there are 16");
  if (!query.blocked.empty())
    return refusal("on the grid's own walls", "the query has `blocked` cells");
  const bool many_starts = query.starts.size() > 1 || query.snap > 0;
  const bool many_goals = query.goals.size() > 1 || query.within || query.closest;
  if (many_starts && many_goals && query.via.empty()) {
    return refusal("with a single start or a single goal", "there may be several of both");
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> refuse_rules(const GridData& grid, const Rules& rules) {
  if (rules.moves != 4 && rules.moves != 8 && rules.moves != 16) {
    return must_be("moves", rules.moves, "4, 8 or 16");
  }
  if (rules.cut_corners > CutCorners::always || rules.charge > Charge::mean ||
      rules.walk > Walk::naismith) {
    return "`cut_corners`, `charge` or `walk` has a value that is not one of its own";
  }
  if (rules.agent_size < 1 || rules.agent_size > kMaxSide) {
    return must_be("agent_size", rules.agent_size, "from 1 to 1000000");
  }
  if (!(rules.z_scale > 0 && rules.z_scale <= kMaxAmount)) {
    return must_be("z_scale", rules.z_scale, "above 0 and at most 1e50");
  }
  for (const double cost : rules.class_costs.empty() ? grid.class_costs : rules.class_costs) {
    if (!(cost >= 0 && (cost <= kMaxAmount || cost == kInfinity))) {
      return std::string("`class_costs` has the ") + (cost < 0 ? "negative cost " : "cost ") +
             text(cost) + ": a cost is from 0 to 1e50, and infinity is a wall";
    }
  }
  if (rules.diagonal_cost) {
    if (auto reason = refuse_diagonal(grid, rules.moves, *rules.diagonal_cost)) return reason;
  }
  return refuse_amounts({{"max_climb", rules.max_climb, true},
                         {"max_drop", rules.max_drop, true},
                         {"max_uphill", rules.max_uphill, true},
                         {"max_downhill", rules.max_downhill, true},
                         {"radius", rules.radius},
                         {"keep_away", rules.keep_away.reach},
                         {"keep_away", rules.keep_away.weight},
                         {"turn_cost", rules.turn_cost}});
}

std::optional<Refusal> refuse_query(Terrain& terrain, const Query& query) {
  if (query.starts.empty()) return Refusal{Status::invalid_query, "there are no `starts`"};
  if (query.goals.empty()) return Refusal{Status::invalid_query, "there are no `goals`"};
  if (query.algorithm == Algorithm::index) {
    return Refusal{Status::invalid_query, "auto is the `algorithm` that uses an index"};
  }
  if (query.algorithm > Algorithm::jps)
    return Refusal{Status::invalid_query, "unknown `algorithm`"};
  if (auto refusal = refuse_parts(terrain.shape(),
                                  {{"max_cost", query.max_cost, true},
                                   {"within", query.within.value_or(0)},
                                   {"snap", query.snap}},
                                  {{"starts", query.starts},
                                   {"goals", query.goals},
                                   {"via", query.via},
                                   {"blocked", query.blocked}})) {
    return refusal;
  }
  const Rules& rules = terrain.rules();
  if (query.smooth && (rules.walk != Walk::distance ||
                       std::min(rules.max_uphill, rules.max_downhill) < kInfinity)) {
    return Refusal{Status::unsupported,
                   "`smooth` cannot price a straight leg by walking time or hold it to a grade; "
                   "set `walk` to distance, and leave out `max_uphill` and `max_downhill`"};
  }
  if (query.algorithm == Algorithm::automatic) return std::nullopt;
  if (auto reason = refuse_algorithm(terrain, query)) {
    return Refusal{Status::unsupported, std::move(*reason)};
  }
  return std::nullopt;
}

std::optional<Refusal> refuse_field(Shape shape, const FieldQuery& query) {
  if (query.places.empty()) return Refusal{Status::invalid_query, "there are no `places`"};
  return refuse_parts(shape, {{"max_cost", query.max_cost, true}},
                      {{"places", query.places}, {"blocked", query.blocked}});
}

std::optional<Refusal> refuse_matrix(Shape shape, const MatrixQuery& query) {
  return refuse_parts(
      shape, {{"max_cost", query.max_cost, true}},
      {{"starts", query.starts}, {"goals", query.goals}, {"blocked", query.blocked}});
}

}  // namespace wayfield::detail
