#include "trace.hpp"

#include <algorithm>

namespace wayfield::web {

void Trace::reset(const Grid& grid) {
  *this = {};
  width_ = grid.width();
  const std::size_t cells = static_cast<std::size_t>(width_) * grid.rows();
  reached_at_.assign(cells, kNever);
  expanded_at_.assign(cells, kNever);
  best_.resize(cells);
}

void Trace::record(const SearchEvent& event) {
  const std::int32_t cell = event.cell.y * width_ + event.cell.x;
  const bool expanded = event.kind == SearchEvent::Kind::expanded;
  if (expanded) expansions_.push_back(cell);
  const auto step = static_cast<std::uint32_t>(expansions_.size());
  if (expanded) expanded_at_[cell] = std::min(expanded_at_[cell], step);

  const auto cost = static_cast<float>(event.cost);
  if (reached_at_[cell] != kNever && cost >= best_[cell]) return;
  reached_at_[cell] = std::min(reached_at_[cell], step);
  best_[cell] = cost;
  cells_.push_back(cell);
  steps_.push_back(step);
  costs_.push_back(cost);
  estimates_.push_back(static_cast<float>(event.estimate));
}

val Trace::to_value() const {
  val result = val::object();
  result.set("expansions", to_array(expansions_));
  result.set("reachedAt", to_array(reached_at_));
  result.set("expandedAt", to_array(expanded_at_));
  result.set("cells", to_array(cells_));
  result.set("steps", to_array(steps_));
  result.set("costs", to_array(costs_));
  result.set("estimates", to_array(estimates_));
  return result;
}

}  // namespace wayfield::web
