#include "model/walker.hpp"

#include <algorithm>
#include <utility>

namespace wayfield::detail {
namespace {

struct Summits {
  std::vector<int> floors;  ///< By column, as in `Walker`.

  void mend(const Lattice& lattice, const BitPlane& footing, Rect area) {
    const Shape plan{lattice.shape.width, lattice.floor_rows};
    floors.resize(plan.cells());
    // A summit that has been mined away is left too high, which costs only a longer look.
    footing.for_each_near_set(area, 0, [&](Cell cell) {
      const auto [x, y, z] = lattice.voxel_of(cell);
      int& summit = floors[plan.id({x, y})];
      summit = std::max(summit, z);
    });
  }
};

}  // namespace

void fit_walkers(const Lattice& lattice, const BitPlane& passable, int headroom, Rect area,
                 BitPlane& footing) {
  const int rows = lattice.floor_rows;
  footing.change_words(area, [&](Word& word, Word bits, Cell first, int) {
    const auto open = [&](int y) { return passable.row(y)[first.x >> 6]; };
    Word fits = first.y < rows ? bits : bits & ~open(first.y - rows);
    for (int floor = 0, y = first.y; fits != 0 && floor < headroom && y < lattice.shape.height;
         ++floor, y += rows) {
      fits &= open(y);
    }
    // Most of a volume is air or rock, whose words take no memory until they are written.
    if ((word & bits) != fits) word = (word & ~bits) | fits;
  });
}

Walker::Walker(Model& model, bool backward, const Obstacles* obstacles)
    : grid_(&model.grid()),
      plan_{grid_->shape.width, grid_->floor_rows},
      passable_(&model.passable()),
      footing_(&model.footing()),
      obstacles_(obstacles),
      moves_(model.moves().moves),
      corners_(model.rules().cut_corners),
      headroom_(std::min(model.rules().headroom.value_or(1), grid_->floors)) {
  const auto mend = [&](Summits& summits, Rect edited) {
    summits.mend(*grid_, *footing_, model.affected_by(edited));
  };
  summits_ = model.shared<Summits>().current(model.grid(), 0, mend).floors.data();

  const Rules& rules = model.rules();
  for_each_move(moves_, [&](Move move) {
    const auto floors_within = [&](double height, double grade) {
      const double most = std::min(height, grade / 100 * model.moves().lengths_from(0)[move]);
      return int(std::min<double>(inclusive(most / grid_->cell_depth), grid_->floors));
    };
    most_up_[move] = floors_within(rules.max_climb, rules.max_uphill);
    most_down_[move] = floors_within(rules.max_drop, rules.max_downhill);
  });
  if (backward) std::swap(most_up_, most_down_);
}

}  // namespace wayfield::detail
