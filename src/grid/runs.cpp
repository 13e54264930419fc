#include "grid/runs.hpp"

namespace wayfield::detail {

Runs::Runs(const BitPlane& open, bool across_corners)
    : row_words_(std::size_t(open.row_words())),
      across_corners_(across_corners),
      tallies_(row_words_ * std::size_t(open.shape().height + 2)) {
  Tally* next = tallies_.data();
  for (int y = -1; y <= open.shape().height; ++y) {
    for (int word = 0; word < open.row_words(); ++word) {
      const Word starts = open.shifted(y, word, 0) & ~open.shifted(y, word, -1);
      *next++ = {starts, count_};
      count_ += std::uint32_t(std::popcount(starts));
    }
  }
}

Buffer<Runs::Candidates> Runs::candidates(const BitPlane& open, Isa isa) const {
  Buffer<Candidates> all(std::size_t{count_} + 1);
  with_isa(isa, [&] {
    Candidates* next = all.data();
    const Word own_column = across_corners_ ? 0 : ~Word{0};
    for (int y = 0; y < open.shape().height; ++y) {
      for (int word = 0; word < open.row_words(); ++word) {
        // Counts a row's runs, and earlier rows', whose closing wall is among some of these cells
        // or before them.
        const auto ended_in = [&](int row) {
          const Word after_open = open.shifted(row, word, -1);
          const Word closing = after_open & ~open.shifted(row, word, 0);
          const std::uint32_t before = tally(row, word).before - std::uint32_t(after_open & 1);
          return [=](Word cells) { return before + std::uint32_t(std::popcount(closing & cells)); };
        };
        const auto above = ended_in(y - 1);
        const auto below = ended_in(y + 1);
        for (Word starts = tally(y, word).starts; starts != 0; starts &= starts - 1) {
          const Word passed = (starts - 1) & ~starts;
          const Word cells = passed | ((passed + 1) & own_column);
          *next++ = {above(cells), below(cells)};
        }
      }
    }
    *next = {count_, count_};
  });
  return all;
}

}  // namespace wayfield::detail
