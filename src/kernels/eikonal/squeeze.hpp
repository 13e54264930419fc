#pragma once

#include <memory>

#include "kernels/eikonal/course.hpp"
#include "search/cell_labels.hpp"

namespace wayfield::detail::eikonal {

/// The same ground, on which the disc may enter cells at whose centres it has no room.
[[nodiscard]] Ground squeezing(Ground ground);

/// Finds a disc's shortest route among the walls alone. Unlike a march, that passes gaps in which
/// no centre has room.
class Squeeze {
 public:
  Squeeze(Model& model, CellLabels& labels) : model_(model), labels_(labels) {}

  /// It gives up on a route that is too long to cost less than the task's `max_cost`.
  void begin(Task task, const Ground& ground);
  /// True at the end.
  [[nodiscard]] bool advance(Budget& budget) { return search_->advance(budget) == Progress::ended; }

  /// After the end. It is not yet priced, and has no lines if there is no route.
  [[nodiscard]] Course course();
  /// That on which the course is priced.
  [[nodiscard]] const Ground& ground() const { return ground_; }

 private:
  Model& model_;
  CellLabels& labels_;
  std::unique_ptr<Kernel> search_;
  Ground ground_;
};

}  // namespace wayfield::detail::eikonal
