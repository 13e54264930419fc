#include "model/passage.hpp"

namespace wayfield::detail {

Passage::Passage(Model& model, bool backward, const Obstacles* obstacles)
    : lattice_(&model.grid()),
      footing_(&model.footing()),
      barriers_(model.barriers()),
      obstacles_(obstacles),
      corners_(model.rules().cut_corners),
      backward_(backward),
      plain_(barriers_ == nullptr && obstacles == nullptr && !lattice_->wraps() &&
             corners_ == CutCorners::never) {}

bool Passage::ground_lets(Cell from, Cell by) const {
  if (kept_ != nullptr) return kept_->allow(from, by);
  return ground_allows(barriers_, from, move_by(by), backward_, corners_,
                       [this](Cell cell) { return stands(cell); });
}

std::array<int, 4> Passage::ways_round(Cell from, Cell toward) const {
  std::array<int, 4> before{0, -1, -1, -1};
  std::array<int, 4> queue{};
  for (std::size_t done = 0, found = 1; done < found; ++done) {
    const Cell here = round(from, toward, queue[done]);
    for (std::size_t next = 1; next < 4; ++next) {
      if (before[next] >= 0 || !may_step(here, round(from, toward, int(next)) - here)) continue;
      before[next] = queue[done];
      queue[found++] = int(next);
    }
  }
  return before;
}

}  // namespace wayfield::detail
