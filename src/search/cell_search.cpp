#include "search/cost_search.hpp"

namespace wayfield::detail {

void CellSearch::begin(const Task& task) {
  prepare(task);
  for (const Cell start : task.starts) push({0, start}, estimate(start), kInfinity);
}

Progress CellSearch::advance(Budget& budget) { return CostSearch::advance(budget); }

void CellSearch::trace(int /*arrival*/, Way& way) {
  way.arrival.cost = arrival_.cost;
  labels_.trace(model_, arrival_.cell, way);
}

const KernelType kCellSearch{~Features{kTurns}, make_kernel<CellSearch>};

}  // namespace wayfield::detail
