// What the rules about turns and runs refuse, and what headings do. A vehicle has its own refusals.

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/sort.hpp"
#include "finder/refusals.hpp"
#include "model/turn_states.hpp"

namespace wayfield::detail {
namespace {

/// A state takes 12 bytes, though only where a search goes.
constexpr double kMostStates = 500e6;
constexpr unsigned kMostCountedRun = 65000;

std::string headings_of(const MoveTable& moves) {
  std::vector<double> all(moves.headings);
  for (Heading heading = 0; heading < moves.headings; ++heading) {
    all[heading] = std::round(moves.degrees(heading) * 100) / 100;
  }
  sort_by(all);
  std::string list = text(all[0]);
  for (std::size_t i = 1; i < all.size(); ++i) {
    list += (i + 1 == all.size() ? " or " : ", ") + text(all[i]);
  }
  return list;
}

Heading headings_under(const GridData& grid, Rules rules) {
  const VoxelMoves flight(grid, rules);
  rules.moves = moves_on_floor(grid, rules);
  return MoveTable(grid, rules, flight.moves).headings;
}

}  // namespace

std::optional<std::string> refuse_runs(const GridData& grid, const Rules& rules) {
  if (rules.max_run && *rules.max_run < rules.min_run) {
    return "`min_run` is " + text(rules.min_run) +
           ", but must be no more than `max_run`, which is " + text(*rules.max_run);
  }
  const RunLimits limits(grid, rules);
  if (limits.values() == 1 || rules.turn_radius) return std::nullopt;
  const double for_each_step = double(grid.shape.cells()) * headings_under(grid, rules);
  const double longest =
      std::min<double>(std::floor(kMostStates / for_each_step) - 1, kMostCountedRun);
  if (limits.values() - 1 <= longest) return std::nullopt;
  return std::string(limits.most != 0 ? "`max_run`" : "`min_run`") +
         " needs a state for each cell, heading and step of a run, which is too many for the "
         "memory; " +
         (longest >= 2 ? "give at most " + text(longest) + ", or " : "") +
         "use a smaller map or fewer `moves`";
}

std::optional<Refusal> refuse_headings(Model& model, std::optional<double> start,
                                       std::optional<double> goal) {
  if (auto refusal = refuse_in_volume(model, start, goal)) return refusal;
  for (const auto& [name, degrees] :
       {std::pair{"`start_heading`", start}, std::pair{"`goal_heading`", goal}}) {
    if (!degrees) continue;
    const std::string given = std::string(name) + " is " + text(*degrees);
    if (!std::isfinite(*degrees)) {
      return Refusal{Status::invalid_query, given + ", but must be a finite number of degrees"};
    }
    if (model.profile().has(kVehicle)) continue;
    if (model.any_angle()) {
      return Refusal{Status::unsupported,
                     std::string("`moves` is any, which goes by straight legs, but ") + name +
                         " is that of a step; leave it out, or give a `turn_radius`"};
    }
    if (model.moves().heading_at(*degrees)) continue;
    return Refusal{Status::invalid_query,
                   given + ", but must be the direction of a move: " + headings_of(model.moves())};
  }
  return std::nullopt;
}

std::optional<Refusal> refuse_turns(Model& model, const Query& query) {
  if (auto bad = refuse_headings(model, query.start_heading, query.goal_heading)) return bad;
  const Rules& rules = model.rules();
  const std::string_view rule = turn_rule_in(rules, query);
  if (rule.empty() || model.profile().has(kVehicle)) return std::nullopt;
  if (!query.via_zones.empty()) {
    return Refusal{Status::unsupported, "a `via` of several cells cannot go with " + quoted(rule) +
                                            "; give one of its cells"};
  }
  // A corridor's cell may be one more stop.
  const std::size_t legs = query.via.size() + query.visit.size() + 2;
  if (RunLimits(model.grid(), rules, legs).most > RunLimits(model.grid(), rules).most) {
    return Refusal{Status::unsupported,
                   "a run past so many `via` places may go round the map more often than can be "
                   "counted; leave out `max_run`, or give a lower one"};
  }
  if (!query.smooth) return std::nullopt;
  const std::string_view limit = turn_rule_in(
      Rules{.max_turn = rules.max_turn, .min_run = rules.min_run, .max_run = rules.max_run}, query);
  if (limit.empty()) return std::nullopt;
  return Refusal{Status::unsupported, "`smooth` cannot hold straight legs to " + quoted(limit) +
                                          "; leave out one of the two"};
}

}  // namespace wayfield::detail
