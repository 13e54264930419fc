#pragma once

#include <cstdint>

#include "base/cpu.hpp"
#include "grid/runs.hpp"

namespace wayfield::detail {

/// Dead ends of any size. A pocket is a part of the map that joins the rest through one run alone.
/// A route that goes in must come back to that run, along which a straight line is shorter; so
/// where every step is charged alike, no shortest route enters a pocket that holds neither end.
///
///     S . . . . . . G
///     # # # p p # # #      the cells p are a pocket
///     # p p p p p p #
///
/// Pockets nest. They are the subtrees of the block-cut tree of the runs, numbered in post-order,
/// so that those inside pocket n are numbered from `innermost(n)` to n.
class Pockets {
 public:
  Pockets() = default;
  /// On the way, it writes for each run the first of those that are joined to it.
  Pockets(const BitPlane& open, const Runs& runs, Isa isa, std::uint32_t* first_joined);

  [[nodiscard]] bool empty() const { return pocket_of_run_.empty(); }
  [[nodiscard]] std::uint32_t count() const { return count_; }
  /// The smallest pocket that holds a run.
  [[nodiscard]] std::uint32_t of(std::uint32_t run) const { return pocket_of_run_[run]; }
  [[nodiscard]] std::uint32_t innermost(std::uint32_t pocket) const { return innermost_[pocket]; }

 private:
  Buffer<std::uint32_t> pocket_of_run_;
  Buffer<std::uint32_t> innermost_;
  std::uint32_t count_ = 0;
};

}  // namespace wayfield::detail
