#include "finder/tours/visit_legs.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/parallel.hpp"
#include "model/symmetry.hpp"

namespace wayfield::detail {

MatrixQuery legs_between(const PlaceCells& starts, const PlaceCells& goals) {
  MatrixQuery legs{starts.cells, goals.cells};
  legs.start_offsets = starts.offsets;
  legs.goal_offsets = goals.offsets;
  legs.start_zones = starts.zones;
  legs.goal_zones = goals.zones;
  return legs;
}

MatrixQuery TourEnds::out_to(const PlaceCells& stops, const Query& query) const {
  MatrixQuery out = legs_between(starts, stops);
  out.start_zones.assign(out.starts.size(), 0);
  out.start_heading = query.start_heading;
  out.max_cost = query.max_cost;
  return out;
}

MatrixQuery TourEnds::back_from(const PlaceCells& stops, const Query& query) const {
  MatrixQuery back = legs_between(stops, goals);
  back.goal_zones.assign(back.goals.size(), 0);
  back.goal_heading = query.goal_heading;
  back.max_cost = query.max_cost;
  return back;
}

VisitLegs::VisitLegs(Finder& finder, const Query& query, std::span<const Cell> places)
    : finder_(finder),
      query_(query),
      places_(places),
      costs_(Stop(places.size() + 1), 0),
      known_(std::size_t{costs_.stops()} * costs_.stops()),
      radius_(costs_.stops()),
      dearest_turn_(finder.model().turns().dearest),
      symmetric_(is_symmetric(finder.model(), features_with(finder.model(), !query.blocked.empty(),
                                                            &query.step_rule))) {
  for (Stop place = 1; place < costs_.stops(); ++place) learn(place, place, 0);
}

Matrix VisitLegs::matrix(Finder& finder, MatrixQuery query, const Work& work) {
  query.blocked = query_.blocked;
  query.step_rule = borrowed(query_.step_rule);
  Matrix found = finder.matrix(query, work);
  if (!found.exact) exact_ = false;
  return found;
}

void VisitLegs::learn(Stop from, Stop to, double cost) {
  costs_(from, to) = cost;
  known_[std::size_t{from} * costs_.stops() + to] = 1;
}

void VisitLegs::raise(Stop from, Stop to, double least) {
  if (least <= costs_(from, to) || knows(from, to)) return;
  costs_(from, to) = least;
  if (symmetric_) raise(to, from, least);
}

Status VisitLegs::measure_ends(const TourEnds& ends, const Work& work) {
  const PlaceCells stops{{places_.begin(), places_.end()}};
  const Matrix first = matrix(finder_, ends.out_to(stops, query_), part_of(work, 0, 0.5));
  if (!first) return first.status;
  const Matrix last = matrix(finder_, ends.back_from(stops, query_), part_of(work, 0.5, 1));
  if (!last) return last.status;
  for (Stop place = 1; place < costs_.stops(); ++place) {
    costs_(0, place) = first.costs[place - 1];
    costs_(place, 0) = last.costs.empty() ? 0 : last.costs[place - 1];
  }
  return Status::found;
}

Status VisitLegs::measure_places(const Work& work) {
  if (std::exchange(measured_, true)) return Status::found;
  // On a small map, longer legs cost next to nothing to find, and they sharpen the bound.
  std::size_t nearest = std::max<std::size_t>(10, (1 << 20) / finder_.model().shape().cells());
  if (places_.size() <= std::max(nearest, 2 * kMostExactVisits)) {
    nearest = places_.size();
  } else {
    const Status status = measure_landmarks(part_of(work, 0, 0.3));
    if (status != Status::found && status != Status::unreachable) return status;
    // Only whole searches can tell which legs have no route.
    if (status == Status::unreachable) nearest = places_.size();
  }
  std::vector<Wish> wishes;
  wishes.reserve(places_.size());
  for (Stop place = 1; place < costs_.stops(); ++place) wishes.push_back({place, nearest});
  return grant(wishes, part_of(work, 0.3, 1));
}

/// Finds all the legs from a few places that are far apart, which bound the others. It gives
/// `unreachable` if some place does not reach every other.
Status VisitLegs::measure_landmarks(const Work& work) {
  constexpr int kLandmarks = 12;
  std::vector<double> apart(places_.size(), kInfinity);
  for (int i = 0; i < kLandmarks; ++i) {
    const auto mark = Stop(std::ranges::max_element(apart) - apart.begin() + 1);
    const Wish all{mark, places_.size()};
    const Work here = part_of(work, double(i) / kLandmarks, double(i) / kLandmarks);
    Status status = grant({&all, 1}, here);
    // At any angle, a column of a matrix may take a search for each row.
    if (status == Status::found && !symmetric_ && (i == 0 || !finder_.model().any_angle())) {
      status = measure_legs_to(mark, here);
    }
    if (status != Status::found) return status;
    for (Stop to = 1; to < costs_.stops(); ++to) {
      if (costs_(mark, to) + costs_(to, mark) == kInfinity) return Status::unreachable;
      apart[to - 1] = std::min(apart[to - 1], costs_(mark, to));
    }
  }
  return Status::found;
}

Status VisitLegs::measure_legs_to(Stop mark, const Work& work) {
  const Matrix back =
      matrix(finder_, {{places_.begin(), places_.end()}, {places_[mark - 1]}}, work);
  if (!back) return back.status;
  for (Stop from = 1; from < costs_.stops(); ++from) {
    learn(from, mark, back.costs[from - 1]);
    for (Stop by = 1; by < costs_.stops(); ++by) {
      if (back.costs[by - 1] == kInfinity) continue;
      raise(from, by, back.costs[from - 1] - back.costs[by - 1] - dearest_turn_);
    }
  }
  return Status::found;
}

Status VisitLegs::measure(const Tour& tour, const Work& work) {
  std::vector<Wish> wishes;
  for (std::size_t i = 1; i < tour.size(); ++i) {
    if (!knows(tour[i - 1], tour[i])) wishes.push_back({tour[i - 1], 0, tour[i]});
  }
  return grant(wishes, work);
}

/// A search reads and writes only the legs from its own place, so threads change no result.
Status VisitLegs::grant(std::span<const Wish> wishes, const Work& work) {
  std::atomic<Status> failure = Status::found;
  const Status status = finder_.share_out(wishes.size(), work, [&](Finder& finder, std::size_t i) {
    if (const Status own = widen(finder, wishes[i]); own != Status::found) failure = own;
  });
  if (failure != Status::found) return failure;
  for (const Wish& wish : wishes) deduce_from(wish.from);
  return status;
}

Status VisitLegs::widen(Finder& finder, Wish wish) {
  const Stop from = wish.from;
  for (double& radius = radius_[from]; radius < kInfinity;) {
    std::vector<std::pair<double, Stop>> unknown;
    for (Stop to = 1; to < costs_.stops(); ++to) {
      if (!knows(from, to)) unknown.emplace_back(costs_(from, to), to);
    }
    std::ranges::sort(unknown);
    std::size_t near = 0;
    for (Stop to = 1; to < costs_.stops(); ++to) {
      if (knows(from, to) && costs_(from, to) <= radius) ++near;
    }
    if (unknown.empty() || (near >= wish.nearest && knows(from, wish.to))) break;

    const std::size_t more = std::max(wish.nearest, near + 1) - near;
    const double least =
        wish.to != 0 ? costs_(from, wish.to) : unknown[std::min(more, unknown.size()) - 1].first;
    const double margin = wish.to != 0 ? 1.15 : 1.35;
    radius = least == 0 || wish.nearest >= places_.size() ? kInfinity : margin * least;
    // Whole costs keep whole bounds, which the bound on a tour can then round up.
    if (radius > 2) radius = std::ceil(radius);
    // A search that must go so far may as well be whole, and serve as one more landmark.
    constexpr std::size_t kFar = 4;
    const std::size_t far = std::max(places_.size() / kFar, 3 * wish.nearest);
    if (far < near + unknown.size() && unknown[far - std::min(far, near)].first <= radius) {
      radius = kInfinity;
    }
    std::erase_if(unknown, [&](const auto& leg) { return leg.first > radius; });
    MatrixQuery row{{places_[from - 1]}, {}, radius};
    row.goals.reserve(unknown.size());
    for (const auto& leg : unknown) row.goals.push_back(places_[leg.second - 1]);
    const Matrix found = matrix(finder, std::move(row), {});
    if (!found) return found.status;
    for (std::size_t i = 0; i < unknown.size(); ++i) {
      const Stop to = unknown[i].second;
      costs_(from, to) = radius;
      if (found.costs[i] < kInfinity || radius == kInfinity) learn(from, to, found.costs[i]);
    }
  }
  return Status::found;
}

/// By the triangle inequality: the way from a place to another, by way of a third, is no shortcut.
void VisitLegs::deduce_from(Stop from) {
  for (Stop by = 1; by < costs_.stops(); ++by) {
    if (symmetric_) raise(by, from, costs_(from, by));
    if (symmetric_ && knows(from, by)) learn(by, from, costs_(from, by));
    const double first = costs_(from, by) + dearest_turn_;
    if (!knows(from, by) || first == kInfinity || radius_[from] - first <= radius_[by]) continue;
    for (Stop to = 1; to < costs_.stops(); ++to) raise(by, to, costs_(from, to) - first);
  }
}

TourCosts barring(const BarredLegs& barred, TourCosts costs) {
  for (const auto& [from, to] : barred) costs(from, to) = kInfinity;
  return costs;
}

Toured good_tour(VisitLegs& legs, const BarredLegs& barred, Tour tour, const Work& work) {
  constexpr int kBouts = 5;
  constexpr int kMostRounds = 30;
  const std::size_t places = tour.size() - 2;
  Toured best{.bound = kInfinity};
  for (int bout = 0; bout < kBouts; ++bout) {
    const Work here = part_of(work, 0.15 * bout, 0.15 * bout);
    std::size_t kicks = bout == 0 ? 0 : std::max<std::size_t>(3 * places, 300);
    for (int round = 0; round < kMostRounds; ++round, kicks = places / 8) {
      if (!improve_tour(barring(barred, legs.costs()), tour, kicks, here))
        return {Status::cancelled};
      const double hoped = legs.costs().of(tour);
      if (const Status end = legs.measure(tour, here); end != Status::found) return {end};
      const double cost = legs.costs().of(tour);
      if (cost == kInfinity) return {Status::unsupported};
      if (cost < best.bound) best = {Status::found, tour, cost};
      // Where many tours tie, as in a maze, another would always seem a little cheaper.
      if (cost <= hoped * 1.004) break;
    }
  }
  const std::optional<double> bound =
      tour_bound(barring(barred, legs.costs()), best.bound, part_of(work, 0.75, 1));
  return bound ? Toured{Status::found, best.tour, *bound} : Toured{Status::cancelled};
}

}  // namespace wayfield::detail
