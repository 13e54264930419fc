// The bound of Held and Karp's "The Traveling-Salesman Problem and Minimum Spanning Trees" (1970),
// in its directed form. A tour is a tree of legs that lead away from the depot, and one leg back,
// so the cheapest such tree costs no more. A toll for leaving each stop changes every tour alike,
// and the tolls are moved by subgradient steps until the tree is nearly a tour.

#include <algorithm>
#include <cmath>

#include "finder/tours/tour.hpp"

namespace wayfield::detail {
namespace {

/// Edmonds's algorithm from "Optimum Branchings" (1967), in quadratic time. Each node takes its
/// cheapest leg in. The nodes of a cycle merge into a new one, whose legs cost what they would add.
class Arborescence {
 public:
  explicit Arborescence(const TourCosts& costs)
      : stops_(costs.stops()), into_(stops_, 0), legs_(2 * std::size_t{stops_} * stops_) {
    for (Stop from = 0; from < stops_; ++from) {
      for (Stop to = 0; to < stops_; ++to)
        into_(to, from) = from == to ? kInfinity : costs(from, to);
    }
  }

  /// The cost of the cheapest tree and leg back, less the tolls of a tour. `excess` becomes how
  /// many more legs than one leave each stop.
  [[nodiscard]] double cheapest(std::span<const double> tolls, std::span<int> excess) {
    nodes_.assign(stops_, {});
    for (Stop to = 0; to < stops_; ++to) {
      nodes_[to].top = to;
      const std::span<double> legs = legs_into(to);
      for (Stop from = 0; from < stops_; ++from) legs[from] = into_(to, from) + tolls[from];
    }
    take_cheapest_leg(0);
    nodes_[0].state = Node::joined;
    for (Stop stop = 1; stop < stops_; ++stop) join_to_depot(stop);

    // A merged node's leg takes the place of that of the member which it enters.
    for (auto node = Stop(nodes_.size()); node-- > stops_;) {
      const Stop from = nodes_[node].from;
      Stop entered = nodes_[node].first_member;
      for (Stop member = entered; member != 0; member = nodes_[member].next_member) {
        if (added(member, from) < added(entered, from)) entered = member;
      }
      nodes_[entered].from = from;
    }
    double cost = 0;
    for (const Node& node : nodes_) cost += node.price;
    // Rounding must not lift the bound, however large the tolls grow.
    for (const double toll : tolls) cost -= toll + 1e-12 * std::abs(toll);
    std::ranges::fill(excess, -1);
    for (Stop stop = 0; stop < stops_; ++stop) ++excess[nodes_[stop].from];
    return cost;
  }

 private:
  struct Node {
    Stop top = 0;   ///< The node that it has merged into, or itself.
    Stop from = 0;  ///< The stop that its leg comes from.
    double price = 0;
    Stop first_member = 0;
    Stop next_member = 0;
    enum : std::uint8_t { apart, on_trail, joined } state = apart;
  };

  [[nodiscard]] std::span<double> legs_into(Stop node) {
    return {&legs_[std::size_t{node} * stops_], stops_};
  }
  [[nodiscard]] double added(Stop node, Stop from) {
    return legs_into(node)[from] - nodes_[node].price;
  }
  [[nodiscard]] Stop top_of(Stop node) {
    while (nodes_[node].top != node) node = nodes_[node].top = nodes_[nodes_[node].top].top;
    return node;
  }

  void take_cheapest_leg(Stop node) {
    double least = kInfinity;
    for (Stop from = 0; const double cost : legs_into(node)) {
      if (cost < least) {
        least = cost;
        nodes_[node].from = from;
      }
      ++from;
    }
    nodes_[node].price = least;
  }

  /// Follows the cheapest legs back from a stop.
  void join_to_depot(Stop stop) {
    for (Stop node = top_of(stop); nodes_[node].state != Node::joined;) {
      if (nodes_[node].state == Node::on_trail) node = merge_back_to(node);
      nodes_[node].state = Node::on_trail;
      trail_.push_back(node);
      take_cheapest_leg(node);
      node = top_of(nodes_[node].from);
    }
    for (const Stop node : trail_) nodes_[node].state = Node::joined;
    trail_.clear();
  }

  [[nodiscard]] Stop merge_back_to(Stop first) {
    const auto merged = Stop(nodes_.size());
    nodes_.push_back({.top = merged});
    const std::span<double> legs = legs_into(merged);
    std::ranges::fill(legs, kInfinity);
    for (Stop member = 0; member != first; trail_.pop_back()) {
      nodes_[trail_.back()].next_member = member;
      member = trail_.back();
      nodes_[member].top = merged;
      const std::span<const double> own = legs_into(member);
      const double price = nodes_[member].price;
      for (Stop from = 0; from < stops_; ++from)
        legs[from] = std::min(legs[from], own[from] - price);
    }
    nodes_[merged].first_member = first;
    bar_legs_within(merged, legs);
    return merged;
  }

  void bar_legs_within(Stop node, std::span<double> legs) const {
    if (node < stops_) legs[node] = kInfinity;
    for (Stop member = nodes_[node].first_member; member != 0;
         member = nodes_[member].next_member) {
      bar_legs_within(member, legs);
    }
  }

  Stop stops_;
  TourCosts into_;            ///< The costs, with a row for each stop that legs arrive at.
  std::vector<double> legs_;  ///< For each node, the cost from each stop.
  std::vector<Node> nodes_;   ///< The stops, and then the merged nodes.
  std::vector<Stop> trail_;
};

bool are_whole_numbers(const TourCosts& costs) {
  for (Stop from = 0; from < costs.stops(); ++from) {
    for (Stop to = 0; to < costs.stops(); ++to) {
      if (from != to && costs(from, to) != std::floor(costs(from, to))) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<double> tour_bound(const TourCosts& costs, double known, const Work& work) {
  const std::size_t stops = costs.stops();
  const std::size_t steps = std::clamp<std::size_t>(30'000'000 / (stops * stops), 120, 1000);
  const bool whole = are_whole_numbers(costs);
  Arborescence tree(costs);
  std::vector<double> tolls(stops);
  std::vector<double> drift(stops);
  std::vector<int> excess(stops);
  double bound = 0;
  double pace = 1;
  for (std::size_t step = 0; step < steps && bound < known * (1 - 1e-10); ++step) {
    if (step % 16 == 0 && !carries_on(work, step, steps)) return std::nullopt;
    const double cost = tree.cheapest(tolls, excess);
    bound = std::max(bound, whole ? std::max(cost, std::ceil(cost - 1e-9 * known)) : cost);
    // Keeping most of the last direction damps the zigzag of plain subgradients, and lets the tolls
    // of a whole cluster move together.
    const double kept = 0.985 - 0.05 * double(step) / double(steps);
    double squares = 0;
    for (std::size_t i = 0; i < stops; ++i) {
      drift[i] = kept * drift[i] + excess[i];
      squares += drift[i] * drift[i];
    }
    // A tree that is a tour is the cheapest.
    if (std::ranges::max(excess) == 0) break;
    const double stride =
        pace * std::min(known - cost, 10 * (known - bound)) / std::max(squares, 1.0);
    for (std::size_t i = 0; i < stops; ++i) tolls[i] += stride * drift[i];
    if (10 * step > 7 * steps) pace *= 1 - 14.0 / double(steps);
  }
  return std::min(bound, known);
}

}  // namespace wayfield::detail
