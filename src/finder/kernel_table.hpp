#pragma once

#include <cstddef>

#include "index/index_data.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {

/// All that the choice of a kernel depends on; so it depends on nothing that was asked before.
struct Request {
  Shape shape;
  Features features = 0;  ///< The model's, and the query's.
  Algorithm asked = Algorithm::automatic;
  std::size_t starts = 1;
  std::size_t goals = 1;  ///< 0 for a field.
  bool shortcuts = true;
  bool via = false;                  ///< It is one leg of several.
  const IndexData* index = nullptr;  ///< Null unless it may be used.
  bool shaped_jumps = false;         ///< The model `suits_shaped_jumps`.
  bool pruned = false;               ///< The task has a `rest`.
};

/// What the headings of any kind of query add.
[[nodiscard]] Features heading_features(const auto& query) {
  return query.start_heading || query.goal_heading ? kTurns | kHeadings : 0;
}

/// The model's features, and those that a query adds. The rule may be null, or have no price.
[[nodiscard]] inline Features features_with(Model& model, bool blocked_cells,
                                            const StepRule* rule) {
  const Features features = model.profile().features | (blocked_cells ? kBlockedCells : Features{});
  if (rule == nullptr || !rule->price) return features;
  return features | kStepRule | (rule->least_cost == 0 ? kTies : Features{});
}

/// The same for a `Query`, a `FieldQuery` or a `MatrixQuery`.
[[nodiscard]] Features features_with(Model& model, const auto& query) {
  return features_with(model, !query.blocked.empty(), &query.step_rule) | heading_features(query);
}

/// A row of the table of kernels.
struct Choice {
  const KernelType& kernel;
  Algorithm algorithm;               ///< What the user is told.
  bool (*suits)(const Request&);     ///< Whether it is worth running, where it would be exact.
  bool (*backward)(const Request&);  ///< Whether to search from the goals to the starts.
  /// The next row that fits, and has no trial itself, has so long to finish first.
  Budget (*trial)(const Task&) = nullptr;
};

/// The first row that fits, or the first after a given one. The last fits everything.
[[nodiscard]] const Choice& choose(const Request& request, const Choice* after = nullptr);

}  // namespace wayfield::detail
