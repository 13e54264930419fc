// Where a taut search begins and ends: its starts, goals and links, and the way back.

#include <algorithm>
#include <cmath>
#include <ranges>

#include "kernels/taut/taut_search.hpp"
#include "search/leg_writer.hpp"

namespace wayfield::detail {
namespace {

double cost_of_longer_side(Model& model) {
  const CellSize size = model.grid().cell_size(0);
  return std::max(size.x, size.y) * model.step_costs().scale;
}

}  // namespace

TautSearch::TautSearch(Model& model, CellLabels& /*labels*/) : model_(model), grid_(model.grid()) {
  scene_.assign(model, false, nullptr);
}

void TautSearch::begin(const Task& task) {
  task_ = task;
  const double unit = cost_of_longer_side(model_);
  // Free cells are taken to cost a trifle, so that of the cheapest routes a shortest is found.
  unit_ = std::max(unit, 1e-200);
  bound_ = past_ties(task.max_cost / unit_ + (unit == 0 ? 0x1p60 : 0));
  goal_ = KnotLabels::kNone;
  // Nothing has the number 0.
  knots_.clear();
  knots_.push({});
  paused_.clear();
  paused_.push({});
  labels_.clear();
  estimate_.assign(grid_, task, unit_);
  goal_spots_.assign(task.goal_spots.begin(), task.goal_spots.end());
  std::ranges::sort(goal_spots_, {}, reading_order);

  scene_.assign(model_, task.backward, task.obstacles);
  linked_ = model_.profile().has(kLinks);
  if (linked_) far_ = FarSteps(model_, task.backward, task.obstacles);
  link_ends_.clear();
  for (const auto& end : grid_.link_ends) link_ends_.push_back(grid_.shape.cell(end.first));
  scene_.seek(task.goals->cells());
  scene_.seek(link_ends_);
  // The filter takes one end alone, and it does not matter which.
  const auto goals = task.goals->cells();
  const auto [few, many] =
      goals.size() == 1 ? std::pair(goals, task.starts) : std::pair(task.starts, goals);
  pockets_.assign(few.size() == 1 && !many.empty() ? task.regions : nullptr, many, few[0]);
  if (task.obstacles != nullptr)
    pockets_.allow_for(task.obstacles->covered().cells(), model_.footing());

  const auto add_start = [&](Spot spot) {
    knots_.push({.by = spot.offset, .at = spot.cell, .kind = Knot::Kind::start});
  };
  std::ranges::for_each(task.start_spots, add_start);
  if (task.start_spots.empty()) {
    for (const Cell cell : task.starts) add_start({cell});
  }
  const auto ahead = [&](const Knot& start) {
    return estimate_.from(Frame(), point_of({start.at, start.by}));
  };
  least_ =
      std::ranges::min(std::span(&knots_[1], knots_.size() - 1) | std::views::transform(ahead));
  queue_.clear(bucket_of(least_));
  for (std::uint32_t start = 1; start < knots_.size(); ++start) {
    push(start, ahead(knots_[start]), 0);
    if (task.watcher != nullptr)
      tell(SearchEvent::Kind::reached, knots_[start], ahead(knots_[start]));
  }
}

void TautSearch::take_links(std::uint32_t number) {
  const Knot from = knots_[number];
  far_.for_each_link(from.at, [&](Edge edge) {
    offer_centre({.length = from.length,
                  .paid = from.paid + grid_.links[edge.link].cost / unit_,
                  .at = edge.to,
                  .parent = number,
                  .link = edge.link,
                  .kind = Knot::Kind::link_exit});
  });
}

void TautSearch::see_stretch(std::uint32_t number, Eye eye, int first, int last, Cone cone) {
  const double length = knots_[number].length;
  const double paid = knots_[number].paid;
  for (int column = first; column <= last; ++column) {
    const Cell cell = grid_.wrapped(eye.frame.cell_to_map(eye.cell + Cell{column, cone.row}));
    const auto if_in_sight = [&](Point offset, Knot::Kind kind, const auto& visit) {
      offset = eye.frame.from_map(offset);
      const Point by{column + 0.5 + offset.x - eye.inset.x,
                     cone.row + 0.5 + offset.y - eye.inset.y};
      // The whole of the eye's own cell is in sight.
      if ((column != 0 || cone.row != 0 || eye.inset == Point{}) &&
          !(by.y > 0 && by.x / by.y >= cone.low && by.x / by.y <= cone.high)) {
        return;
      }
      visit(Knot{length + estimate_.length(eye.frame, by), paid, by, cell, number, 0, eye.frame, 0,
                 kind});
    };
    const auto see = [&](const Knot& goal) { see_goal(goal); };
    if (goal_spots_.empty() && task_.goals->contains(cell)) {
      if_in_sight({}, Knot::Kind::goal, see);
    } else if (task_.goals->contains(cell)) {
      for (const Spot spot :
           std::ranges::equal_range(goal_spots_, reading_order({cell}), {}, reading_order)) {
        if_in_sight(spot.offset, Knot::Kind::goal, see);
      }
    }
    if (linked_ && far_.may_leave(cell)) {
      if_in_sight({}, Knot::Kind::link_entry, [&](const Knot& entry) { offer_centre(entry); });
    }
  }
}

void TautSearch::see_goal(const Knot& knot) {
  const double total = knot.paid + knot.length;
  if (total * kClearly >= bound_) return;
  bound_ = total;
  goal_ = std::uint32_t(knots_.size());
  knots_.push(knot);
  if (task_.watcher != nullptr) tell(SearchEvent::Kind::reached, knot, total);
}

void TautSearch::tell(SearchEvent::Kind kind, const Knot& knot, double total) const {
  const Cell cell = knot.kind == Knot::Kind::corner
                        ? grid_.wrapped(knot.frame.cell_to_map(knot.at - Cell{1, 1}))
                        : knot.at;
  const double so_far = knot.paid + knot.length;
  (*task_.watcher)({kind, cell, so_far * unit_, (total - so_far) * unit_});
}

void TautSearch::trace(int /*arrival*/, Way& way) {
  chain_.clear();
  double cells = 1;
  std::uint32_t number = goal_;
  for (; knots_[number].kind != Knot::Kind::start; number = knots_[number].parent) {
    chain_.push_back(number);
    cells += std::abs(knots_[number].by.x) + std::abs(knots_[number].by.y) + 3;
  }
  way.path.reserve(std::size_t(cells) + 3);
  way.points.reserve(chain_.size() + 1);
  LegWriter writer(scene_.passage(), {knots_[number].at, knots_[number].by}, way);
  double paid = 0;
  for (const std::uint32_t next : std::views::reverse(chain_)) {
    const Knot& knot = knots_[next];
    if (knot.kind == Knot::Kind::link_exit) {
      writer.take_link(knot.link, knot.at);
      paid += grid_.links[knot.link].cost;
      continue;
    }
    // A leg along a border ran in the cells on the side from which it came to the corner.
    const Cell toward{knot.by.x == 0 ? -1 : 1, knot.by.y == 0 ? -1 : 1};
    writer.go(knot.frame.to_map(knot.by), knot.frame.to_map(toward));
  }
  way.arrival.cost = paid + knots_[goal_].length * cost_of_longer_side(model_);
}

}  // namespace wayfield::detail
