#pragma once

#include <functional>

#include "fleet/fleet_graph.hpp"

namespace wayfield::detail::fleet {

/// The fewest steps from each vertex to the nearest of some goals, in 16 bits where they fit.
/// `Sweeps` make many tables far more quickly than this constructor does.
class Distances {
 public:
  /// What `operator[]` gives where there is no way. A few of them can be added without overflow.
  static constexpr int kFar = 1 << 28;

  /// What it counts for to pass a vertex, or to choose it among several goals.
  using Toll = std::function<int(Vertex)>;

  /// No vertex has a way.
  Distances() = default;
  Distances(const FleetGraph& graph, std::span<const Vertex> goals, const Toll& toll = {});

  /// A vertex that the graph gained later has no way.
  [[nodiscard]] WAYFIELD_INLINE int operator[](Vertex from) const {
    if (from < narrow_.size() && narrow_[from] != kNoWay) [[likely]]
      return narrow_[from];
    return from < wide_.size() ? int(std::min<std::uint32_t>(wide_[from], kFar)) : kFar;
  }
  /// Each agent reads a table of its own, so nearly every read misses the cache unless it is asked
  /// for some agents ahead.
  void prefetch(Vertex from) const {
    if (from < narrow_.size()) prefetch_inner(&narrow_[from]);
  }
  [[nodiscard]] std::size_t bytes() const { return 2 * narrow_.size() + 4 * wide_.size(); }

 private:
  friend class Sweeps;
  static constexpr std::uint16_t kNoWay = 0xFFFF;

  // One of these is empty.
  std::vector<std::uint16_t> narrow_;
  std::vector<std::uint32_t> wide_;
};

}  // namespace wayfield::detail::fleet
