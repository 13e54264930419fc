#include "grid/volume_regions.hpp"

#include <algorithm>
#include <numeric>

#include "grid/forest.hpp"

namespace wayfield::detail {

VolumeRegions::VolumeRegions(const Lattice& lattice, const BitPlane& open, int axes,
                             std::span<const std::pair<Cell, Cell>> links)
    : first_run_(std::size_t(lattice.shape.height) + 1) {
  for (int row = 0; row < lattice.shape.height; ++row) {
    // The word of zeros after the row closes its last run.
    for (int word = 0; word <= open.row_words(); ++word) {
      Word changes = open.row(row)[word] ^ open.shifted(row, word, -1);
      for (; changes != 0; changes &= changes - 1) {
        borders_.push_back(word * 64 + std::countr_zero(changes));
      }
    }
    first_run_[std::size_t(row) + 1] = std::uint32_t(borders_.size() / 2);
  }
  region_of_run_.resize(first_run_.back());
  std::iota(region_of_run_.begin(), region_of_run_.end(), 0U);

  const Shape all_rows{lattice.floor_rows, lattice.floors};
  for_each_cell(all_rows.whole(), [&](Cell at) {
    for (const Cell by : {Cell{-1, 0}, {0, -1}, {-1, -1}, {1, -1}}) {
      const int axes_left = axes - std::abs(by.x) - std::abs(by.y);
      if (axes_left < 0 || !all_rows.contains(at + by)) continue;
      join_rows(int(all_rows.id(at)), int(all_rows.id(at + by)), std::min(axes_left, 1));
    }
  });
  const Forest unite{region_of_run_};
  for (const auto& [from, to] : links) unite(run_at(from), run_at(to));
  unite.flatten();
}

std::uint64_t VolumeRegions::likely_runs(const BitPlane& open) {
  constexpr std::uint64_t kSample = 64;
  const auto rows = std::uint64_t(open.shape().height);
  std::uint64_t runs = 0;
  for (std::uint64_t i = 0; i < kSample; ++i) {
    const auto row = int(i * 2654435761ULL % rows);
    for (int word = 0; word < open.row_words(); ++word) {
      runs += std::uint64_t(std::popcount(open.row(row)[word] & ~open.shifted(row, word, -1)));
    }
  }
  return runs * rows / kSample;
}

std::uint32_t VolumeRegions::run_at(Cell cell) const {
  const auto of_row = [&](int row) {
    return borders_.begin() + 2 * std::ptrdiff_t(first_run_[std::size_t(row)]);
  };
  const auto end = std::upper_bound(of_row(cell.y), of_row(cell.y + 1), cell.x);
  return std::uint32_t((end - borders_.begin()) / 2);
}

void VolumeRegions::join_rows(int row, int other_row, int slack) {
  const Forest unite{region_of_run_};
  const auto begins = [&](std::size_t run) { return borders_[2 * run]; };
  const auto ends = [&](std::size_t run) { return borders_[2 * run + 1]; };
  std::uint32_t one = first_run_[std::size_t(row)];
  std::uint32_t other = first_run_[std::size_t(other_row)];
  while (one < first_run_[std::size_t(row) + 1] && other < first_run_[std::size_t(other_row) + 1]) {
    if (begins(one) < ends(other) + slack && begins(other) < ends(one) + slack) unite(one, other);
    ++(ends(one) < ends(other) ? one : other);
  }
}

}  // namespace wayfield::detail
