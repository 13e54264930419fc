#include "finder/refusals.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "base/fail.hpp"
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
                   value > most ? "at most 1e50"
                   : least == 0 ? "0 or more"
                                : "above 0");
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
  } else if constexpr (std::is_same_v<T, std::optional<double>>) {
    return refuse_amounts({amount(rule.value_or(info.least))});
  } else if constexpr (std::is_same_v<T, KeepAway>) {
    return refuse_amounts({amount(rule.reach), amount(rule.weight)});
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

std::optional<std::string> refuse_diagonal(const GridData& grid, int moves) {
  if (moves != 8) return "`diagonal_cost` needs 8 `moves`, but there are " + text(moves);
  if (!grid.square_cells()) {
    return "`diagonal_cost` needs square cells; leave it out, and a diagonal has its true length";
  }
  return std::nullopt;
}

/// What keeps bfs or jps from being exact, and which of them it stops.
struct Hindrance {
  Feature feature;
  bool stops_bfs;
  bool stops_jps;
  const char* text;
};
constexpr Hindrance kHindrances[] = {
    {kCosts, true, true, "cells differ in cost"},
    {kSlopes, true, true, "`walk` prices each slope"},
    {kOblongCells, true, true, "the cells are not square"},
    {kTurns, true, true, "there is a `turn_cost`"},
    {kOtherRule, true, true, "a rule prices each step"},
    {kMixedLengths, true, false, "these `moves` differ in length"},
    {kHeightLimits, false, true, "heights limit the steps"},
    {kKnights, false, true, "there are 16 `moves`"},
    {kBlockedCells, false, true, "the query has `blocked` cells"},
};

std::optional<std::string> refuse_algorithm(Model& model, const Query& query) {
  const auto refusal = [&](const char* needs, const char* but) {
    return std::string(name(query.algorithm)) + " is exact only " + needs + ", but " + but +
           "; use astar or auto as the `algorithm`";
  };
  const bool jps = query.algorithm == Algorithm::jps;
  if (!jps && query.algorithm != Algorithm::bfs) return std::nullopt;
  const Features features = model.profile().features | (query.blocked.empty() ? 0U : kBlockedCells);
  for (const auto& [feature, stops_bfs, stops_jps, text] : kHindrances) {
    if ((features & feature) == 0 || !(jps ? stops_jps : stops_bfs)) continue;
    return refusal(jps ? "on walls alone" : "where every step costs the same", text);
  }
  const bool many_starts = query.starts.size() > 1 || query.snap > 0;
  const bool many_goals = query.goals.size() > 1 || query.within || query.closest;
  if (jps && many_starts && many_goals && query.via.empty()) {
    return refusal("with a single start or a single goal", "there may be several of both");
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> refuse_rules(const GridData& grid, const Rules& rules) {
  if (rules.moves != 4 && rules.moves != 8 && rules.moves != 16) {
    return must_be("moves", rules.moves, "4, 8 or 16");
  }
  std::optional<std::string> reason;
  for_each_rule(rules, [&](const RuleInfo& info, const auto& rule) {
    if (!reason) reason = refuse_rule(info, rule);
  });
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
  if (query.goals.empty()) return Refusal{Status::invalid_query, "there are no `goals`"};
  if (query.algorithm == Algorithm::index) {
    return Refusal{Status::invalid_query, "auto is the `algorithm` that uses an index"};
  }
  if (query.algorithm > Algorithm::jps)
    return Refusal{Status::invalid_query, "unknown `algorithm`"};
  if (auto refusal = refuse_parts(model.shape(),
                                  {{"max_cost", query.max_cost, kInfinity},
                                   {"within", query.within.value_or(0)},
                                   {"snap", query.snap}},
                                  {{"starts", query.starts},
                                   {"goals", query.goals},
                                   {"via", query.via},
                                   {"blocked", query.blocked}})) {
    return refusal;
  }
  const Rules& rules = model.rules();
  if (query.smooth && (rules.walk != Walk::distance ||
                       std::min(rules.max_uphill, rules.max_downhill) < kInfinity)) {
    return Refusal{Status::unsupported,
                   "`smooth` cannot price a straight leg by walking time or hold it to a grade; "
                   "set `walk` to distance, and leave out `max_uphill` and `max_downhill`"};
  }
  if (auto reason = refuse_algorithm(model, query)) {
    return Refusal{Status::unsupported, std::move(*reason)};
  }
  return std::nullopt;
}

std::optional<Refusal> refuse_field(Shape shape, const FieldQuery& query) {
  if (query.places.empty()) return Refusal{Status::invalid_query, "there are no `places`"};
  return refuse_parts(shape, {{"max_cost", query.max_cost, kInfinity}},
                      {{"places", query.places}, {"blocked", query.blocked}});
}

std::optional<Refusal> refuse_matrix(Shape shape, const MatrixQuery& query) {
  return refuse_parts(
      shape, {{"max_cost", query.max_cost, kInfinity}},
      {{"starts", query.starts}, {"goals", query.goals}, {"blocked", query.blocked}});
}

}  // namespace wayfield::detail
