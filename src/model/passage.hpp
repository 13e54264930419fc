#pragma once

#include <array>

#include "model/obstacles.hpp"

namespace wayfield::detail {

/// The legal steps as they once were, for an answer that outlives edits.
class KeptSteps {
 public:
  virtual ~KeptSteps() = default;
  /// From a cell or an image, by one of the 8 moves.
  [[nodiscard]] virtual bool allow(Cell from, Cell by) const = 0;
};

/// Where a straight leg may pass. It crosses the side of a cell where a step may, and a point where
/// four cells meet if steps lead round that point. So legs join the same cells as 8 moves do.
class Passage {
 public:
  Passage() = default;
  /// Backward, each step stands for the one against it. `obstacles` may be null.
  Passage(Model& model, bool backward, const Obstacles* obstacles);
  /// Both outlive it. It knows only of steps, so it is not asked who `stands` where.
  Passage(const Lattice& lattice, const KeptSteps& steps) : lattice_(&lattice), kept_(&steps) {}

  [[nodiscard]] const Lattice& grid() const { return *lattice_; }

  /// These take cells or images.
  [[nodiscard]] bool stands(Cell cell) const {
    cell = lattice_->wrapped(cell);
    return lattice_->shape.contains(cell) &&
           (obstacles_ == nullptr ? footing_->test(cell) : obstacles_->can_stand(cell));
  }
  /// From an open cell, by one of the 8 moves.
  [[nodiscard]] bool may_step(Cell from, Cell by) const {
    if (!plain_) return ground_lets(from, by);
    const auto open = [&](int x, int y) { return int(footing_->test(from + Cell{x, y})); };
    return (open(by.x, by.y) & open(by.x, 0) & open(0, by.y)) != 0;
  }

  /// The four cells at a corner of `from` are numbered 0 for itself, plus 1 for a column and 2 for
  /// a row `toward` that corner. For each, this gives the one before it on a way with the fewest
  /// steps from 0, or -1 if there is none.
  [[nodiscard]] std::array<int, 4> ways_round(Cell from, Cell toward) const;
  [[nodiscard]] static Cell round(Cell from, Cell toward, int number) {
    return {from.x + (number & 1) * toward.x, from.y + (number >> 1) * toward.y};
  }

 private:
  [[nodiscard]] bool ground_lets(Cell from, Cell by) const;

  const Lattice* lattice_ = nullptr;
  const KeptSteps* kept_ = nullptr;
  const BitPlane* footing_ = nullptr;
  const Barriers* barriers_ = nullptr;
  const Obstacles* obstacles_ = nullptr;
  CutCorners corners_ = CutCorners::never;
  bool backward_ = false;
  bool plain_ = false;  ///< Only the footing counts, and no corner may be cut.
};

}  // namespace wayfield::detail
