// Labels are voided by stamps, which in the end run out. No query could wait for that.

#include <gtest/gtest.h>

#include "kernels/walls/tick_labels.hpp"
#include "search/cell_labels.hpp"

namespace wayfield::detail {
namespace {

TEST(Stamps, OfCellLabelsVoidOldOnesAsTheyWrap) {
  CellLabels labels({40, 3}, 1, 0xFFFF'FFF0);
  const Cell start{0, 0};
  for (int search = 0; search < 16; ++search) {
    labels.begin({.starts = {&start, 1}, .max_cost = 9}, true);
    labels.surround(0);
    ASSERT_EQ(labels.costs()[41], kInfinity) << search;
    labels.costs()[41] = 1;
  }
}

TEST(Stamps, OfTickLabelsVoidOldOnesAsTheyWrap) {
  constexpr Ticks kLongest = kNoBound / 4;
  TickLabels<SparseTicks> labels;
  labels.begin({20, 1}, 0);
  for (CellId search = 0; search < 20; ++search) {
    labels.set(search, kLongest, kSouth);
    ASSERT_EQ(labels.at(search), kLongest + kSouth);
    labels.begin({20, 1}, kLongest);
    for (CellId id = 0; id < 20; ++id) ASSERT_GE(labels.at(id), kNoBound) << search;
  }
}

TEST(SparseTicks, KeepEveryValueAsTheyGrowToTheWholeMap) {
  constexpr CellId kCells = 300'007;
  const auto scattered = [](CellId i) { return CellId(std::uint64_t{i} * 7919 % kCells); };
  SparseTicks ticks(kCells);
  for (CellId i = 0; i < kCells; ++i) {
    ASSERT_EQ(ticks.get(scattered(i)), 0U) << i;
    ticks.set(scattered(i), i + 1);
  }
  for (CellId i = 0; i < kCells; ++i) ASSERT_EQ(ticks.get(scattered(i)), i + 1);
}

}  // namespace
}  // namespace wayfield::detail
