#include "grid/regions.hpp"

#include <algorithm>
#include <numeric>

namespace wayfield::detail {

// Union-find, in which a run's parent always comes before it.
void join_runs(const BitPlane& open, const Runs& runs, Isa isa, std::uint32_t* first_joined) {
  std::uint32_t* parent = first_joined;
  const auto root = [parent](std::uint32_t run) {
    while (parent[run] != run) run = parent[run] = parent[parent[run]];
    return run;
  };
  std::iota(parent, parent + runs.count(), 0U);
  with_isa(isa, [&] {
    runs.for_each_touch(open, [&](std::uint32_t above, std::uint32_t below) {
      const auto [first, later] = std::minmax({root(above), root(below)});
      parent[later] = first;
    });
  });
  for (std::uint32_t run = 0; run < runs.count(); ++run) parent[run] = parent[parent[run]];
}

Regions::Regions(const BitPlane& open, bool across_corners, Isa isa)
    : runs_(open, across_corners), region_of_run_(runs_.count()) {
  constexpr std::size_t kRunsThatAlwaysFit = std::size_t{1} << 22;
  if (runs_.count() <= kRunsThatAlwaysFit + open.shape().cells() / 4) {
    pockets_ = Pockets(open, runs_, isa, region_of_run_.data());
  } else {
    join_runs(open, runs_, isa, region_of_run_.data());
  }
}

}  // namespace wayfield::detail
