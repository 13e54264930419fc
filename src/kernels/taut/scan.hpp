#pragma once

#include <algorithm>
#include <bit>
#include <tuple>

#include "kernels/taut/corners.hpp"
#include "kernels/taut/pile.hpp"

// What can be seen from a point. Rays go down the rows in cones, which walls narrow and split, as
// the intervals do in Harabor, Grastien, Öz and Aksakalli, "Optimal Any-Angle Pathfinding in
// Practice" (2016).
//
// A ray is known by its slope, in columns for each row. Each slope is one division of two whole
// numbers of parts, whose products with those of another are under 2^51. So two slopes are equal as
// doubles only if they are equal as fractions, and comparing them is exact.

namespace wayfield::detail {

/// A point, and the frame in which it looks down and to the right.
struct Eye {
  Frame frame{};
  Cell cell{};    ///< Of the frame. Rows and columns of a scan count from it.
  Point inset{};  ///< From that cell's top-left corner: 0,0 at a corner, and else inside the cell.
};

/// The rays with slopes from `low` to `high`, which have come as far as the top of a row. With
/// `high` at 0 it is the one ray from a corner down the left side of its cell's column. That ray is
/// no part of any other cone, and neither is the one along the top of row 0.
struct Cone {
  double low = 0;
  double high = 0;
  int row = 0;
};

/// The two cones that stand for a wedge from straight down to an offset. The second is for the
/// transposed eye, and has rays only if the first alone might run far along a row.
template <bool kShaped>
[[nodiscard]] std::array<Cone, 2> cones_of(const Scene& scene, Eye eye, Point edge) {
  const bool wide = edge.x > Sheet::kSpan * edge.y &&
                    ((kShaped && scene.fenced()) ||
                     std::countr_one(scene.clear<kShaped>(eye.frame, 0, eye.cell)) >= Sheet::kSpan);
  if (wide) return {{{0, 1}, {edge.y / edge.x, 1}}};
  return {{{0, edge.y == 0 ? kInfinity : edge.x / edge.y}, {}}};
}

/// What a scan writes to. One serves for any number of scans in turn.
struct ScanMemory {
  struct Sighting {
    int column;
    int row;
    Wedges wedges;
  };
  Pile<Cone> cones;
  Pile<Sighting> corners;
};

/// Follows cones from one eye, and tells a viewer of what they meet. The viewer has these:
///
/// - `bool goes_on(Cone)`, asked every few rows. A cone that it stops may be run again later.
/// - `bool corner(Frame, Cell corner, Point by, Wedges)`, for each corner in sight that a route
/// could
///   turn round, with its offset from the eye. False stops a ray down a border. Other corners are
///   told at the end of a run.
/// - `void stretch(int first, int last, Cone)`, for columns of the cone's row that may be sought.
///   A point inside one of those cells is in sight if its slope is within the cone.
///
/// What lies exactly behind a corner that casts a shadow is left to a scan from that corner.
template <bool kShaped, class Viewer>
class Scan {
 public:
  Scan(const Scene& scene, Eye eye, Viewer& viewer, ScanMemory& memory)
      : scene_(scene),
        side_(scene.side(eye.frame)),
        eye_(eye),
        viewer_(viewer),
        memory_(memory),
        sheets_(side_.sheets),
        sought_{side_.sought.x - eye.cell.x, side_.sought.y - eye.cell.y, side_.sought.width,
                side_.sought.height},
        last_column_(kShaped && side_.period.x != 0 ? kFarthest : right(side_.map) - eye.cell.x) {}

  void run(Cone cone) {
    if (cone.high == 0) return follow_border(cone.row);
    memory_.cones.clear();
    memory_.corners.clear();
    for (bool wanted = true;; wanted = viewer_.goes_on(cone)) {
      if (wanted) follow(cone);
      if (memory_.cones.empty()) break;
      cone = memory_.cones.pop();
    }
    for (std::size_t i = 0; i < memory_.corners.size(); ++i) {
      const auto [column, row, wedges] = memory_.corners[i];
      std::ignore =
          viewer_.corner(eye_.frame, eye_.cell + Cell{column, row}, offset_of(column, row), wedges);
    }
  }

 private:
  static constexpr int kSpan = Sheet::kSpan;
  static constexpr int kFarthest = 1 << 29;
  /// Columns are only a guide to where to look, and this keeps rounding from leaving one out.
  static constexpr double kMargin = 1e-5;

  struct Columns {
    int first;
    int last;
  };

  [[nodiscard]] static double next_up(double slope) {
    return std::bit_cast<double>(std::bit_cast<std::int64_t>(slope) + 1);
  }
  [[nodiscard]] static double next_down(double slope) {
    return std::bit_cast<double>(std::bit_cast<std::int64_t>(slope) - 1);
  }
  [[nodiscard]] Point offset_of(int column, int row) const {
    return {column - eye_.inset.x, row - eye_.inset.y};
  }
  [[nodiscard]] double slope_of(int column, int row) const {
    return (column - eye_.inset.x) / (row - eye_.inset.y);
  }
  /// Those that a cone touches in its next so many rows.
  [[nodiscard]] Columns columns_of(Cone cone, int rows) const {
    const double top = cone.row - eye_.inset.y;
    const double from = cone.low * std::max(top, 0.0) + (eye_.inset.x - kMargin);
    const double to = cone.high * (top + rows) + (eye_.inset.x + kMargin);
    return {int(from), int(std::min(to, double(last_column_)))};
  }

  [[nodiscard]] Word clear(std::size_t level, Cell first) const {
    return kShaped ? scene_.clear<true>(eye_.frame, level, first)
                   : sheets_[level].bits(first.x, first.y >> band_shift(level));
  }
  /// The first of some columns whose bit is set in `bits(cell)`, or else one that is past them.
  [[nodiscard]] int find(Columns columns, int row, const auto& bits) const {
    for (int column = columns.first;; column += kSpan) {
      const int count = std::countr_zero(bits(eye_.cell + Cell{column, row}) | Word{1} << kSpan);
      if (count < kSpan || column + count > columns.last) return column + count;
    }
  }
  [[nodiscard]] int find_unclear(std::size_t level, Columns columns, int row) const {
    return find(columns, row, [&](Cell cell) { return ~clear(level, cell); });
  }
  [[nodiscard]] bool holds_sought(std::size_t level, Columns columns, int row, int rows) const {
    if (!overlap(sought_, {columns.first, row, columns.last + 1 - columns.first, rows}))
        [[likely]] {
      return false;
    }
    const auto bits = [&](Cell cell) { return scene_.sought(eye_.frame, level, cell); };
    // A cone may be endless until it meets the wall in its first row.
    columns.last = std::min({columns.last, right(sought_), columns.first + side_.map.width});
    return !kShaped || find(columns, row, bits) <= columns.last;
  }
  /// Whether nothing meets the cone in so many rows, which are of one band.
  [[nodiscard]] bool passes(std::size_t level, Cone cone, int rows) const {
    const Columns columns = columns_of(cone, rows);
    return find_unclear(level, columns, cone.row) > columns.last &&
           !holds_sought(level, columns, cone.row, rows);
  }
  [[nodiscard]] int rows_left(std::size_t level, Cone cone) const {
    return scene_.rows_left<kShaped>(eye_.frame, level, eye_.cell.y + cone.row);
  }

  void follow(Cone cone) {
    // No band of each level is tried before these rows.
    int next_broad = cone.row + 1;
    int next_narrow = cone.row;
    do {
      if (kShaped && scene_.wraps() && !trim_images(cone)) return;
      if (cone.row >= next_broad) {
        next_broad = cone.row + rows_left(2, cone);
        if (passes(2, cone, next_broad - cone.row)) {
          cone.row = next_broad;
          continue;
        }
      }
      const int end = cone.row + rows_left(1, cone);
      if (cone.row >= next_narrow && passes(1, cone, end - cone.row)) cone.row = end;
      while (cone.row < end) {
        if (!cross(cone)) return;
      }
      // A slide ends where something changes.
      if (cone.row > end) next_broad = next_narrow = cone.row + 1;
    } while (viewer_.goes_on(cone));
  }

  /// On a map that wraps, no shortest route sees a nearer image of a point than the one it goes to,
  /// or has a leg that passes more cells than there are. False if nothing is left.
  [[nodiscard]] bool trim_images(Cone& cone) const {
    if (side_.period.x != 0 && cone.row != 0) {
      cone.high = std::min(cone.high, cone.low + (side_.period.x + 1) / (cone.row - eye_.inset.y));
    }
    const double cells = std::min(double(side_.map.width) * side_.map.height, kFarthest / 2.0);
    return cone.row <= cells && cone.low * (cone.row - 1) <= cells;
  }

  /// Takes a cone through its row. One piece of it goes on, unless the result is false.
  [[nodiscard]] bool cross(Cone& cone) {
    kept_.row = 0;
    if (!kShaped || !scene_.fenced() || cone.row == 0 || cross_fences(cone)) cross_walls(cone);
    cone = kept_;
    return cone.row != 0;
  }
  void keep(Cone cone) {
    if (kept_.row != 0) memory_.cones.push(kept_);
    kept_ = {cone.low, cone.high, cone.row + 1};
  }

  void report(int column, int row) {
    const Wedges wedges = wedges_at<kShaped>(scene_, eye_.frame, eye_.cell + Cell{column, row});
    memory_.corners.push({column, row, wedges}, wedges != 0);
  }
  /// A shadow begins at a corner, and `lit` gets the rays before it. False if there are no others.
  [[nodiscard]] bool enter_shadow(Cone cone, int column, int row, const auto& lit) {
    const double slope = slope_of(column, row);
    if (slope > cone.high) return lit(cone), false;
    if (slope < cone.low) return true;
    report(column, row);
    if (cone.low < next_down(slope)) lit(Cone{cone.low, next_down(slope), cone.row});
    return true;
  }
  /// The shadow ends at a corner on the top of the row. False if no ray is left.
  [[nodiscard]] bool leave_shadow(Cone& cone, int column) {
    const double slope = slope_of(column, cone.row);
    if (slope > cone.high) return false;
    if (slope < cone.low) return true;
    report(column, cone.row);
    cone.low = next_up(slope);
    return cone.low < cone.high;
  }

  /// The fences along the top of the row come first. What is left of the cone has not yet crossed.
  [[nodiscard]] bool cross_fences(Cone& cone) {
    const Columns all = columns_of(cone, 0);
    for (int at = all.first; at <= all.last; ++at) {
      if ((at = find_unclear(0, {at, all.last}, cone.row)) > all.last) break;
      const Cell cell = eye_.cell + Cell{at, cone.row};
      if (!scene_.stands(eye_.frame, cell) || !scene_.stands(eye_.frame, cell - Cell{0, 1}) ||
          scene_.may_step(eye_.frame, cell - Cell{0, 1}, {0, 1})) {
        continue;
      }
      if (at > all.first && !enter_shadow(cone, at, cone.row, [&](Cone lit) { cross_walls(lit); }))
        return false;
      if (!leave_shadow(cone, at + 1)) return false;
    }
    return true;
  }

  /// The first wall from a column on. A fence on the left of a cell is a wall with no width.
  [[nodiscard]] Columns next_wall(Columns columns, int row) const {
    int at = find_unclear(0, columns, row);
    if (!kShaped || !scene_.fenced()) {
      if (at > columns.last) return {at, at};
      const auto bits = [&](Cell cell) { return clear(0, cell); };
      return {at, find({at, row == 0 ? at : columns.last}, row, bits) - 1};
    }
    for (; at <= columns.last; at = find_unclear(0, {at + 1, columns.last}, row)) {
      const Cell cell = eye_.cell + Cell{at, row};
      if (!scene_.stands(eye_.frame, cell)) break;
      if (at > columns.first && !scene_.may_step(eye_.frame, cell - Cell{1, 0}, {1, 0}))
        return {at, at - 1};
    }
    return {at, at};
  }

  /// One wall takes the right of the cone. For as long as it comes no further right, it has no
  /// corner that matters, and only its last row narrows the cone.
  void slide(Cone cone, int first, int wall) {
    constexpr double kMostRows = 64;
    if (slope_of(wall, cone.row + 1) > cone.high) return keep(cone);
    int end = cone.row + int(std::min(kMostRows, wall / cone.low - cone.row));
    if (overlap(sought_, {first, cone.row, wall - first, end - cone.row})) end = sought_.y;
    const int base = std::max(first, wall - (kSpan - 1));
    Word open = (Word{1} << (wall - base)) - 1;
    for (; cone.row + 1 < end; ++cone.row) {
      const Word next = clear(0, eye_.cell + Cell{base, cone.row + 1}) & (2 * open + 1);
      if ((next & (next + 1)) != 0 || next - 1 >= open) break;
      if (base != first && find_unclear(0, {first, base - 1}, cone.row + 1) < base) break;
      open = next;
    }
    std::ignore = enter_shadow(cone, base + std::countr_one(open), cone.row + 1,
                               [&](Cone lit) { keep(lit); });
  }

  void cross_walls(Cone cone) {
    const Columns all = columns_of(cone, 1);
    const bool seeking = holds_sought(0, all, cone.row, 1);
    for (int from = all.first;;) {
      const Columns wall = next_wall({from, all.last}, cone.row);
      if (seeking) {
        viewer_.stretch(std::max(from, sought_.x),
                        std::min({wall.first - 1, all.last, right(sought_) - 1}), cone);
      }
      if (wall.first > all.last) return keep(cone);
      if (wall.first > from && from == all.first &&
          (cone.row == 0 || wall.last >= columns_of(cone, 0).last) &&
          !(kShaped && scene_.fenced()) && !seeking) {
        return slide(cone, from, wall.first);
      }
      if (wall.first > all.first &&
          !enter_shadow(cone, wall.first, cone.row + 1, [&](Cone lit) { keep(lit); })) {
        return;
      }
      from = wall.last + 1;
      if (from > all.last || cone.row == 0 || !leave_shadow(cone, from)) return;
    }
  }

  /// The ray down a border keeps to the cells on its right. Where a route could cross to the left,
  /// that is a corner, which is seen in the mirrored frame.
  void follow_border(int row) {
    const Frame frame = eye_.frame;
    const bool fenced = kShaped && scene_.fenced();
    do {
      const int top = eye_.cell.y + row;
      const Word own = scene_.clear<kShaped>(frame.transposed(), 0, {top, eye_.cell.x});
      const Word other = scene_.clear<kShaped>(frame.transposed(), 0, {top, eye_.cell.x - 1});
      Word stops = ~own >> 1 | (~other & other >> 1);
      if (fenced) stops |= ~own | ~other >> 1;
      for (stops &= (Word{1} << (kSpan - 1)) - 1; stops != 0; stops &= stops - 1) {
        const int rows = std::countr_zero(stops) + 1;
        const Cell corner{-eye_.cell.x, top + rows};
        const Wedges wedges = wedges_at<kShaped>(scene_, frame.mirrored(), corner);
        if (wedges != 0 &&
            !viewer_.corner(frame.mirrored(), corner, {0, double(row + rows)}, wedges))
          return;
        if (fenced ? !scene_.may_step(frame, {eye_.cell.x, top + rows - 1}, {0, 1})
                   : (own >> rows & 1) == 0) {
          return;
        }
      }
      row += kSpan - 1;
    } while (row <= side_.map.height && viewer_.goes_on({0, 0, row}));
  }

  const Scene& scene_;
  const Scene::Side& side_;
  const Eye eye_;
  Viewer& viewer_;
  ScanMemory& memory_;
  const Sheets sheets_;
  const Rect sought_;
  const int last_column_;
  Cone kept_;
};

}  // namespace wayfield::detail
