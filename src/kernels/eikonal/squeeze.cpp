#include "kernels/eikonal/squeeze.hpp"

#include "kernels/kernels.hpp"
#include "search/leg_writer.hpp"

namespace wayfield::detail {

bool may_squeeze(Model& model) {
  const GridData& grid = model.grid();
  const auto [x, y] = grid.cell_size(0);
  return model.any_angle() && 2 * model.rules().radius > std::min(x, y) && grid.even_rows();
}

namespace eikonal {

Ground squeezing(Ground ground) {
  ground.squeezes = ground.disc_bars_steps = true;
  return ground;
}

void Squeeze::begin(Task task, const Ground& ground) {
  ground_ = squeezing(ground);
  // The search among walls takes every charge and every pace to be 1.
  const double least = (ground.charges ? model_.profile().charges.least : 1) *
                       WalkBound(model_.step_costs().walk).best_pace;
  task.max_cost = least > 0 ? task.max_cost / std::min(least, 1.0) : kInfinity;
  task.watcher = nullptr;
  if (!search_) search_ = kDiscSearch.make(model_, labels_, nullptr);
  search_->begin(task);
}

Course Squeeze::course() {
  Course course;
  if (search_->arrivals() == 0) return course;
  Way way;
  search_->trace(0, way);
  course.lines.emplace_back();
  Vec shift;  // From the map to the image of it that the line has come to.
  auto next_break = way.breaks.begin();
  for (std::size_t i = 0; i < way.points.size(); ++i) {
    const Vec at = vec(way.points[i]) + shift;
    const Cell cell = held_on_map(model_.grid(), {int(std::round(at.x)), int(std::round(at.y))});
    course.lines.back().push_back({at, cell});
    if (next_break == way.breaks.end() || *next_break != i) continue;
    ++next_break;
    // A link leaves from a centre, and a wrapped edge is none.
    if (at == vec(cell)) {
      course.links.push_back(std::uint32_t(way.links[course.links.size()].link));
      course.link_costs += model_.grid().links[course.links.back()].cost;
      course.lines.emplace_back();
      shift = {};
    } else {
      const Vec jump = vec(way.points[i]) - vec(way.points[i + 1]);
      shift = shift + Vec{std::round(jump.x), std::round(jump.y)};
    }
  }
  return course;
}

}  // namespace eikonal
}  // namespace wayfield::detail
