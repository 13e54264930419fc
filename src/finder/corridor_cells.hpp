#pragma once

#include "search/cell_labels.hpp"
#include "wayfield/corridor.hpp"

namespace wayfield::detail {

[[nodiscard]] inline double corridor_limit(const Query& query, const Slack& slack,
                                           double cheapest) {
  return std::max(cheapest, std::min(slack.limit(cheapest), query.max_cost));
}

/// Gives a cell a cost, unless its label is lower already.
void lower_label(CellLabels& labels, CellId id, double cost);

/// Makes a field with no directions of the labels, the lowest of which is `least`.
[[nodiscard]] Field corridor_field(const Model& model, CellLabels& labels, double least,
                                   bool exact);

/// Several corridors as one. Each cell has a `base` cost, plus the least by which it exceeds the
/// cheapest route of any corridor that holds it.
class CorridorUnion {
 public:
  CorridorUnion(const Model& model, double base);

  /// It has a route.
  void add(const Corridor& corridor);
  /// Only once.
  [[nodiscard]] Field field() { return corridor_field(model_, labels_, base_, exact_); }

 private:
  const Model& model_;
  CellLabels labels_;
  double base_;
  bool exact_ = true;
};

}  // namespace wayfield::detail
