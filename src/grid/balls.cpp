#include "grid/balls.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "grid/clearance.hpp"
#include "grid/envelope.hpp"

namespace wayfield::detail {
namespace {

/// One row of a ball, as seen from its centre.
struct BallRow {
  int columns;
  int rows;
  int floors;
};

/// Those with no negative offset, the narrowest first.
std::vector<BallRow> quarter_of_ball(const Lattice& lattice, double radius) {
  std::vector<BallRow> quarter;
  for (int floors = 0; floors <= lattice.floors_within(radius); ++floors) {
    for (int rows = 0; rows < lattice.floor_rows; ++rows) {
      const int columns = columns_under_ball(lattice, rows, floors, radius);
      if (columns < 0) break;
      quarter.push_back({columns, rows, floors});
    }
  }
  std::ranges::sort(quarter, {}, &BallRow::columns);
  return quarter;
}

/// Widens each stretch of set bits by one on either side.
void widen_by_one(std::span<Word> words) {
  Word carried = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Word own = words[i];
    words[i] |= own << 1 | own >> 1 | carried | (i + 1 < words.size() ? words[i + 1] << 63 : 0);
    carried = own >> 63;
  }
}

}  // namespace

int columns_under_ball(const Lattice& lattice, int rows, int floors, double radius) {
  radius *= kSnug;
  const CellSize size = lattice.cell_size(0);
  const double aside = std::hypot(std::max(std::abs(rows) - 0.5, 0.0) * size.y,
                                  std::max(std::abs(floors) - 0.5, 0.0) * lattice.cell_depth);
  if (aside > radius) return -1;
  const double across = std::sqrt((radius - aside) * (radius + aside));
  return int(std::min<double>(across / size.x + 0.5, lattice.shape.width));
}

// The walls of each row are widened, and cleared from the rows around it. So empty space costs
// nothing but a copy.
void fit_balls(const Lattice& lattice, const BitPlane& open, Cuboid block, double radius,
               BitPlane& fitting) {
  const int first = block.x >> 6;
  const int end = (block.x + block.width + 63) >> 6;
  const Rect plan{block.y, block.z, block.height, block.depth};  // Of rows and floors.
  const auto row_at = [&](Cell at) { return at.x + at.y * lattice.floor_rows; };
  for_each_cell(plan, [&](Cell at) {
    std::copy(open.row(row_at(at)) + first, open.row(row_at(at)) + end,
              fitting.row(row_at(at)) + first);
  });

  const std::vector<BallRow> quarter = quarter_of_ball(lattice, radius);
  const int margin = (quarter.back().columns + 63) / 64;
  const int seen = std::max(first - margin, 0);
  const int seen_end = std::min(end + margin, open.row_words());
  const Shape all_rows{lattice.floor_rows, lattice.floors};
  std::vector<Word> walls(std::size_t(seen_end - seen));
  for_each_cell(all_rows.around(plan, lattice.cells_within(radius, true)), [&](Cell at) {
    const Word* own = open.row(row_at(at)) + seen;
    std::transform(own, own + walls.size(), walls.begin(), [](Word word) { return ~word; });
    if (seen_end == open.row_words()) walls.back() &= ~Word{0} >> (-lattice.shape.width & 63);
    if (std::ranges::all_of(walls, [](Word word) { return word == 0; })) return;

    // A neighbouring row that has all these walls too is nearer to everything on its side.
    const auto reach = [&](Cell way) {
      if (!all_rows.contains(at + way)) return 0;
      const Word* other = open.row(row_at(at + way)) + seen;
      Word bare = 0;
      for (std::size_t i = 0; i < walls.size(); ++i) bare |= walls[i] & other[i];
      return bare == 0 ? 0 : kMaxSide;
    };
    const Cell before{reach({-1, 0}), reach({0, -1})};
    const Cell after{reach({1, 0}), reach({0, 1})};
    const Rect wanted = intersection(
        plan, {at.x - before.x, at.y - before.y, before.x + after.x + 1, before.y + after.y + 1});
    int widened = 0;
    for (const auto [columns, rows, floors] : quarter) {
      for (const Cell by :
           {Cell{rows, floors}, {-rows, floors}, {rows, -floors}, {-rows, -floors}}) {
        if (!wanted.contains(at + by)) continue;
        for (; widened < columns; ++widened) widen_by_one(walls);
        Word* target = fitting.row(row_at(at + by));
        for (int word = first; word < end; ++word) target[word] &= ~walls[std::size_t(word - seen)];
      }
    }
  });
}

Buffer<double> squared_clearance_in(const Lattice& lattice, const BitPlane& open, Cuboid block) {
  const std::array sides{block.width, block.height, block.depth};
  const std::array sizes{lattice.cell_size(0).x, lattice.cell_size(0).y, lattice.cell_depth};
  Buffer<double> squared(Shape{block.width, block.height * block.depth}.cells());
  double* next = squared.data();
  lattice.for_each_slice(block, [&](Rect slice) {
    for_each_cell(slice, [&](Cell cell) { *next++ = open.test(cell) ? kInfinity : 0; });
  });
  Envelope envelope;
  for (std::size_t axis = 0, stride = 1; axis < 3; stride *= std::size_t(sides[axis++])) {
    const auto count = std::size_t(sides[axis]);
    for (std::size_t number = 0; number < squared.size() / count; ++number) {
      double* line = &squared[number / stride * stride * count + number % stride];
      envelope.clear(sizes[axis]);
      for (std::size_t i = 0; i < count; ++i) {
        if (line[i * stride] < kInfinity) envelope.add(int(i), line[i * stride]);
      }
      for (std::size_t i = 0; i < count; ++i) line[i * stride] = envelope.at(int(i));
    }
  }
  return squared;
}

}  // namespace wayfield::detail
