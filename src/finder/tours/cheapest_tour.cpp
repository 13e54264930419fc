// Dynamic programming over sets of places, as in Held and Karp's "A Dynamic Programming Approach to
// Sequencing Problems" (1962). Where places have states, a table for all of them would be too
// large. The table without states then bounds the rest of a tour, so that few sets are kept.

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <numeric>
#include <tuple>

#include "base/parallel.hpp"
#include "finder/tours/tour.hpp"

namespace wayfield::detail {
namespace {

/// Place p has the bit p - 1.
using PlaceSet = std::uint32_t;

PlaceSet set_of(Stop place) { return PlaceSet{1} << (place - 1); }

void for_each_place(PlaceSet set, const auto& visit) {
  for (; set != 0; set &= set - 1) visit(Stop(std::countr_zero(set)) + 1);
}

/// The least cost from each place, through each set of the others, to the depot. For 20 places it
/// takes 84 MB.
class RestOfTour {
 public:
  explicit RestOfTour(const TourCosts& costs)
      : costs_(costs),
        places_(costs.stops() - 1),
        all_((PlaceSet{1} << places_) - 1),
        rest_(std::size_t{places_} << (places_ - 1)) {}

  [[nodiscard]] PlaceSet all() const { return all_; }
  [[nodiscard]] double operator()(Stop from, PlaceSet left) const { return rest_[at(from, left)]; }

  [[nodiscard]] bool fill(const Work& work) {
    using Column = std::array<double, kMostExactVisits>;
    std::vector<Column> legs_to(places_ + 1);
    for (Stop to = 0; to <= places_; ++to) {
      for_each_place(all_, [&](Stop from) { legs_to[to][from - 1] = costs_(from, to); });
    }
    for (PlaceSet left = 0; left < all_; ++left) {
      if (left % 65536 == 0 && !carries_on(work, left, all_)) return false;
      Column least = legs_to[0];
      if (left != 0) least.fill(kInfinity);
      for_each_place(left, [&](Stop next) {
        const double rest = (*this)(next, left ^ set_of(next));
        const Column& legs = legs_to[next];
        for (std::size_t i = 0; i < least.size(); ++i)
          least[i] = std::min(least[i], legs[i] + rest);
      });
      for_each_place(all_ ^ left, [&](Stop from) { rest_[at(from, left)] = least[from - 1]; });
    }
    return true;
  }

  [[nodiscard]] Toured cheapest() const {
    Tour tour{0};
    for (PlaceSet left = all_; left != 0; left ^= set_of(tour.back())) {
      std::pair<double, Stop> best{kInfinity, 0};
      for_each_place(left, [&](Stop next) {
        best =
            std::min(best, {costs_(tour.back(), next) + (*this)(next, left ^ set_of(next)), next});
      });
      if (best.second == 0) return {Status::unreachable, {}, kInfinity};
      tour.push_back(best.second);
    }
    tour.push_back(0);
    return {Status::found, tour, costs_.of(tour)};
  }

 private:
  /// A place is never in its own sets, so their numbers close up over its bit.
  [[nodiscard]] std::size_t at(Stop from, PlaceSet left) const {
    const PlaceSet below = set_of(from) - 1;
    return (std::size_t{from - 1} << (places_ - 1)) + ((left & below) | ((left >> 1) & ~below));
  }

  const TourCosts& costs_;
  Stop places_;
  PlaceSet all_;
  std::vector<double> rest_;
};

/// The least cost from the depot, through a set of places, to each state of those. It keeps only
/// what may lie on a tour within a limit.
class StartOfTour {
 public:
  StartOfTour(const TourCosts& costs, std::span<const Stop> first, const RestOfTour& rest)
      : costs_(costs), first_(first), rest_(rest), row_of_(std::size_t{rest.all()} + 1) {}

  /// Without a tour, the status is `beyond_max_cost` and the bound is above the limit.
  [[nodiscard]] Toured cheapest_within(double limit, const Work& work) {
    constexpr std::size_t kMostLabels = 1 << 24;
    limit_ = limit;
    least_dropped_ = kInfinity;
    rows_.clear();
    std::ranges::fill(row_of_, nullptr);
    go_on(0, 0, 0);
    for (PlaceSet passed = 1; passed < rest_.all(); ++passed) {
      if (passed % 4096 == 0 && !carries_on(work, 1, 1)) return {Status::cancelled};
      if (rows_.size() * costs_.stops() > kMostLabels) return {Status::unsupported};
      for_each_label(passed, [&](Stop, Stop state, double cost) { go_on(passed, state, cost); });
    }
    return traced();
  }

  /// Afterwards, where each place has one state: the cheapest tour by each leg, if that is within
  /// the limit.
  [[nodiscard]] TourCosts cheapest_by_each_leg() const {
    TourCosts least(costs_.stops(), kInfinity);
    const auto note = [&](PlaceSet left, Stop from, double so_far) {
      if (left == 0) least(from, 0) = so_far + costs_(from, 0);
      for_each_place(left, [&](Stop next) {
        const double whole = so_far + costs_(from, next) + rest_(next, left ^ set_of(next));
        least(from, next) = std::min(least(from, next), whole);
      });
    };
    note(rest_.all(), 0, 0);
    for (PlaceSet passed = 1; passed <= rest_.all(); ++passed) {
      for_each_label(
          passed, [&](Stop place, Stop, double cost) { note(rest_.all() ^ passed, place, cost); });
    }
    return least;
  }

  [[nodiscard]] bool kept_many() const { return rows_.size() * 4 > row_of_.size(); }

 private:
  void for_each_label(PlaceSet passed, const auto& visit) const {
    const double* row = row_of_[passed];
    for_each_place(row == nullptr ? 0 : passed, [&](Stop place) {
      for (Stop state = first_[place]; state < first_[place + 1]; ++state) {
        if (row[state] < kInfinity) visit(place, state, row[state]);
      }
    });
  }

  void go_on(PlaceSet passed, Stop from, double so_far) {
    for_each_place(rest_.all() ^ passed, [&](Stop next) {
      const PlaceSet then = passed | set_of(next);
      const double rest = rest_(next, rest_.all() ^ then);
      double*& row = row_of_[then];
      for (Stop to = first_[next]; to < first_[next + 1]; ++to) {
        const double cost = so_far + costs_(from, to);
        const double whole = cost + (then == rest_.all() ? costs_(to, 0) : rest);
        if (whole > limit_ || whole == kInfinity) {
          least_dropped_ = std::min(least_dropped_, whole);
          continue;
        }
        if (row == nullptr) row = rows_.emplace_back(costs_.stops(), kInfinity).data();
        row[to] = std::min(row[to], cost);
      }
    });
  }

  [[nodiscard]] Toured traced() const {
    if (row_of_[rest_.all()] == nullptr) return {Status::beyond_max_cost, {}, least_dropped_};
    Toured found{Status::found, {0}};
    Stop later = 0;
    for (PlaceSet passed = rest_.all(); passed != 0; passed ^= set_of(found.tour.back())) {
      std::tuple<double, Stop, Stop> best{kInfinity, 0, 0};
      for_each_label(passed, [&](Stop place, Stop state, double cost) {
        best = std::min(best, {cost + costs_(state, later), place, state});
      });
      if (later == 0) found.bound = std::get<0>(best);
      found.tour.push_back(std::get<1>(best));
      later = std::get<2>(best);
      found.states.push_back(later);
    }
    found.tour.push_back(0);
    std::ranges::reverse(found.tour);
    std::ranges::reverse(found.states);
    return found;
  }

  const TourCosts& costs_;
  std::span<const Stop> first_;
  const RestOfTour& rest_;
  std::vector<double*> row_of_;  ///< For each set: null, or a cost for each state.
  std::deque<std::vector<double>> rows_;
  double limit_ = 0;
  double least_dropped_ = kInfinity;
};

}  // namespace

Toured cheapest_tour(const TourCosts& costs, const Work& work) {
  RestOfTour rest(costs);
  return rest.fill(work) ? rest.cheapest() : Toured{Status::cancelled};
}

std::optional<TourCosts> dearest_legs(const TourCosts& least, double limit, const Work& work) {
  TourCosts dearest(least.stops(), limit);
  if (limit == kInfinity) return dearest;
  RestOfTour rest(least);
  if (!rest.fill(work)) return std::nullopt;
  std::vector<Stop> first(least.stops() + 1);
  std::iota(first.begin(), first.end(), 0);
  StartOfTour start(least, first, rest);
  const Status status = start.cheapest_within(limit, work).status;
  if (status == Status::cancelled) return std::nullopt;
  if (status == Status::unsupported) return dearest;
  const TourCosts whole = start.cheapest_by_each_leg();
  for (Stop from = 0; from < least.stops(); ++from) {
    for (Stop to = 0; to < least.stops(); ++to) {
      const double spare = limit - whole(from, to);
      dearest(from, to) = spare >= 0 ? least(from, to) + spare : -1;
    }
  }
  return dearest;
}

Toured cheapest_tour(TourCosts costs, std::span<const Stop> first, const Work& work) {
  TourCosts plain = without_states(costs, first);
  RestOfTour rest(plain);
  if (!rest.fill(part_of(work, 0, 0.3))) return {Status::cancelled};
  Toured stateless = rest.cheapest();
  if (stateless.status != Status::found) return stateless;
  if (!add_state_tolls(costs, first, stateless.tour, part_of(work, 0.3, 0.3))) {
    return {Status::cancelled};
  }
  plain = without_states(costs, first);
  if (!rest.fill(part_of(work, 0.3, 1))) return {Status::cancelled};
  const double least = std::max(stateless.bound, rest.cheapest().bound);
  StartOfTour start(costs, first, rest);
  // The first tour that fits under a rising limit is the cheapest, and each failure is a bound.
  double bound = least;
  for (double limit = least * (1 + 1.0 / 256); bound < kInfinity;) {
    Toured found = start.cheapest_within(limit, work);
    if (found.status == Status::unsupported) found.bound = bound;
    if (found.status != Status::beyond_max_cost) return found;
    bound = found.bound;
    limit = start.kept_many() ? kInfinity : std::max(bound, least + 1.4 * (limit - least));
  }
  return {Status::unreachable, {}, kInfinity};
}

}  // namespace wayfield::detail
