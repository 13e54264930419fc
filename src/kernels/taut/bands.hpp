#pragma once

#include <array>
#include <cstring>

#include "grid/bit_plane.hpp"
#include "kernels/taut/frame.hpp"

namespace wayfield::detail {

/// The bands of the three levels have 1, 8 and 32 rows, which is 2 to this power.
[[nodiscard]] constexpr int band_shift(std::size_t level) {
  return level == 0 ? 0 : level == 1 ? 3 : 5;
}
inline constexpr std::size_t kBandLevels = 3;

/// One level of `Bands` as a frame sees it.
struct Sheet {
  /// So many cells are read at once.
  static constexpr int kSpan = 56;

  const unsigned char* origin = nullptr;
  std::ptrdiff_t stride = 0;

  /// From a column on, which is at most one outside. Bits past `kSpan` mean nothing.
  [[nodiscard]] Word bits(int column, int band) const {
    Word word = 0;
    std::memcpy(&word, origin + band * stride + (column >> 3), sizeof word);
    return word >> (column & 7);
  }
};
using Sheets = std::array<Sheet, kBandLevels>;

/// A bit for each cell, and for each column of a band of rows, laid out for every frame. With them
/// a scan reads along its rows in any direction, and passes a band as it would one row.
class Bands {
 public:
  Bands() = default;
  explicit Bands(Shape shape);

  [[nodiscard]] bool empty() const { return planes_[0][0].empty(); }
  [[nodiscard]] Sheets sheets(Frame frame) const;

  /// Call `spread` after changing it.
  [[nodiscard]] BitPlane& cells() { return planes_[0][0]; }
  /// Brings the rest up to date for an area. A band's bit is set if all its cells' are.
  void spread(Rect area);

  /// For a few scattered cells. A band's bit is then set if any of its cells' is, so they can only
  /// be cleared all together.
  void mark(Cell cell, bool value);

 private:
  /// Rows, rows back to front, columns, and columns back to front.
  std::array<std::array<BitPlane, kBandLevels>, 4> planes_;
};

}  // namespace wayfield::detail
