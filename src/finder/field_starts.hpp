#pragma once

#include <algorithm>
#include <vector>

#include "finder/workspace.hpp"

namespace wayfield::detail {

/// The places of a field, as a search takes them. Searches know no cost under 0, so where a place
/// starts below that, every cost is raised alike and lowered again at the end.
class FieldStarts {
 public:
  /// The query has been checked, and the workspace has its obstacles.
  FieldStarts(Workspace& space, const FieldQuery& query);

  /// Whether there is no place to start from, and then why.
  [[nodiscard]] bool empty() const { return cells_.empty(); }
  [[nodiscard]] Status failure(bool backward) const;
  /// The search from them. Its costs are raised, and it points into this.
  [[nodiscard]] Task task(Workspace& space, bool backward) const;
  [[nodiscard]] double raise() const { return raise_; }

  /// Gives a filled field its places, and its true costs.
  void finish(FieldData& field) const;

 protected:
  [[nodiscard]] bool priced() const { return !query_.start_costs.empty(); }
  [[nodiscard]] bool affordable(std::size_t place) const {
    return !priced() || query_.start_costs[place] <= std::min(query_.max_cost, kMaxAmount);
  }

  std::vector<Cell> cells_;
  std::vector<double> costs_;

 private:
  const FieldQuery& query_;
  std::vector<Spot> spots_;
  std::vector<std::int32_t> numbers_;  ///< As `FieldData::place_numbers`.
  double least_ = 0;
  double raise_ = 0;
  bool any_open_ = false;  ///< The agent can stand at some place, though it may cost too much.
};

}  // namespace wayfield::detail
