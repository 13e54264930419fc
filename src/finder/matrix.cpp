// The cost from each start to each goal, by routes or by fields.

#include <algorithm>
#include <atomic>
#include <functional>

#include "finder/finder.hpp"
#include "finder/refusals.hpp"
#include "kernels/kernels.hpp"

namespace wayfield::detail {

Matrix Finder::matrix(const MatrixQuery& query, const Work& work) {
  if (const auto refusal = refuse_matrix(model().shape(), query)) return {refusal->status};
  const std::size_t rows = query.starts.size();
  const std::size_t columns = query.goals.size();
  Matrix matrix{Status::found, rows, columns, std::vector<double>(rows * columns)};
  if (matrix.costs.empty()) return matrix;
  std::atomic<Status> failure = Status::found;
  const auto note = [&](Status status) {
    if (status == Status::out_of_memory || status == Status::invalid_query) failure = status;
  };

  StepRule rule{.least_cost = query.step_rule.least_cost};  // The callback may be dear to copy.
  if (query.step_rule.price) rule.price = std::cref(query.step_rule.price);

  // One field serves a whole row or column, and takes about as long as this many routes.
  const bool jumps = only(features_with(model(), !query.blocked.empty(), &query.step_rule),
                          kShapedJumpSearch.handles);
  const std::size_t routes_for_a_field = jumps ? 100 : 3;
  if (std::max(rows, columns) <= routes_for_a_field) {
    matrix.status = share_out(matrix.costs.size(), work, [&](Finder& finder, std::size_t at) {
      const Route route = finder.route({.starts = {query.starts[at / columns]},
                                        .goals = {query.goals[at % columns]},
                                        .max_cost = query.max_cost,
                                        .blocked = query.blocked,
                                        .step_rule = rule},
                                       {}, Wanted::cost);
      matrix.costs[at] = route.cost;
      note(route.status);
    });
  } else {
    const bool backward = columns < rows;
    const std::vector<Cell>& sources = backward ? query.goals : query.starts;
    const std::vector<Cell>& others = backward ? query.starts : query.goals;
    matrix.status = share_out(sources.size(), work, [&](Finder& finder, std::size_t source) {
      const Field field = finder.field(
          {{sources[source]}, query.max_cost, query.blocked, false, rule}, backward, {});
      note(field.status());
      for (std::size_t other = 0; other < others.size(); ++other) {
        const std::size_t at = backward ? other * columns + source : source * columns + other;
        matrix.costs[at] = field.cost(others[other]);
      }
    });
  }
  if (failure != Status::found) return {failure};
  if (!matrix) return {matrix.status};
  return matrix;
}

}  // namespace wayfield::detail
