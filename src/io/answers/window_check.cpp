#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <utility>

#include "io/answers/floors.hpp"
#include "io/text/message.hpp"
#include "lattice/motions.hpp"
#include "lattice/swath.hpp"
#include "wayfield/headings.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/window.hpp"

namespace wayfield {
namespace {

/// Sums that differ by less than this share are equal but for rounding.
constexpr double kRoundingOfSums = 1e-12;
constexpr std::string_view kWiden = " may leave the window. Give a wider `window` to be sure";

/// How many cells lie between this one and the nearest cut edge.
int depth_in_window(Cell cell, const Grid& grid, CutEdges edges) {
  constexpr int kFar = std::numeric_limits<int>::max() / 2;
  cell = io::in_plan(grid, cell);
  return std::min({edges.left ? cell.x : kFar, edges.top ? cell.y : kFar,
                   edges.right ? grid.width() - 1 - cell.x : kFar,
                   edges.bottom ? grid.height() - 1 - cell.y : kFar});
}

/// In cells, from a vehicle's place to the furthest point of its body. It is 0 for other agents.
int reach_of_vehicle(const Rules& rules, const Grid& grid) {
  if (!rules.turn_radius) return 0;
  return int(std::ceil(detail::Outline(rules.footprint, rules.radius, grid.cell_size().x).reach));
}

/// A vehicle's last pose before it leaves is up to one motion from where its body meets the edge.
int depth_of_vehicles_rim(const Rules& rules, const Grid& grid) {
  double longest = 0;
  for (const detail::Motion& motion :
       detail::make_motions(rules.turn_radius.value_or(0) / grid.cell_size().x, false, false)) {
    longest = std::max(longest, motion.length());
  }
  return int(std::ceil(longest)) + reach_of_vehicle(rules, grid) + 1;
}

/// A leg at any angle may pass beside a centre, and begin beside one. It then has two more cells to
/// cross than that centre has, which makes up for it.
int depth_of_rim(const Rules& rules) {
  int reach = rules.moves > 16 ? 3 : rules.moves == 16 ? 2 : 1;
  for (const Leap& leap : rules.leaps) {
    reach = std::max({reach, std::abs(leap.x), std::abs(leap.y)});
  }
  return reach + rules.agent_size - 1;
}

/// A search that failed proves nothing.
bool has_answered(Status status) { return status < Status::out_of_bounds; }

double least_cost_at(std::span<const Cell> cells, const Field& field) {
  if (!has_answered(field.status())) return 0;
  double least = kInfinity;
  for (const Cell cell : cells) least = std::min(least, field.cost(cell));
  return least;
}

/// `least` is what a route that leaves must cost.
bool may_undercut(double least, double cost, double max_cost) {
  if (cost < kInfinity) return least < cost * (1 - kRoundingOfSums);
  return least < kInfinity && least <= max_cost * (1 + kRoundingOfSums);
}

/// The least that a route costs which leaves, from two of `costs_by_rim`.
double by_way_of_rim(double out, double back) { return std::min(out, back) < 0 ? 0 : out + back; }

bool is_set(const std::vector<bool>& flags, std::size_t i) { return i < flags.size() && flags[i]; }

/// The query from each of its stops to the next.
std::vector<Query> legs_between_stops(const Query& query, double max_cost) {
  const std::size_t stops =
      query.via_zones.empty() ? query.via.size() : std::ranges::max(query.via_zones) + 1;
  std::vector<Query> legs(stops + 1, {.max_cost = max_cost * (1 + kRoundingOfSums),
                                      .snap = query.snap,
                                      .blocked = query.blocked,
                                      .step_rule = query.step_rule});
  for (std::size_t i = 0; i < query.via.size(); ++i) {
    const std::size_t stop = query.via_zones.empty() ? i : query.via_zones[i];
    legs[stop].goals.push_back(query.via[i]);
    legs[stop + 1].starts.push_back(query.via[i]);
  }
  legs.front().starts = query.starts;
  legs.front().start_offsets = query.start_offsets;
  legs.back().goals = query.goals;
  legs.back().goal_offsets = query.goal_offsets;
  legs.back().within = query.within;
  legs.back().in_sight = query.in_sight;
  return legs;
}

}  // namespace

bool any_cut(std::span<const Place> places) {
  return std::ranges::any_of(places,
                             [](const Place& place) { return place.cut || place.list_cut; });
}

std::vector<bool> each_cut(std::span<const Place> places) {
  std::vector<bool> cut;
  cut.reserve(places.size());
  for (const Place& place : places) cut.push_back(place.cut);
  return cut;
}

WindowCheck::WindowCheck(const Pathfinder& finder, MapView map)
    : grid_(&map.grid), edges_(map.cut_edges) {
  if (!edges_.any()) return;
  finder_ = finder;
  if (Rules rules = finder.rules(); std::exchange(rules.min_run, 1) > 1) {
    // A route need not be able to stop where it crosses the rim.
    finder_ = Pathfinder::unprepared(*grid_, rules);
    ends_limited_ = true;
  }
  const int depth = finder.rules().turn_radius ? depth_of_vehicles_rim(finder.rules(), *grid_)
                                               : depth_of_rim(finder.rules());
  for (int y = 0; y < grid_->rows(); ++y) {
    for (int x = 0; x < grid_->width(); ++x) {
      if (depth_in_window({x, y}, *grid_, edges_) >= depth) {
        x = std::max(x, grid_->width() - depth - 1);
      } else if (finder.can_stand({x, y})) {
        rim_.push_back({x, y});
      }
    }
  }
}

/// Whether a route might begin or end with some of the agent outside the window.
bool WindowCheck::may_lie_outside(std::span<const Cell> places, double snap,
                                  std::optional<double> within) const {
  return std::ranges::any_of(places, [&](Cell place) {
    if (!within && finder_->can_stand(place)) return false;
    const int body = finder_->rules().agent_size + reach_of_vehicle(finder_->rules(), *grid_);
    const int cells = depth_in_window(place, *grid_, edges_) + 2 - body;
    const auto [width, height] = grid_->cell_size(place.y);
    return cells * std::min(width, height) <= snap + within.value_or(0);
  });
}

double WindowCheck::cost_of(const Query& leg, const Work& work) const {
  if (leg.starts.empty() || leg.goals.empty()) return kInfinity;
  const Route route = Pathfinder(*finder_).route(leg, work);
  return route ? route.cost : has_answered(route.status) ? kInfinity : 0;
}

double WindowCheck::cost_to_leave(const Query& leg, const Work& work) const {
  if (may_lie_outside(leg.starts, leg.snap)) return 0;
  if (rim_.empty()) return kInfinity;
  if (to_rim_ && leg.snap == 0) return least_cost_at(leg.starts, *to_rim_);
  Query out = leg;
  out.goals = rim_;
  out.goal_offsets.clear();
  out.within.reset();
  out.in_sight = false;
  return cost_of(out, work);
}

double WindowCheck::cost_to_return(const Query& leg, const Work& work) const {
  if (may_lie_outside(leg.goals, leg.snap, leg.within)) return 0;
  if (from_rim_ && leg.snap == 0 && !leg.within) return least_cost_at(leg.goals, *from_rim_);
  Query back = leg;
  back.starts = rim_;
  back.start_offsets.clear();
  return cost_of(back, work);
}

bool WindowCheck::cuts_short(const Query& query, const Route& route, const Work& work,
                             CutEnds cut) const {
  if (!finder_ || !has_answered(route.status)) return false;
  if (!query.visit.empty()) return cuts_tour_short(query, route, work, cut);
  const double cost = route.status == Status::found ? route.cost : kInfinity;
  if (edges_.blank_beyond && (cut.starts || cut.goals || cut.via)) return cost > 0;
  std::vector<Query> legs = legs_between_stops(query, std::min(cost, query.max_cost));
  const bool ends_anywhere = query.closest && route.status != Status::found;
  // The least cost of the legs so far: of any route, and of one that has left the window.
  double any = 0;
  double left = kInfinity;
  for (Query& leg : legs) {
    const double inside = legs.size() == 1 ? cost : cost_of(leg, work);
    const bool starts_cut = &leg == &legs.front() ? cut.starts : cut.via;
    const bool goals_cut = &leg == &legs.back() ? cut.goals : cut.via;
    double outside = starts_cut ? 0 : cost_to_leave(leg, work);
    const bool is_open_ended = ends_anywhere && &leg == &legs.back();
    if (outside < kInfinity && !is_open_ended && !goals_cut) {
      leg.max_cost = std::max(leg.max_cost - outside, 0.0);
      outside += cost_to_return(leg, work);
    }
    left = std::min(left + (is_open_ended ? 0 : std::min(inside, outside)), any + outside);
    any += std::min(inside, outside);
  }
  return may_undercut(left, cost, query.max_cost);
}

/// Outside, one short cut may change the whole order. So a tour stands only if no route between its
/// ends can leave at its cost, or if no leg between any two of its places can gain by leaving.
bool WindowCheck::cuts_tour_short(const Query& query, const Route& route, const Work& work,
                                  CutEnds cut) const {
  if (cut.via) return true;
  Query leg = query;
  leg.visit.clear();
  if (std::exchange(leg.round_trip, false)) {
    leg.goals = leg.starts;
    leg.goal_offsets = leg.start_offsets;
    if (leg.snap > 0) leg.within = leg.snap;
    cut.goals = cut.starts;
  }
  const bool has_end = !leg.goals.empty();
  if (!has_end) leg.goals = query.visit;
  if (!cuts_short(leg, route, work, cut)) return false;

  // A leg that is no cheaper may still arrive in a better heading, or at a better cell of a range.
  if (query.within) return true;
  if (!turn_rule_in(finder_->rules(), query).empty() || finder_->rules().turn_radius) return true;
  Pathfinder finder = *finder_;
  const auto may_gain = [&](const Query& one, CutEnds ends) {
    const Route inside = finder.route(one, work);
    return !has_answered(inside.status) || cuts_short(one, inside, work, ends);
  };
  for (const Cell place : query.visit) {
    leg.via = {place};
    const std::vector<Query> ends = legs_between_stops(leg, query.max_cost);
    if (may_gain(ends[0], {.starts = cut.starts})) return true;
    if (has_end && may_gain(ends[1], {.goals = cut.goals})) return true;
  }
  const MatrixQuery legs{query.visit, query.visit, query.max_cost, query.blocked, query.step_rule};
  const std::vector<bool> doubtful =
      WindowCheck(*this).cuts_short(legs, finder.matrix(legs, work), work);
  return doubtful.empty() || std::ranges::count(doubtful, true) > 0;
}

void WindowCheck::prepare(const Query& like, const Work& work) {
  if (rim_.empty()) return;
  const FieldQuery query{.places = rim_,
                         .max_cost = like.max_cost,
                         .blocked = like.blocked,
                         .directions = false,
                         .step_rule = like.step_rule};
  to_rim_ = finder_->field_to(query, work);
  from_rim_ = finder_->field_from(query, work);
}

std::vector<double> WindowCheck::costs_by_rim(std::span<const Cell> cells,
                                              std::span<const std::uint32_t> zones,
                                              const std::vector<bool>& cut, bool outward) const {
  std::vector<double> costs(zones.empty() ? cells.size() : std::ranges::max(zones) + 1, kInfinity);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Query leg{.starts = {cells[i]}, .goals = {cells[i]}};
    double& least = costs[zones.empty() ? i : zones[i]];
    least = std::min(least, outward ? cost_to_leave(leg, {}) : cost_to_return(leg, {}));
  }
  for (std::size_t i = 0; i < costs.size(); ++i) {
    // A blank edge is no part of the rim, so the way from there to the other place is not known.
    if (is_set(cut, i)) costs[i] = edges_.blank_beyond ? -kInfinity : 0;
  }
  return costs;
}

std::vector<bool> WindowCheck::cuts_short(const MatrixQuery& query, const Matrix& matrix,
                                          const Work& work, const std::vector<bool>& starts_cut,
                                          const std::vector<bool>& goals_cut) {
  if (!finder_ || !matrix) return {};
  std::vector<bool> doubtful(matrix.costs.size());
  prepare({.max_cost = query.max_cost, .blocked = query.blocked, .step_rule = query.step_rule},
          work);
  const std::vector<double> out = costs_by_rim(query.starts, query.start_zones, starts_cut, true);
  const std::vector<double> back = costs_by_rim(query.goals, query.goal_zones, goals_cut, false);
  for (std::size_t i = 0; i < doubtful.size(); ++i) {
    doubtful[i] = may_undercut(by_way_of_rim(out[i / matrix.columns], back[i % matrix.columns]),
                               matrix.costs[i], query.max_cost);
  }
  return doubtful;
}

std::string WindowCheck::check(const Query& query, Corridor& corridor, const Work& work,
                               CutEnds cut) const {
  if (!finder_ || !has_answered(corridor.status)) return "";
  corridor.route.cut_short = cuts_short(query, corridor.route, work, cut);
  if (corridor.route.cut_short || !corridor) return cut_short_warning(corridor.route);
  Query within_slack = query;
  within_slack.max_cost = corridor.limit;
  const bool leaves = cuts_short(within_slack, Route{Status::unreachable}, work, cut);
  return leaves ? io::concat("the corridor", kWiden) : "";
}

std::string WindowCheck::check(const NetworkQuery& query, Network& network, const Work& work,
                               const std::vector<bool>& cut) {
  if (!finder_ || !network || network.trees.size() < 2) return "";
  prepare({.blocked = query.blocked, .step_rule = query.step_rule}, work);
  const std::vector<double> out = costs_by_rim(query.places, query.zones, cut, true);
  const std::vector<double> back = costs_by_rim(query.places, query.zones, cut, false);
  // Another pair changes the tree only if its mean is below the dearest, and so if each of its ways
  // is below twice that.
  double dearest = network.routes.size() + 1 < network.trees.size() ? query.max_cost : 0;
  for (auto& [from, to, route, back_cost] : network.routes) {
    route.cut_short = may_undercut(by_way_of_rim(out[from], back[to]), route.cost, kInfinity);
    dearest = std::max(dearest, (route.cost + back_cost) / 2);
  }
  const double limit = query.slack ? query.slack->limit(2 * dearest) : 2 * dearest;
  const double least = by_way_of_rim(std::ranges::min(out), std::ranges::min(back));
  return least < kInfinity && !(least > limit) ? io::concat("a better network", kWiden) : "";
}

double WindowCheck::cut_short_above(const FieldQuery& query, const Field& field, bool cut) const {
  if (!finder_ || !field) return kInfinity;
  // Cells out of sight have lost their costs, and a route may pass a cell for less than it can end.
  const bool hides_costs =
      query.in_sight || ends_limited_ || query.start_heading || query.goal_heading;
  const bool is_unknown = cut || (hides_costs && !rim_.empty()) || may_lie_outside(query.places, 0);
  const double least = is_unknown ? field.min_cost() : least_cost_at(rim_, field);
  return least < query.max_cost ? least : kInfinity;
}

std::string cut_short_warning(const Route& route) {
  if (!route.cut_short) return "";
  return io::concat(route.status == Status::found ? "a cheaper route" : "a route", kWiden);
}

std::string cut_short_warning(std::size_t cut_short, std::size_t routes) {
  if (cut_short == 0) return "";
  return io::concat("for ", cut_short, " of ", io::count_of(routes, "pair"), ", a better route",
                    kWiden);
}

std::string cut_short_warning(double cut_short_above, MapView map) {
  if (cut_short_above == kInfinity) return "";
  return io::concat("where the cost is above ", io::amount_text(cut_short_above, cost_unit(map)),
                    ", a better route", kWiden);
}

}  // namespace wayfield
