#pragma once

#include <vector>

#include "finder/workspace.hpp"

namespace wayfield::detail {

/// The places of a field, as a search takes them. Searches know no cost under 0, so where a place
/// starts below that, every cost is raised alike and lowered again at the end.
class FieldStarts {
 public:
  /// The query has been checked, and the workspace has its obstacles.
  FieldStarts(Workspace& space, const FieldQuery& query);

  /// Whether the agent can stand at some place, though that may cost too much to be among `cells`.
  [[nodiscard]] bool any_open() const { return any_open_; }
  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  /// These are raised, for a `Task`.
  [[nodiscard]] std::span<const double> costs() const { return costs_; }
  [[nodiscard]] double max_cost() const { return inclusive(query_.max_cost + raise_); }

  /// Gives a filled field its places, and its true costs.
  void finish(FieldData& field) const;

 private:
  const FieldQuery& query_;
  std::vector<Cell> cells_;
  std::vector<double> costs_;
  double least_ = 0;
  double raise_ = 0;
  bool any_open_ = false;
};

}  // namespace wayfield::detail
