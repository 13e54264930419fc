#include "grid/runs.hpp"

namespace wayfield::detail {

Runs::Runs(const BitPlane& open, bool across_corners)
    : row_words_(std::size_t(open.row_words())),
      overhang_(across_corners ? 1 : 0),
      tallies_(row_words_ * std::size_t(open.shape().height + 2)) {
  Tally* tally = tallies_.data();
  for (int y = -1; y <= open.shape().height; ++y) {
    for (int word = 0; word < open.row_words(); ++word) {
      const Word starts = open.shifted(y, word, 0) & ~open.shifted(y, word, -1);
      *tally++ = {starts, count_};
      count_ += std::uint32_t(std::popcount(starts));
    }
  }
}

}  // namespace wayfield::detail
