#pragma once

#include <functional>
#include <span>
#include <vector>

#include "search/cell_labels.hpp"

namespace wayfield::detail {

/// What a way that begins at a cell costs there; infinite if none may.
using StartCost = std::function<double(Cell)>;

/// Makes the labels of a search true again after edits, in slices. Where the step that gave a label
/// is gone or dearer, it forgets that label and all that hang from it. Every label that is left is
/// the cost of a real way. So a search that corrects labels is exact again once it has expanded the
/// cells around the edits and around what was forgotten.
///
///     a a a a a a a      # is a new wall, and x was reached through it;
///     a w w w w w w      the search goes on from the cells w
///     @ w # x x x x
///     a w w w w w w
///
/// It serves the purpose of Koenig and Likhachev's "D* Lite" (2002), but needs no queue of its own.
class Repair {
 public:
  Repair(Model& model, CellLabels& labels);

  void clear();
  /// Takes on more edits, even half way through. False if starting again would be quicker.
  [[nodiscard]] bool add(std::span<const Rect> edits, const Task& task, StartCost start_cost);
  [[nodiscard]] bool due() const { return due_; }

  /// Takes one from the budget each time it visits a label. True when it has ended.
  [[nodiscard]] bool advance(Budget& budget);
  /// After the end, the cells to expand again. They hold until the next `clear`.
  [[nodiscard]] std::span<const Cell> woken() const { return woken_; }

 private:
  /// Examines the labels of one row of an edited area, and returns the work that this took.
  Budget examine_row(Rect row);
  void examine(Cell cell);
  [[nodiscard]] bool step_holds(Cell cell) const;
  void forget(Cell cell, CellId id);
  /// Labels the cell if it is a start that is new, or whose cheaper way from another is gone.
  void label_start(Cell cell);
  /// Calls `visit(edge, id)` for each labelled cell that a step could join to this one, in either
  /// direction, whether or not that step is legal now.
  void for_each_neighbour(Cell cell, const auto& visit);

  Model& model_;
  CellLabels& labels_;
  Shape shape_;
  Rect inland_;  ///< No move from here leaves the grid.
  std::array<CellId, kMoves.size()> offsets_;
  StartCost start_cost_;
  StepGraph graph_;
  FarSteps steps_back_;  ///< Only a walker's.

  bool due_ = false;
  std::vector<Rect> areas_;  ///< Still to examine.
  std::size_t cells_in_areas_ = 0;
  std::vector<Cell> forgotten_;
  std::size_t followed_ = 0;    ///< So many of those have had their children forgotten.
  std::size_t surrounded_ = 0;  ///< And so many have had their neighbours put in `rim_`.
  Places rim_;                  ///< A later edit may yet make it forget some.
  std::vector<Cell> woken_;
};

}  // namespace wayfield::detail
