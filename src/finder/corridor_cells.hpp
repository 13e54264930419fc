#pragma once

#include <optional>

#include "search/cell_labels.hpp"
#include "wayfield/corridor.hpp"

namespace wayfield::detail {

[[nodiscard]] inline double corridor_limit(const Query& query, const Slack& slack,
                                           double cheapest) {
  return std::max(cheapest, std::min(slack.limit(cheapest), query.max_cost));
}

/// Gives a cell a cost, unless its label is lower already.
void lower_label(CellLabels& labels, CellId id, double cost);

/// Labels with no cell yet.
[[nodiscard]] CellLabels blank_labels(const Model& model);

/// Lowers the label of each cell of a field to its cost there, less `least` and plus `base`.
void lower_labels(CellLabels& labels, Shape shape, const Field& costs, double least = 0,
                  double base = 0);

/// Makes a field with no directions of the labels, the lowest of which is `least`.
[[nodiscard]] Field corridor_field(const Model& model, CellLabels& labels, double least,
                                   bool exact);

/// Whether a step may cross cells besides its ends.
[[nodiscard]] inline bool has_long_steps(const Model& model) { return model.rules().moves > 8; }

/// Several corridors as one. Each cell has a `base` cost, plus the least by which it exceeds the
/// cheapest route of any corridor that holds it.
class CorridorUnion {
 public:
  CorridorUnion(const Model& model, double base);

  /// It has a route.
  void add(const Corridor& corridor);
  /// Only once.
  void finish(Field& costs, Field& covered);

 private:
  const Model& model_;
  CellLabels labels_;
  std::optional<CellLabels> covered_;  ///< Only with long steps.
  double base_;
  bool exact_ = true;
};

}  // namespace wayfield::detail
