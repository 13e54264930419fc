#include "kernels/eikonal/moorings.hpp"

#include <algorithm>

#include "kernels/eikonal/squeeze.hpp"

namespace wayfield::detail::eikonal {

Task Moorings::assign(Model& model, const Ground& ground, const Task& task) {
  sides_ = {};
  const auto is_loose = [&](Spot end) { return !reaches_centre(ground, end); };
  if (!ground.disc || (std::ranges::none_of(task.start_spots, is_loose) &&
                       std::ranges::none_of(task.goal_spots, is_loose))) {
    return task;
  }
  ground_ = squeezing(ground);
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    for (const Spot end : i == 0 ? task.start_spots : task.goal_spots) {
      if (!is_loose(end)) {
        sides_[i].spots.push_back(end);
      } else if (const std::optional<Mooring> mooring = nearest_to(end)) {
        sides_[i].spots.push_back({mooring->centre});
        sides_[i].moorings.push_back(*mooring);
      }
    }
  }
  Task moored = task;
  if (!task.start_spots.empty()) {
    starts_.clear();
    for (const Spot start : sides_[0].spots) starts_.push_back(start.cell);
    moored.starts = starts_;
    moored.start_spots = sides_[0].spots;
  }
  if (!task.goal_spots.empty()) {
    goals_ = Places(model.shape());
    for (const Spot goal : sides_[1].spots) goals_.add(goal.cell);
    moored.goals = &goals_;
    moored.goal_spots = sides_[1].spots;
  }
  return moored;
}

std::optional<Moorings::Mooring> Moorings::nearest_to(Spot end) const {
  const Lattice& lattice = *ground_.lattice;
  const Vertex from{vec(end.point()), end.cell};
  std::optional<Mooring> nearest;
  double least = kInfinity;
  for_each_cell(Rect{end.cell.x - 2, end.cell.y - 2, 5, 5}, [&](Cell image) {
    const Cell cell = lattice.wrapped(image);
    const double gap = norm((vec(image) - from.at) * lattice.cell_size(end.cell.y));
    if (gap >= least || !lattice.shape.contains(cell) || !reaches_centre(ground_, {cell}) ||
        ground_.price(from, centre_of(image)) == kInfinity) {
      return;
    }
    nearest = {cell, end.cell - image, end.offset};
    least = gap;
  });
  return nearest;
}

bool Moorings::extend(Course& course) const {
  bool extended = false;
  for (const bool last : {false, true}) {
    Line& line = last ? course.lines.back() : course.lines.front();
    const Vertex end = last ? line.back() : line.front();
    const std::vector<Mooring>& moorings = sides_[last ? 1 : 0].moorings;
    if (moorings.empty()) continue;
    const auto found =
        std::ranges::find(moorings, ground_.lattice->wrapped(end.cell), &Mooring::centre);
    if (found == moorings.end() || end.at != vec(end.cell)) continue;
    const Cell cell = end.cell + found->by;
    line.insert(last ? line.end() : line.begin(), {vec(cell) + vec(found->offset), cell});
    extended = true;
  }
  return extended;
}

bool reaches_centre(const Ground& ground, Spot spot) {
  return ground.far && ground.far->stands(spot.cell) && span(vec(spot.offset)) < 0.5 &&
         (spot.offset == Point{} ||
          ground.disc_clears({vec(spot.point()), spot.cell}, centre_of(spot.cell)));
}

}  // namespace wayfield::detail::eikonal
