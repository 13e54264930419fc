// A route by way of places in any order. The legs between them give an order and a bound, and a
// journey by `via` then gives the path and its true cost. It is exact if that meets the bound.

#include "finder/tours/visits.hpp"

#include <algorithm>
#include <chrono>
#include <ranges>
#include <tuple>
#include <utility>

#include "base/parallel.hpp"
#include "finder/ends.hpp"
#include "finder/tours/visit_legs.hpp"
#include "finder/tours/visit_ranges.hpp"

namespace wayfield::detail {
namespace {

PlaceCells cells_or_spots(const Places& cells, std::span<const Spot> spots) {
  if (spots.empty()) return {{cells.cells().begin(), cells.cells().end()}};
  PlaceCells places;
  for (const Spot spot : spots) {
    places.cells.push_back(spot.cell);
    places.offsets.push_back(spot.offset);
  }
  return places;
}

/// A leg alone must cost no more than it does in a tour, which a least run would break. And legs
/// must join up, which they need not where some turn is forbidden. Null if neither is so.
std::unique_ptr<Finder> with_every_turn_allowed(const std::shared_ptr<Model>& model) {
  Rules rules = model->given_rules();
  rules.max_turn = 180;
  rules.min_run = 1;
  rules.max_run.reset();
  if (rules == model->given_rules()) return nullptr;
  const std::shared_ptr<const GridData> grid(model, &model->grid());
  return std::make_unique<Finder>(std::make_shared<Model>(grid, rules));
}

/// One query. A place is a cell, however often `visit` has it. Until the end, each route has a
/// `lower_bound`, which is infinite if it is proven that there is none.
class Visiting {
 public:
  Visiting(Finder& finder, const Query& query, Wanted wanted)
      : finder_(finder),
        query_(query),
        wanted_(wanted),
        relaxed_(with_every_turn_allowed(finder.space.model)),
        has_states_(has_states(finder.model(), query)),
        drives_(finder.model().profile().has(kVehicle)) {
    for (std::size_t i = 0; i < query.visit.size(); ++i) {
      const auto place = std::size_t(std::ranges::find(places_, query.visit[i]) - places_.begin());
      if (place == places_.size()) places_.push_back(query.visit[i]);
      positions_.resize(places_.size());
      positions_[place].push_back(i);
    }
  }

  [[nodiscard]] Route run(const Work& work) {
    Workspace& space = finder_.space;
    space.assign(query_);
    find_starts(space, query_, space.goals);
    std::vector<Cell> storage;
    find_goals(space, aims_of(finder_.model(), query_, storage), query_);
    const TourEnds ends{cells_or_spots(space.starts, space.start_spots),
                        cells_or_spots(space.goals, space.goal_spots)};
    if (ends.starts.cells.empty()) return {Status::start_blocked};
    if (ends.goals.cells.empty() && !query_.goals.empty()) return {Status::goal_blocked};
    for (const Cell place : places_) {
      ranges_.push_back(query_.within ? range_of(space, query_, place) : Vicinity{place});
    }

    VisitLegs legs(relaxed_ ? *relaxed_ : finder_, query_, places_);
    Route route =
        query_.round_trip ? best_round_trip(legs, ends.starts, work) : between(legs, ends, work);
    if (!is_an_answer(route.status)) return {.status = route.status, .exact = false};
    const bool limited = query_.max_cost < kInfinity;
    double bound = route.lower_bound.value_or(0);
    // At any angle off walls the legs are not proven, but only a disc or a limit can hide one.
    if (!legs.exact() && (bound < kInfinity || limited || finder_.model().rules().radius > 0)) {
      bound = 0;
    }
    route.exact =
        route ? route.cost <= past_rounding(bound) : bound == kInfinity || bound > query_.max_cost;
    route.lower_bound = route ? std::optional(route.exact ? route.cost : bound) : std::nullopt;
    if (!route) route.status = limited ? Status::beyond_max_cost : Status::unreachable;
    return route;
  }

 private:
  [[nodiscard]] Route best_round_trip(VisitLegs& legs, const PlaceCells& starts, const Work& work) {
    const auto count = double(starts.cells.size());
    const auto rank = [](const Route& route) {
      return std::tuple(route.cost, is_an_answer(route.status), route.unreached.size());
    };
    Route best;
    double bound = kInfinity;
    for (std::size_t i = 0; i < starts.cells.size(); ++i) {
      PlaceCells home{{starts.cells[i]}};
      if (!starts.offsets.empty()) home.offsets = {starts.offsets[i]};
      Route route =
          between(legs, {home, home}, part_of(work, double(i) / count, double(i + 1) / count));
      if (!is_an_answer(route.status) && route.status != Status::unsupported) return route;
      bound = std::min(bound, route.lower_bound.value_or(0));
      if (i == 0 || rank(route) < rank(best)) best = std::move(route);
    }
    best.lower_bound = bound;
    return best;
  }

  [[nodiscard]] Route between(VisitLegs& legs, const TourEnds& ends, const Work& work) {
    if (query_.within) return between_ranges(ends, work);
    const TourCosts& costs = legs.costs();
    Status status = legs.measure_ends(ends, part_of(work, 0, 0.05));
    if (status != Status::found) return {status};
    Route none = out_of_reach(costs);
    if (none.lower_bound) return none;

    status = legs.measure_places(part_of(work, 0.05, 0.4));
    if (status != Status::found) return {status};
    const Tour first = first_tour(costs);
    none = without([&](Stop place) { return std::ranges::find(first, place) == first.end(); });
    // A vehicle's legs need not join up, so that there is no chain proves nothing.
    if (none.lower_bound && !drives_) return none;

    Route route = in_best_order(legs, {}, first, ends, part_of(work, 0.4, 0.7));
    if (!route.lower_bound) return route;
    if (has_states_ && are_few() && may_do_better(route)) {
      improve_by_states(route, costs, ends, part_of(work, 0.7, 1));
    }
    if (!route && is_an_answer(route.status) && (relaxed_ || drives_ || query_.goal_heading)) {
      none = out_of_reach_by_turns(ends, part_of(work, 1, 1));
      if (none.lower_bound || !is_an_answer(none.status)) return none;
      if (relaxed_ && !drives_) keep_dead_ends_last(route, legs, ends, part_of(work, 1, 1));
    }
    // That one order fails proves nothing about the others.
    if (route.status == Status::unreachable && route.lower_bound < kInfinity) {
      route.status = Status::unsupported;
    }
    return route;
  }

  [[nodiscard]] Route between_ranges(const TourEnds& ends, const Work& work) {
    Query plain = by_via(ends);
    plain.goals = ends.goals.cells;
    plain.goal_offsets = ends.goals.offsets;
    plain.within.reset();
    plain.in_sight = false;
    Route route = visit_ranges(finder_, relaxed_ ? *relaxed_ : finder_, plain, ends, ranges_, work);
    const auto is_missed = [&](Stop place) {
      return std::ranges::binary_search(route.unreached, place - 1);
    };
    route.unreached = without(is_missed).unreached;
    Tour order;
    for (const std::size_t place : route.order) order.push_back(Stop(place + 1));
    note_order(std::move(order), route);
    return route;
  }

  [[nodiscard]] bool are_few() const { return places_.size() <= kMostExactVisits; }
  [[nodiscard]] bool may_do_better(const Route& route) const {
    const double bound = route.lower_bound.value_or(0);
    return route.cost > past_rounding(bound) && bound <= inclusive(query_.max_cost);
  }

  /// The order takes no account of turns at the places. There is no bound if the work stopped.
  [[nodiscard]] Route in_best_order(VisitLegs& legs, const BarredLegs& barred, const Tour& first,
                                    const TourEnds& ends, const Work& work) {
    const Work ordering = part_of(work, 0, 0.8);
    const Toured toured = are_few() ? cheapest_tour(barring(barred, legs.costs()), ordering)
                                    : good_tour(legs, barred, first, ordering);
    Route route = toured.status == Status::found ? follow(toured.tour, ends, part_of(work, 0.8, 1))
                                                 : Route{toured.status};
    if (is_an_answer(route.status)) route.lower_bound = toured.bound;
    return route;
  }

  /// Only the legs that might be in a tour as cheap as this route are measured in each state.
  void improve_by_states(Route& route, const TourCosts& least, const TourEnds& ends,
                         const Work& work) {
    if (drives_ && places_.size() == 1) {
      route.lower_bound = route.cost;  // There is no other order.
      return;
    }
    double bound = route.lower_bound.value_or(0);
    if (drives_) try_likely_orders(route, least, ends, part_of(work, 0, 0.1));
    if (!is_an_answer(route.status)) return;
    const std::optional<TourCosts> dearest = dearest_beside(route, least, part_of(work, 0.1, 0.1));
    const Toured best = dearest ? cheapest_tour_by_states(finder_, query_, {places_}, ends,
                                                          *dearest, part_of(work, 0.1, 0.9))
                                : Toured{Status::cancelled};
    bound = std::max(bound, best.bound);
    if (best.status == Status::found) {
      route = follow(best.tour, ends, part_of(work, 0.9, 1));
      if (route.cost <= bound * slack_of(finder_.model())) bound = route.cost;
    } else if (!is_an_answer(best.status) && best.status != Status::unsupported) {
      route = {best.status};
    }
    route.lower_bound = bound;
  }

  [[nodiscard]] std::optional<TourCosts> dearest_beside(const Route& route, const TourCosts& least,
                                                        const Work& work) const {
    const double limit = past_rounding(std::min(route.cost, query_.max_cost));
    return dearest_legs(least, limit * slack_of(finder_.model()), work);
  }

  /// Tries an order that heeds a vehicle's headings, and both orders backward. A cheaper route
  /// shortens the proof, and is the answer if that is still too long.
  void try_likely_orders(Route& route, const TourCosts& least, const TourEnds& ends,
                         const Work& work) {
    const std::optional<TourCosts> dearest = dearest_beside(route, least, part_of(work, 0, 0));
    const Toured likely =
        dearest ? likely_tour_by_headings(finder_, query_, places_, ends, *dearest, work)
                : Toured{Status::cancelled};
    if (!is_an_answer(likely.status) && likely.status != Status::unsupported) {
      route = {likely.status};
      return;
    }
    std::vector<Tour> tried{followed_};
    for (Tour tour : {likely.tour, followed_}) {
      for (int side = 0; side < 2 && !tour.empty(); ++side, std::ranges::reverse(tour)) {
        if (least.of(tour) >= route.cost || std::ranges::count(tried, tour) > 0) continue;
        Route other = follow(tried.emplace_back(tour), ends, part_of(work, 1, 1));
        const bool stopped = !is_an_answer(other.status);
        if (stopped || other.cost < route.cost) route = std::move(other);
        if (stopped) return;
      }
    }
  }

  /// After an order has failed. Two places are proof that there is no route, if neither can be
  /// passed after the other.
  void keep_dead_ends_last(Route& route, VisitLegs& legs, const TourEnds& ends, const Work& work) {
    BarredLegs barred;
    const Status status = find_dead_ends(finder_.space, query_, places_, ends, barred, work);
    if (status != Status::found) route = {status};
    if (status != Status::found || barred.empty()) return;
    const TourCosts costs = barring(barred, legs.costs());
    const Tour first = first_tour(costs);
    Route none = without([&](Stop place) {
      return std::ranges::find(first, place) == first.end() &&
             std::ranges::any_of(std::views::iota(Stop{1}, costs.stops()), [&](Stop other) {
               return std::min(costs(place, other), costs(other, place)) == kInfinity;
             });
    });
    if (none.lower_bound) {
      route = std::move(none);
    } else if (may_do_better(route) && route.lower_bound < kInfinity &&
               first.size() > costs.stops() && costs.of(first) < kInfinity) {
      route = in_best_order(legs, barred, first, ends, work);
    }
  }

  /// No route, for want of some places. It has no `lower_bound` if there are none.
  [[nodiscard]] Route without(const auto& is_missed) const {
    Route none;
    for (Stop place = 1; place <= places_.size(); ++place) {
      if (is_missed(place)) std::ranges::copy(positions_[place - 1], back_inserter(none.unreached));
    }
    std::ranges::sort(none.unreached);
    if (!none.unreached.empty()) none.lower_bound = kInfinity;
    return none;
  }

  /// The places that no route from a start to a goal can pass.
  [[nodiscard]] Route out_of_reach(const TourCosts& costs) const {
    Route none = without([&](Stop place) {
      const double cost = costs(0, place) + costs(place, 0);
      return cost == kInfinity || cost > past_rounding(query_.max_cost);
    });
    // Where not even one place leads to a goal, the goal is at fault.
    if (none.unreached.size() == query_.visit.size() && query_.max_cost == kInfinity &&
        !query_.round_trip) {
      none.unreached = without([&](Stop place) { return costs(0, place) == kInfinity; }).unreached;
    }
    return none;
  }

  /// The same under all the rules on turns, by a route for each.
  [[nodiscard]] Route out_of_reach_by_turns(const TourEnds& ends, const Work& work) {
    Query one = by_via(ends);
    if (ends.goals.cells.empty()) one.goals = places_;
    one.algorithm = Algorithm::automatic;
    one.smooth = false;
    Status status = Status::found;
    const Route none = without([&](Stop place) {
      one.via = {places_[place - 1]};
      if (is_an_answer(status)) status = finder_.route(one, work, Wanted::cost).status;
      return status != Status::found;
    });
    return is_an_answer(status) ? none : Route{status};
  }

  [[nodiscard]] Query by_via(const TourEnds& ends) const {
    Query plain = query_;
    plain.visit.clear();
    if (std::exchange(plain.round_trip, false)) {
      plain.starts = plain.goals = ends.starts.cells;
      plain.start_offsets = plain.goal_offsets = ends.starts.offsets;
    }
    return plain;
  }

  [[nodiscard]] Route follow(const Tour& tour, const TourEnds& ends, const Work& work) {
    followed_ = tour;
    Query plain = by_via(ends);
    Tour order(tour.begin() + 1, tour.end() - 1);
    for (const Stop place : order) plain.via.push_back(places_[place - 1]);
    if (plain.goals.empty()) {
      plain.goals = {plain.via.back()};
      plain.via.pop_back();
    }
    Route route = finder_.route(plain, work, wanted_);
    if (route) note_order(std::move(order), route);
    return route;
  }

  /// A path may pass a place on its way to an earlier one. A straight leg may miss it, though.
  void note_order(Tour order, Route& route) const {
    if (route.points.empty() && route.waypoints.empty()) {
      sort_by_first_passing(finder_.model().shape(), route.path, ranges_, order);
    }
    route.order.clear();
    for (const Stop place : order)
      std::ranges::copy(positions_[place - 1], back_inserter(route.order));
  }

  Finder& finder_;
  const Query& query_;
  Wanted wanted_;
  std::unique_ptr<Finder> relaxed_;
  bool has_states_;  ///< The way on from a place depends on how it was reached.
  bool drives_;
  Tour followed_;  ///< The latest.
  std::vector<Cell> places_;
  std::vector<Vicinity> ranges_;
  std::vector<std::vector<std::size_t>> positions_;  ///< Of each place, in `visit`.
};

}  // namespace

Route route_visiting(Finder& finder, const Query& query, const Work& work, Wanted wanted) {
  if (const auto refusal = refuse_query(finder.model(), query)) return {refusal->status};
  const auto began = std::chrono::steady_clock::now();
  Route route{Status::out_of_memory};
  std::ignore = within_memory([&] { route = Visiting(finder, query, wanted).run(work); });
  route.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  return route;
}

}  // namespace wayfield::detail
