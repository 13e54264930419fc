#include "kernels/taut/bands.hpp"

namespace wayfield::detail {
namespace {

/// The bands that hold some of an area's rows.
Rect bands_of(Rect area, int shift) {
  return {area.x, area.y >> shift, area.width,
          ((bottom(area) - 1) >> shift) - (area.y >> shift) + 1};
}

/// Each row of `coarse` stands for so many of `fine`.
void merge_rows(const BitPlane& fine, int rows, Rect area, BitPlane& coarse) {
  for (int band = area.y; band < bottom(area); ++band) {
    const bool whole = (band + 1) * rows <= fine.shape().height;
    for (int word = first_word(area); whole && word < end_word(area); ++word) {
      Word all = ~Word{0};
      for (int row = 0; row < rows; ++row) all &= fine.row(band * rows + row)[word];
      coarse.row(band)[word] = all;
    }
  }
}

}  // namespace

Bands::Bands(Shape shape) {
  for (std::size_t layout = 0; layout < planes_.size(); ++layout) {
    const Rect whole = layout < 2 ? shape.whole() : Rect{0, 0, shape.height, shape.width};
    for (std::size_t level = 0; level < kBandLevels; ++level) {
      planes_[layout][level] = BitPlane({whole.width, bands_of(whole, band_shift(level)).height});
    }
  }
}

Sheets Bands::sheets(Frame frame) const {
  const Cell signs = frame.signs();
  Sheets sheets;
  for (std::size_t level = 0; level < kBandLevels; ++level) {
    const BitPlane& plane = planes_[(frame.swaps() ? 2U : 0U) + (signs.x < 0 ? 1U : 0U)][level];
    const Word* origin = plane.row(signs.y < 0 ? -1 : 0) + (signs.x < 0 ? plane.row_words() : 0);
    sheets[level] = {reinterpret_cast<const unsigned char*>(origin),
                     signs.y * plane.stride() * std::ptrdiff_t{sizeof(Word)}};
  }
  return sheets;
}

void Bands::spread(Rect area) {
  planes_[2][0].copy_transposed(cells(), area);
  for (const std::size_t layout : {0U, 2U}) {
    const Rect rows = layout == 0 ? area : Rect{area.y, area.x, area.height, area.width};
    for (std::size_t level = 0; level < kBandLevels; ++level) {
      const Rect bands = bands_of(rows, band_shift(level));
      if (level != 0) {
        merge_rows(planes_[layout][level - 1], 1 << (band_shift(level) - band_shift(level - 1)),
                   bands, planes_[layout][level]);
      }
      planes_[layout + 1][level].copy_mirrored(planes_[layout][level], bands);
    }
  }
}

void Bands::mark(Cell cell, bool value) {
  for (std::size_t layout = 0; layout < planes_.size(); ++layout) {
    auto [column, row] = layout < 2 ? cell : Cell{cell.y, cell.x};
    if (layout % 2 == 1) column = planes_[layout][0].row_words() * 64 - 1 - column;
    for (std::size_t level = 0; level < kBandLevels; ++level) {
      Word& word = planes_[layout][level].row(row >> band_shift(level))[column >> 6];
      word = value ? word | Word{1} << (column & 63) : 0;
    }
  }
}

}  // namespace wayfield::detail
