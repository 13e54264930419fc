#pragma once

#include <memory>

#include "kernels/eikonal/tighten.hpp"
#include "search/cell_labels.hpp"

namespace wayfield::detail::eikonal {

/// Where most cells have the least charge, the shortest route among the walls alone is often the
/// cheapest too. Its length at that charge is a lower bound, so its true price tells whether it is.
///
/// If it passes a few dear cells, it is tightened there. It then stands only if it is close to the
/// bound, and no dearer than the same bound for 16 moves.
class TautGuess {
 public:
  TautGuess(Model& model, CellLabels& labels) : model_(model), labels_(labels) {}

  [[nodiscard]] bool is_worthwhile();
  /// The ground outlives the search.
  void begin(const Task& task, const Ground& ground);
  /// It gives up if the guess does not stand.
  [[nodiscard]] Progress advance(Budget& budget);
  /// After the end. It has no lines if there is no route within the task's `max_cost`.
  [[nodiscard]] Course course() const;

 private:
  enum class Stage : std::uint8_t { searching, tightening, stepping };

  [[nodiscard]] Progress end_search();
  [[nodiscard]] Progress end_tightening();
  [[nodiscard]] Progress end_stepping();
  /// What every route pays beyond the least charge, to leave its first cell and enter its last.
  [[nodiscard]] double toll_at_ends() const;

  Model& model_;
  CellLabels& labels_;
  std::unique_ptr<Kernel> taut_;
  std::unique_ptr<Model> in_steps_;  ///< With 16 moves.
  std::unique_ptr<Kernel> knights_;

  Task task_;
  Watcher watcher_;
  const Ground* ground_ = nullptr;
  Stage stage_ = Stage::searching;
  double least_ = 1;  ///< The least charge, before it is scaled.
  double bound_ = 0;
  double price_ = 0;
  Way way_;
  Line line_;
  std::ptrdiff_t gap_ = 0;  ///< Where the part that is being tightened was cut out of the line.
  Tightener tightener_;
};

}  // namespace wayfield::detail::eikonal
