#include "grid/regions.hpp"

#include <algorithm>
#include <numeric>

#include "grid/forest.hpp"

namespace wayfield::detail {

namespace {

BitPlane transposed(const BitPlane& plane) {
  BitPlane turned({plane.shape().height, plane.shape().width});
  turned.copy_transposed(plane, plane.shape().whole());
  return turned;
}

}  // namespace

void join_runs(const BitPlane& open, const Runs& runs, Isa isa, std::uint32_t* first_joined) {
  const Forest unite{{first_joined, runs.count()}};
  std::iota(first_joined, first_joined + runs.count(), 0U);
  with_isa(isa, [&] { runs.for_each_touch(open, unite); });
  unite.flatten();
}

Regions::Regions(const BitPlane& open, bool across_corners, Isa isa, bool by_columns)
    : Regions(by_columns, by_columns ? static_cast<const BitPlane&>(transposed(open)) : open,
              across_corners, isa) {}

Regions::Regions(bool by_columns, const BitPlane& open, bool across_corners, Isa isa)
    : by_columns_(by_columns), runs_(open, across_corners), region_of_run_(runs_.count()) {
  constexpr std::size_t kRunsThatAlwaysFit = std::size_t{1} << 22;
  if (runs_.count() <= kRunsThatAlwaysFit + open.shape().cells() / 4) {
    pockets_ = Pockets(open, runs_, isa, region_of_run_.data());
  } else {
    join_runs(open, runs_, isa, region_of_run_.data());
  }
}

void Regions::allow_for(std::span<const std::pair<Cell, Cell>> steps,
                        std::span<const Cell> barriers, const BitPlane& open) {
  const Forest unite{{region_of_run_.data(), runs_.count()}};
  for (const auto& [from, to] : steps) unite(run_at(from), run_at(to));
  unite.flatten();
  if (pockets_.empty()) return;

  leading_on_.resize(pockets_.count());
  for (const auto& [from, to] : steps)
    leading_on_[pocket_at(from)] = leading_on_[pocket_at(to)] = true;
  for (std::uint32_t pocket = 0, after_last = 0; pocket < pockets_.count(); ++pocket) {
    if (leading_on_[pocket]) after_last = pocket + 1;
    leading_on_[pocket] = after_last > pockets_.innermost(pocket);
  }

  std::vector<bool> done(runs_.count());
  for (const Cell barrier : barriers) {
    if (done[run_at(barrier)]) continue;
    done[run_at(barrier)] = true;
    for_each_pocket_beside(barrier, open,
                           [&](std::uint32_t pocket) { leading_on_[pocket] = true; });
  }
}

}  // namespace wayfield::detail
