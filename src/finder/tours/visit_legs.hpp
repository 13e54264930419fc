#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "finder/tours/visits.hpp"

namespace wayfield::detail {

/// The costs of the legs between the places to visit, each as if it were a route of its own.
///
/// A field from each of many places would take too long, and a good tour has few long legs. So each
/// place is searched only out to its nearest few. A longer leg has a lower bound in place of its
/// cost, until a tour takes it.
class VisitLegs {
 public:
  /// All three outlive it. The rules forbid no turn.
  VisitLegs(Finder& finder, const Query& query, std::span<const Cell> places);

  [[nodiscard]] const TourCosts& costs() const { return costs_; }
  /// As in a `Matrix`.
  [[nodiscard]] bool exact() const { return exact_; }

  // These return `found`, or why they stopped.

  /// The legs from and to the depot, up to the query's `max_cost`.
  [[nodiscard]] Status measure_ends(const TourEnds& ends, const Work& work);
  /// The others. Afterwards a leg is infinite just if it has no route.
  [[nodiscard]] Status measure_places(const Work& work);
  /// Gives each leg of a tour its true cost.
  [[nodiscard]] Status measure(const Tour& tour, const Work& work);

 private:
  /// What one search is to find: the legs from a place to so many others, and to `to`.
  struct Wish {
    Stop from;
    std::size_t nearest = 0;
    Stop to = 0;
  };

  [[nodiscard]] Matrix matrix(Finder& finder, MatrixQuery query, const Work& work);
  [[nodiscard]] bool knows(Stop from, Stop to) const {
    return from == 0 || to == 0 || known_[std::size_t{from} * costs_.stops() + to] != 0;
  }
  void learn(Stop from, Stop to, double cost);
  void raise(Stop from, Stop to, double least);
  [[nodiscard]] Status grant(std::span<const Wish> wishes, const Work& work);
  [[nodiscard]] Status widen(Finder& finder, Wish wish);
  void deduce_from(Stop from);
  [[nodiscard]] Status measure_landmarks(const Work& work);
  [[nodiscard]] Status measure_legs_to(Stop mark, const Work& work);

  Finder& finder_;
  const Query& query_;
  std::span<const Cell> places_;
  TourCosts costs_;
  std::vector<std::uint8_t> known_;
  std::vector<double> radius_;  ///< How far each place has been searched.
  double dearest_turn_;
  bool symmetric_;
  bool measured_ = false;
  std::atomic<bool> exact_ = true;
};

[[nodiscard]] TourCosts barring(const BarredLegs& barred, TourCosts costs);

/// Searches on the costs as far as they are known, and measures the legs that it then wants.
[[nodiscard]] Toured good_tour(VisitLegs& legs, const BarredLegs& barred, Tour tour,
                               const Work& work);

}  // namespace wayfield::detail
