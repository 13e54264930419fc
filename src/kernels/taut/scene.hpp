#pragma once

#include <vector>

#include "kernels/taut/bands.hpp"
#include "model/passage.hpp"

namespace wayfield::detail {

/// A few cells, laid out as the walls are.
class Marks {
 public:
  /// Replaces them.
  void assign(Shape shape, std::span<const Cell> cells);
  void add(Cell cell);
  [[nodiscard]] bool empty() const { return cells_.empty(); }
  [[nodiscard]] const Sheets& sheets(Frame frame) const { return sheets_[frame.number()]; }

 private:
  Shape shape_;
  std::vector<Cell> cells_;
  Bands bands_;
  std::array<Sheets, Frame::kCount> sheets_{};
};

/// What one search has to look at: the walls, and the cells that it is looking for. A cell is
/// *clear* if it is open and has no fence, so that sight passes it with no more ado. With
/// `kDiscs` it is open if it is no wall, though the passage is still that of the footing.
///
/// Whatever reads it is compiled twice. Without `kShaped` it knows only the model's walls, and may
/// be used unless the scene is `shaped()`. Coordinates are a frame's, and may be those of images.
class Scene {
 public:
  /// It then holds until the grid is edited, and nothing is sought. `obstacles` may be null.
  void assign(Model& model, bool backward, const Obstacles* obstacles);
  /// Has scans report on some cells, and perhaps on others near them.
  void seek(std::span<const Cell> cells);
  void seek_everything();

  [[nodiscard]] bool shaped() const {
    return fenced_ || wraps_ || !blocked_.empty() || !sought_.empty();
  }
  [[nodiscard]] bool fenced() const { return fenced_; }
  [[nodiscard]] bool wraps() const { return wraps_; }
  /// Whether a leg may pass between two walls that touch at a corner.
  [[nodiscard]] bool opens_corners() const { return opens_corners_; }
  [[nodiscard]] const Passage& passage() const { return passage_; }

  /// What does not change within a frame.
  struct Side {
    Sheets sheets{};
    Rect map{};
    Cell period{};  ///< 0 on an axis that does not wrap.
    Rect sought{};  ///< Holds every cell that is.
  };
  [[nodiscard]] const Side& side(Frame frame) const { return sides_[frame.number()]; }

  /// For `Sheet::kSpan` cells from one on: whether the column of its band is clear.
  template <bool kShaped>
  [[nodiscard]] Word clear(Frame frame, std::size_t level, Cell first) const {
    if constexpr (kShaped) {
      const Word walls = read(side(frame).sheets, frame, level, first);
      return blocked_.empty() ? walls : walls & ~read(blocked_.sheets(frame), frame, level, first);
    }
    return side(frame).sheets[level].bits(first.x, first.y >> band_shift(level));
  }
  /// Likewise, whether it may hold a cell that is sought, within the box of those.
  [[nodiscard]] Word sought(Frame frame, std::size_t level, Cell first) const {
    return sought_.empty() ? ~Word{0} : read(sought_.sheets(frame), frame, level, first);
  }
  /// How many rows of its band a row and those after it are.
  template <bool kShaped>
  [[nodiscard]] int rows_left(Frame frame, std::size_t level, int row) const {
    const int rows = 1 << band_shift(level);
    if (!kShaped || side(frame).period.y == 0) return rows - (row & (rows - 1));
    row = on_map(row, side(frame).map.y, side(frame).period.y);
    return std::min(rows - (row & (rows - 1)), bottom(side(frame).map) - row);
  }

  [[nodiscard]] bool stands(Frame frame, Cell cell) const {
    return passage_.stands(frame.cell_to_map(cell));
  }
  [[nodiscard]] bool may_step(Frame frame, Cell from, Cell by) const {
    return passage_.may_step(frame.cell_to_map(from), frame.to_map(by));
  }

 private:
  [[nodiscard]] static int on_map(int at, int first, int period) {
    return period == 0 || unsigned(at - first) < unsigned(period) ? at : first + modulo(at, period);
  }
  [[nodiscard]] Word read(const Sheets& sheets, Frame frame, std::size_t level, Cell first) const {
    return wraps_ ? read_images(sheets[level], side(frame), band_shift(level), first)
                  : sheets[level].bits(first.x, first.y >> band_shift(level));
  }
  [[nodiscard]] static Word read_images(Sheet sheet, const Side& side, int shift, Cell first);
  void seek_in(Rect box);

  Passage passage_;
  std::array<Side, Frame::kCount> sides_{};
  Marks blocked_;
  Marks sought_;
  Rect box_;  ///< Of what is sought.
  std::uint64_t revision_ = ~std::uint64_t{0};
  bool fenced_ = false;
  bool wraps_ = false;
  bool opens_corners_ = false;
};

}  // namespace wayfield::detail
