#pragma once

// The travelling salesman's problem on a table of costs, which may differ by direction. Nothing
// here knows of a grid. Work is counted and never timed, so every machine gives the same tour.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wayfield/query.hpp"
#include "wayfield/route.hpp"

namespace wayfield::detail {

/// The most places whose every order is tried.
inline constexpr std::size_t kMostExactVisits = 20;

/// Stop 0 is the *depot*, which is the start where a leg leaves it and the end where one arrives.
/// The other stops are the places.
using Stop = std::uint32_t;
/// The depot, each place once, and the depot again.
using Tour = std::vector<Stop>;

/// The cost of the leg from each stop to each other; infinity where there is none.
class TourCosts {
 public:
  TourCosts(Stop stops, double cost) : stops_(stops), costs_(std::size_t{stops} * stops, cost) {}

  [[nodiscard]] Stop stops() const { return stops_; }
  [[nodiscard]] double& operator()(Stop from, Stop to) { return costs_[at(from, to)]; }
  [[nodiscard]] double operator()(Stop from, Stop to) const { return costs_[at(from, to)]; }
  [[nodiscard]] double of(const Tour& tour) const {
    double sum = 0;
    for (std::size_t i = 1; i < tour.size(); ++i) sum += (*this)(tour[i - 1], tour[i]);
    return sum;
  }

 private:
  [[nodiscard]] std::size_t at(Stop from, Stop to) const { return std::size_t{from} * stops_ + to; }

  Stop stops_;
  std::vector<double> costs_;
};

struct Toured {
  /// `unreachable` if it is proven that there is no tour, and `unsupported` if none was found.
  Status status = Status::found;
  Tour tour{};
  double bound = 0;            ///< No tour costs less.
  std::vector<Stop> states{};  ///< Where places have states: the stop at each, in the tour's order.
};

/// A tour of as many places as any can pass, by the nearest neighbour where there is a choice.
/// Each place has legs from and to the depot, and reaches all that the places which it reaches do.
[[nodiscard]] Tour first_tour(const TourCosts& costs);

/// The cheapest tour of at most `kMostExactVisits` places.
[[nodiscard]] Toured cheapest_tour(const TourCosts& costs, const Work& work);
/// The same where a place is passed in one of several states, which are the stops of `costs`. Those
/// of place p begin at `first[p]`; the depot has one, and a last entry marks the end. If that takes
/// too much memory, there is only a bound.
[[nodiscard]] Toured cheapest_tour(TourCosts costs, std::span<const Stop> first, const Work& work);
/// The cheapest leg between any states of each two places.
[[nodiscard]] TourCosts without_states(const TourCosts& costs, std::span<const Stop> first);
/// Changes the cost of no tour, but brings that of the cheapest `without_states` nearer to the
/// truth. It starts from such a tour. False if it was cancelled.
[[nodiscard]] bool add_state_tolls(TourCosts& costs, std::span<const Stop> first, Tour tour,
                                   const Work& work);

/// Given the least that each leg can cost: the most that it can in a tour within the limit, or -1
/// if no such tour takes it. For at most `kMostExactVisits` places. None if it was cancelled.
[[nodiscard]] std::optional<TourCosts> dearest_legs(const TourCosts& least, double limit,
                                                    const Work& work);

/// Makes a tour of finite cost no dearer, by so many kicks. False if it was cancelled.
[[nodiscard]] bool improve_tour(TourCosts costs, Tour& tour, std::size_t kicks, const Work& work);

/// What every tour must cost, given one that costs `known`. None if it was cancelled.
[[nodiscard]] std::optional<double> tour_bound(const TourCosts& costs, double known,
                                               const Work& work);

/// False if the caller has had enough.
[[nodiscard]] inline bool carries_on(const Work& work, std::size_t done, std::size_t all) {
  return !work.progress || work.progress(double(done) / double(all));
}

}  // namespace wayfield::detail
