#include "kernels/space/course.hpp"

#include "grid/cube.hpp"

namespace wayfield::detail::space {

Course::Course(Model& model, bool backward)
    : model_(model),
      grid_(model.grid()),
      backward_(backward),
      charge_(model.profile().charges.least),
      flight_(model.voxel_moves(), charge_, backward) {}

void Course::assign(const Task& task) {
  if (const double charge = model_.profile().charges.least; charge != charge_) {
    charge_ = charge;
    flight_ = Flight(model_.voxel_moves(), charge, backward_);
  }
  footing_ = &model_.footing();
  obstacles_ = task.obstacles;
  origins_ = backward_ ? task.goals->cells() : task.starts;
  targets_ = backward_ ? task.starts : task.goals->cells();
  // Each step and each link may have been rounded up. The caller judges the true cost.
  limit_ = flight_.ticks_of(past_rounding(task.max_cost)) + Ticks(grid_.links.size()) + 1;
  if (limit_ >= kHorizon) limit_ = 64 * kHorizon;
  beacons_.clear();
  add_beacons(targets_, 0);
  to_one_ = targets_.size() == 1;
  if (has_links() && flight_.spans(size())) add_shortcuts();
}

void Course::add_beacons(std::span<const Cell> cells, Ticks onward) {
  constexpr std::size_t kMostApart = 8;
  const std::size_t first = beacons_.size();
  for (const Cell cell : cells) {
    const Voxel at = grid_.voxel_of(cell);
    if (beacons_.size() == first || cells.size() <= kMostApart) {
      beacons_.push_back({{at, at}, onward});
    }
    auto& [low, high] = beacons_.back().box;
    low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
  }
}

void Course::add_shortcuts() {
  std::vector<Cell> entries;
  Ticks onward = kHorizon;
  for (const auto& [id, link] : grid_.link_ends) {
    const Cell entry = grid_.shape.cell(id);
    if (!stands(entry) || !leads_from(entry, link)) continue;
    const Voxel from = grid_.voxel_of(entry);
    const Voxel to = other_end(from, link);
    const Ticks price = flight_.ticks_of(grid_.links[link].cost);
    if (price >= flight_.across(to - from)) continue;
    entries.push_back(entry);
    onward = std::min(onward, price + estimate(to));
  }
  add_beacons(entries, onward);
  to_one_ &= entries.empty();
}

WAYFIELD_NOINLINE Cube Course::open_around_any(const Voxel& at) const {
  return obstacles_ == nullptr ? cube_around(grid_, *footing_, at) : obstacles_->open_around(at);
}

bool Course::leads_from(Cell end, std::uint32_t link) const {
  const Link& way = grid_.links[link];
  return (!way.one_way || end == (backward_ ? way.to : way.from)) &&
         stands(end == way.from ? way.to : way.from);
}

Voxel Course::other_end(Voxel end, std::uint32_t link) const {
  const Link& way = grid_.links[link];
  return grid_.voxel_of(grid_.cell_of(end) == way.from ? way.to : way.from);
}

double Course::cost_of(const Way& way) const {
  const VoxelMoves& moves = model_.voxel_moves();
  double cost = 0;
  auto taken = way.links.begin();
  for (std::size_t step = 0; step + 1 < way.path.size(); ++step) {
    if (taken != way.links.end() && taken->step == step) {
      cost += grid_.links[taken++->link].cost;
      continue;
    }
    const unsigned move =
        cube_bit(grid_.voxel_of(way.path[step + 1]) - grid_.voxel_of(way.path[step]));
    cost += moves.lengths[move] * charge_ + moves.tolls[move];
  }
  return cost;
}

}  // namespace wayfield::detail::space
