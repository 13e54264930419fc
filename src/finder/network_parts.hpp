#pragma once

// The two ways to find a network's pairs, and what they share.

#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

#include "finder/finder.hpp"

namespace wayfield::detail {

/// A place of a network.
struct Site {
  std::vector<Cell> cells;     ///< Those where the agent can stand, which may be none.
  std::vector<Point> offsets;  ///< None, or one for each.
  Rect box;                    ///< It holds those cells.
};

/// Which places have been joined so far: a union-find forest.
class JoinedSites {
 public:
  explicit JoinedSites(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  /// The first place of its tree.
  std::uint32_t root(std::uint32_t site) {
    while (parents_[site] != site) site = parents_[site] = parents_[parents_[site]];
    return site;
  }
  /// False if they were joined already.
  bool join(std::uint32_t one, std::uint32_t other) {
    one = root(one);
    other = root(other);
    parents_[std::max(one, other)] = std::min(one, other);
    return one != other;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

/// Like `Finder::share_out`, for jobs so long that each must hear of a wish to cancel. Returns
/// `found`, or else what a job returned or why the work stopped.
[[nodiscard]] Status share_long_jobs(
    Finder& finder, std::size_t count, const Work& work,
    const std::function<Status(Finder&, std::size_t, const Work&)>& job);

// Each of these adds the pairs of a minimum spanning forest, with their costs. It may leave their
// paths empty. At least two of the sites have cells.

/// Only for steps that cost the same both ways, where turns are free.
[[nodiscard]] Status join_by_catchments(Finder& finder, const NetworkQuery& query,
                                        std::span<const Site> sites, const Work& work,
                                        Network& network);
/// Under any rules.
[[nodiscard]] Status join_by_pairs(Finder& finder, const NetworkQuery& query,
                                   std::span<const Site> sites, const Work& work, Network& network);

}  // namespace wayfield::detail
