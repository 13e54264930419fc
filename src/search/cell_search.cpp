#include "search/cost_search.hpp"

namespace wayfield::detail {

void CellSearch::begin(const Task& task) {
  prepare(task);
  for (const Cell start : task.starts) {
    push({labels_.costs()[shape_.id(start)], start}, estimate(start), kInfinity);
  }
}

Progress CellSearch::advance(Budget& budget) { return run(budget); }

bool CellSearch::resume(std::span<const Cell> woken) {
  // What could not beat that arrival has been dropped.
  if (arrived_ && !labels_.reached(shape_.id(arrival_.cell))) return false;
  graph_ = StepGraph(model_, task_.backward, task_.obstacles, task_.own_rule);
  const auto node_at = [&](Cell cell) { return Node{labels_.costs()[shape_.id(cell)], cell}; };
  const auto total = [&](const Node& node) { return node.cost + estimate(node.cell); };
  double least = kInfinity;
  for (const Cell cell : woken) least = std::min(least, total(node_at(cell)));
  frontier_.rewind(least, total);
  for (const Cell cell : woken) push(node_at(cell), estimate(cell), kInfinity);
  return true;
}

void CellSearch::trace(int /*arrival*/, Way& way) {
  way.arrival.cost = arrival_.cost;
  labels_.trace(model_, arrival_.cell, way);
}

const KernelType kCellSearch{~Features{kTurns | kLegs}, make_kernel<CellSearch>};

}  // namespace wayfield::detail
