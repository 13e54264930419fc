#pragma once

#include <memory>

#include "finder/relay.hpp"

namespace wayfield::detail {

/// The memory that one thread's searches write to. It is taken on first use and then kept, so that
/// a warm, plain query allocates nothing but its result.
struct Workspace {
  /// Null if the present query has none.
  [[nodiscard]] const Obstacles* active_obstacles() const {
    return obstacles.empty() ? nullptr : &obstacles;
  }
  [[nodiscard]] OwnRule* active_rule() { return own_rule.rule == nullptr ? nullptr : &own_rule; }
  /// Takes what a query adds to the model. The rule stays as it is until the query ends.
  void assign(std::span<const Cell> blocked, const StepRule& rule) {
    obstacles.assign(blocked);
    own_rule = {rule.price ? &rule : nullptr};
    headings = 0;
  }
  /// The same for a `Query`, a `FieldQuery` or a `MatrixQuery`, whose headings count too.
  void assign(const auto& query) {
    assign(query.blocked, query.step_rule);
    headings = heading_features(query);
  }
  /// For a field, once those are assigned.
  [[nodiscard]] Request field_request() const {
    return {.shape = model->shape(),
            .features = features_with(*model, !obstacles.empty(), own_rule.rule) | headings,
            .goals = 0};
  }

  std::shared_ptr<Model> model;
  std::shared_ptr<const IndexData> index;  ///< May be null.
  CellLabels labels{*model};
  Obstacles obstacles{*model};
  OwnRule own_rule{};
  Features headings = 0;
  Places starts{model->shape()};
  Places goals{model->shape()};
  /// Where in those cells the route begins and ends, as in a `Task`.
  std::vector<Spot> start_spots{};
  std::vector<Spot> goal_spots{};
  Relay relay{*model, labels, index.get()};
};

/// Calls `advance(expansions)` until it returns true, in slices if there is progress to report.
/// Returns `found`, or `cancelled` or `stale` if the report stopped it.
template <class Advance>
[[nodiscard]] Status run_to_end(const Work& work, const GridData& grid, const Advance& advance) {
  constexpr std::uint64_t kSlice = 1 << 16;
  const std::uint64_t slice = work.progress ? kSlice : ~std::uint64_t{0};
  const std::uint64_t revision = grid.revision;
  for (std::uint64_t done = slice; !advance(slice); done += slice) {
    const double share = std::min(1.0, double(done) / double(grid.shape.cells()));
    if (work.progress && !work.progress(share)) return Status::cancelled;
    if (grid.revision != revision) return Status::stale;
  }
  return Status::found;
}

}  // namespace wayfield::detail
