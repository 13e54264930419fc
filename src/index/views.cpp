// Between two bends a path uses just two neighbouring moves, and every order of its steps is open.
// So the cells that see a corner are found wedge by wedge: sweep along one move, cast rays along
// the other, and never let a ray outrun the one before.
//
//     C r r r r r #
//     . w r r r D . .      the sweep w sends out rays r, which end at a wall,
//     . . w r # . . .      or on another corner D of the wedge's slant
//     . . . w r . . .

#include "index/views.hpp"

#include <numeric>

#include "lattice/moves.hpp"

namespace wayfield::detail {
namespace {

/// The open cells that are no corners of one slant, by rows and by columns.
class Clearing {
 public:
  Clearing(const BitPlane& footing, const Corners& corners, unsigned slant)
      : rows_(footing), columns_({footing.shape().height, footing.shape().width}) {
    for (const Cell cell : corners.cells()) {
      if ((corners.slants(cell) & slant) != 0) rows_.set(cell, false);
    }
    columns_.copy_transposed(rows_, rows_.shape().whole());
  }

  /// How many cells in a line are clear, from `first` on; any number over `most` if more are.
  [[nodiscard]] int ahead(Cell first, Move move, int most) const {
    const bool level = kMoves[move].y == 0;
    const Word* line = level ? rows_.row(first.y) : columns_.row(first.x);
    const int at = level ? first.x : first.y;
    for (int passed = 0;; passed += 64) {
      const int cells = move < kWest ? std::countr_one(window(line, at + passed))
                                     : std::countl_one(window(line, at - passed - 63));
      if (cells < 64 || passed + 64 > most) return passed + cells;
    }
  }

 private:
  BitPlane rows_;
  BitPlane columns_;
};

class Painter {
 public:
  Painter(Model& model, const Corners& corners)
      : corners_(corners),
        shape_(model.shape()),
        footing_(model.footing()),
        masks_(model.masks()),
        moves_(model.rules().moves),
        clearings_{{{footing_, corners, 1}, {footing_, corners, 2}}} {}

  /// Adds the cells that see one corner.
  void paint(std::uint32_t corner, Views::Canvas& canvas) {
    canvas_ = &canvas;
    const Cell from = corners_.cells()[corner];
    for_each_move(kStraightMoves, [&](Move move) {
      const Cell first = moved(from, move);
      const int clear = clearings_[0].ahead(first, move, kMaxSide);
      paint_ray(first, move, std::min(clear, clearings_[1].ahead(first, move, clear)), kMaxSide);
    });
    for_each_move(sweeping_moves(moves_), [&](Move sweep) {
      for (const int side : {-1, 1}) paint_wedge(from, sweep, ray_beside(sweep, side, moves_));
    });
  }

 private:
  void paint_wedge(Cell cell, Move sweep, Move ray) {
    const unsigned slant = slants_of(moved(kMoves[sweep], ray));
    if ((corners_.slants(cell) & slant) == 0) return;
    const Clearing& clearing = clearings_[slant >> 1];
    int reach = clearing.ahead(moved(cell, ray), ray, kMaxSide);
    while (reach >= 0 && ((masks_.at(shape_.id(cell)) >> sweep) & 1) != 0) {
      cell = moved(cell, sweep);
      const int clear = clearing.ahead(cell, ray, reach);
      paint_ray(cell, ray, clear, reach);
      reach = std::min(reach, clear - 1);
    }
  }

  /// The clear cells and the corner that ends them, if one does, up to `reach` steps from `first`.
  void paint_ray(Cell first, Move move, int clear, int reach) {
    const int cells =
        clear > reach ? reach + 1 : clear + int(footing_.test(moved(first, move, clear)));
    if (move >= kWest) first = moved(first, move, cells - 1);
    canvas_->paint(first, kMoves[move].y == 0, cells);
  }

  const Corners& corners_;
  Shape shape_;
  const BitPlane& footing_;
  const MoveMasks& masks_;
  int moves_;
  std::array<Clearing, 2> clearings_;
  Views::Canvas* canvas_ = nullptr;
};

struct Patch {
  Word cells;
  std::uint32_t block;
  std::uint32_t corner;
};

}  // namespace

std::optional<Views> Views::of(Model& model, const Corners& corners, Effort& effort) {
  Painter painter(model, corners);
  const auto paint = [&](std::uint32_t corner, Canvas& canvas) {
    with_isa(model.isa(), [&] { painter.paint(corner, canvas); });
  };
  return of(model.shape(), corners.cells().size(), paint, effort);
}

std::optional<Views> Views::of(Shape shape, std::size_t corners, const Paint& paint,
                               Effort& effort) {
  const std::size_t most_patches = std::clamp<std::size_t>(4 * shape.cells(), 1 << 22, kNone);
  Views views;
  views.blocks_across_ = std::size_t(shape.width + 7) / 8;
  views.first_.resize(views.block_of({shape.width - 1, shape.height - 1}) + 2);
  std::vector<Patch> patches;
  Canvas canvas(views);
  for (std::uint32_t corner = 0; corner < corners; ++corner) {
    paint(corner, canvas);
    for (const std::uint32_t block : canvas.painted_) {
      patches.push_back({std::exchange(canvas.blocks_[block], 0), block, corner});
    }
    canvas.painted_.clear();
    if (patches.size() > most_patches || !effort.goes_on()) return std::nullopt;
  }

  for (const Patch& patch : patches) ++views.first_[patch.block];
  std::partial_sum(views.first_.begin(), views.first_.end(), views.first_.begin());
  views.cells_.resize(patches.size());
  views.corners_.resize(patches.size());
  for (const Patch& patch : patches) {
    if (!effort.goes_on()) return std::nullopt;
    const std::uint32_t place = --views.first_[patch.block];
    views.cells_[place] = patch.cells;
    views.corners_[place] = patch.corner;
  }
  return views;
}

}  // namespace wayfield::detail
