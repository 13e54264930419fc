#pragma once

#include <bit>

#include "index/views.hpp"
#include "kernels/taut/gauge.hpp"
#include "kernels/walls/ticks.hpp"

namespace wayfield::detail {

/// The points round which a route at any angle can turn, on walls alone, and how far apart points
/// are. Each has the coordinates of the cell below and to the right of it.
class WallCorners {
 public:
  explicit WallCorners(Model& model);

  /// They are numbered row by row.
  [[nodiscard]] const Table<Cell>& points() const { return points_; }
  /// The point is one of them.
  [[nodiscard]] std::uint32_t number(Cell point) const {
    const auto [bits, first] =
        words_[std::size_t(point.y) * row_words_ + std::size_t(point.x >> 6)];
    assert((bits >> (point.x & 63) & 1) != 0);
    return first + unsigned(std::popcount(bits & ((Word{1} << (point.x & 63)) - 1)));
  }

  [[nodiscard]] const Gauge& gauge() const { return gauge_; }
  /// The length of an offset on the map. It is rounded up, so that a needless turn never pays.
  [[nodiscard]] Ticks ticks(Point by) const {
    return Ticks(std::int64_t(gauge_.length(by) * kStraightTicks)) + 1;
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(points_, words_); }

 private:
  struct Counted {
    Word bits;
    std::uint32_t first;  ///< The number of its first corner.
  };

  std::size_t row_words_;
  Gauge gauge_;
  Table<Cell> points_;
  Table<Counted> words_;
};

[[nodiscard]] inline Point as_point(Cell point) { return {double(point.x), double(point.y)}; }

/// What a scan from the centre of each cell would find, less most of the legs that end in a nook.
/// A cell does list each corner in whose nook it lies.
[[nodiscard]] std::optional<Views> views_at_any_angle(Model& model, const WallCorners& corners,
                                                      Effort& effort);

}  // namespace wayfield::detail
