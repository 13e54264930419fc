#pragma once

#include <algorithm>
#include <memory>

#include "lattice/voxel_metric.hpp"
#include "search/kernel.hpp"
#include "search/link_bound.hpp"
#include "search/ring_bound.hpp"

namespace wayfield::detail {

/// A lower bound on the cost from a cell to the nearest goal: the way across open ground to the
/// goals' box, at the least charge, with the climb and the dear ground that cannot be avoided.
class Heuristic {
 public:
  /// Always 0.
  Heuristic() = default;
  /// On level ground with no links. The lattice outlives it.
  Heuristic(const Lattice& lattice, const Places& goals, Metric metric);
  Heuristic(Model& model, const Task& task);

  /// Makes it that of an agent that flies to the goals, or from them if the search runs backward.
  /// Its first metric then only serves for the ways by links, as they are seen from above.
  void fly(VoxelMetric metric, const Places& goals, bool backward);

  /// Makes it a walker's, whose steps are as long as they are seen from above.
  void look_from_above(const Places& goals);

  /// Lowers it where links offer a cheaper way. A unit of their cost counts as `per_cost`.
  void allow_for_links(Model& model, const Task& task, double per_cost);

  /// Leaving out heights and landmarks.
  [[nodiscard]] double on_the_level(Cell cell) const {
    if (!by_steps_) [[unlikely]] {
      return on_any_shape(cell);
    }
    const Cell gap = gap_to(box_, cell);
    return metric_.by_steps(gap.x, gap.y) + rings_(gap);
  }

  [[nodiscard]] double operator()(Cell cell) const {
    const double level = on_the_level(cell);
    if (!heights_) return sharpened(level, cell);
    return sharpened(walk_(level, (goal_height_ - heights_.at(shape_.id(cell), 0)) * per_rise_),
                     cell);
  }

  /// The greater of an estimate and the landmarks' bound, if there are any.
  [[nodiscard]] double sharpened(double estimate, Cell cell) const {
    return linked(kLandmarksPart) && landmarks_ ? std::max(estimate, landmarks_(shape_.id(cell)))
                                                : estimate;
  }

 private:
  [[nodiscard]] WAYFIELD_NOINLINE double on_any_shape(Cell cell) const;
  /// From a point to a box, both in doubled coordinates, the short way round.
  [[nodiscard]] double across(Cell point, Rect box) const;
  /// The same with no links, from a cell to the goals or to another cell.
  [[nodiscard]] double to_goals(Cell cell) const;
  [[nodiscard]] double between(Cell from, Cell to) const;
  /// Adds what a walker must climb to its way on the level.
  [[nodiscard]] double with_rise(double level, Cell cell) const;
  /// Where `links_` take a cell to be.
  [[nodiscard]] Cell point_of(Cell cell) const;
  [[nodiscard]] int floor_of(Cell cell) const {
    return in_building_ ? cell.y / lattice_->floor_rows : 0;
  }
  [[nodiscard]] bool has_goals(int floor) const {
    return floor >= first_floor_ && floor <= last_floor_;
  }

  const Lattice* lattice_ = nullptr;
  Shape shape_;
  Rect box_;     ///< In doubled coordinates. It may reach over a wrapped edge.
  Cell period_;  ///< Likewise, and vast on an axis that does not wrap.
  Metric metric_;
  bool by_steps_ = true;  ///< On squares that do not wrap, with no links and no knight's moves.
  std::shared_ptr<const LinkBound> links_;
  double least_share_ = 1;  ///< No link costs a smaller share of the open ground that it spans.
  double all_savings_ = 0;  ///< What taking every link would save.
  LayerView heights_;
  WalkBound walk_{Walk::distance};
  double goal_height_ = 0;  ///< Of the goal that takes the least climbing.
  double per_rise_ = 0;     ///< Below 0 in a backward search.
  LandmarkBound landmarks_;
  RingBound rings_;
  VoxelMetric in_space_;
  Cuboid block_;  ///< That of the goals. It is empty unless the agent `spans_floors`.
  bool backward_ = false;
  bool from_above_ = false;
  double per_floor_ = 0;  ///< A walker's toll for each that it gains.
  /// Only links lead from floor to floor. The way across the stacked rows is then still a bound,
  /// but a sharp one only on the floors of the goals.
  bool in_building_ = false;
  int first_floor_ = 0;
  int last_floor_ = 0;
};

}  // namespace wayfield::detail
