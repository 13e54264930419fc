#include "grid/regions.hpp"

#include <algorithm>

namespace wayfield::detail {

// Union-find, in which a run's parent always comes before it.
void join_runs(const BitPlane& open, const Runs& runs, Isa isa, std::uint32_t* first_joined) {
  std::uint32_t* parent = first_joined;
  const auto root = [parent](std::uint32_t run) {
    while (parent[run] != run) run = parent[run] = parent[parent[run]];
    return run;
  };
  with_isa(isa, [&] {
    runs.for_each(open, [&](std::uint32_t run, Runs::Range above, Runs::Range) {
      std::uint32_t own = parent[run] = run;
      for (std::uint32_t neighbour = above.first; neighbour != above.end; ++neighbour) {
        const std::uint32_t other = root(neighbour);
        own = parent[std::max(own, other)] = std::min(own, other);
      }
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
