// A vehicle's field: Dijkstra's algorithm over poses, which leaves for each cell the cost of its
// cheapest.

#include "kernels/vehicle/vehicle_field.hpp"

#include <algorithm>
#include <tuple>

#include "kernels/kernels.hpp"
#include "kernels/vehicle/pose_ends.hpp"
#include "kernels/vehicle/pose_flood.hpp"
#include "search/cell_labels.hpp"

namespace wayfield::detail {
namespace {

void label(CellLabels& cells, CellId id, double cost) {
  cells.make_valid(id);
  cells.costs()[id] = std::min(cells.costs()[id], cost);
  cells.directions()[id] = 0;  // It only marks the cell as reached.
}

class VehicleField final : public Kernel {
 public:
  VehicleField(Model& model, CellLabels& labels) : cells_(labels), roadway_(model) {}

  void begin(const Task& task) override {
    task_ = task;
    std::ignore = roadway_.update(task.obstacles);
    std::vector<PoseNode> starts;
    find_first_poses(roadway_, task, starts);
    Task nowhere = task;
    nowhere.starts = {};
    cells_.begin(nowhere, true);
    search_.begin(task.backward, kWideBucket);
    search_.frontier.move_bound_to(limit_ = limit_of(roadway_, task));
    for (const PoseNode& start : starts) search_.offer(start, start.cost);
    const std::optional<double> degrees = task.backward ? task.start_heading : task.goal_heading;
    wanted_ = degrees ? 1U << nearest_heading(*degrees) : ~0U;
  }

  Progress advance(Budget& budget) override {
    return search_.run(budget, [this](const PoseNode& node) {
      if (node.cost > limit_) return;
      if (task_.watcher != nullptr) {
        (*task_.watcher)({SearchEvent::Kind::expanded, node.cell, node.cost * roadway_.unit(), 0});
      }
      if ((wanted_ >> node.heading & 1) != 0) note(node);
      search_.expand(node, limit_, kNoEstimate);
    });
  }

  [[nodiscard]] int arrivals() const override { return 0; }
  void trace(int /*arrival*/, Way& /*way*/) override {}

  [[nodiscard]] double cost(Cell cell, Heading heading) const {
    const double units = search_.labels.cost(cell, heading);
    return units < roadway_.noise() ? 0 : units * roadway_.unit();
  }

 private:
  void note(const PoseNode& node) {
    const CellId id = roadway_.shape().id(node.cell);
    // What is left of a free route's cost only broke ties.
    const double cost =
        node.cost < roadway_.noise() ? 0 : std::min(node.cost * roadway_.unit(), task_.max_cost);
    label(cells_, id, cost);
  }

  CellLabels& cells_;
  Roadway roadway_;
  PoseSearch search_{roadway_};
  Task task_;
  double limit_ = 0;
  unsigned wanted_ = 0;  ///< A bit for each heading that counts.
};

/// Marks the same cells as a field from the starts, but finds no costs.
class VehicleReach final : public Kernel {
 public:
  VehicleReach(Model& model, CellLabels& labels) : cells_(labels), roadway_(model) {}

  void begin(const Task& task) override {
    std::ignore = roadway_.update(task.obstacles);
    std::vector<PoseNode> starts;
    find_first_poses(roadway_, task, starts);
    flood_.begin(starts, including({}, task.starts.front()));
    Task nowhere = task;
    nowhere.starts = {};
    cells_.begin(nowhere, true);
    first_ = task.goal_heading ? nearest_heading(*task.goal_heading) : 0;
    end_ = task.goal_heading ? first_ + 1 : kPoseHeadings;
    row_ = 0;
  }

  Progress advance(Budget& budget) override {
    for (; budget > 0 && row_ < roadway_.shape().height; budget -= kTileWork) {
      if (!flood_.spread()) mark_row(row_++);
    }
    return row_ < roadway_.shape().height ? Progress::running : Progress::ended;
  }

  [[nodiscard]] int arrivals() const override { return 0; }
  void trace(int /*arrival*/, Way& /*way*/) override {}

 private:
  void mark_row(int y) {
    for_each_cell({0, y, roadway_.shape().width, 1}, [&](Cell cell) {
      for (Heading heading = first_; heading < end_; ++heading) {
        if (flood_.holds({0, cell, heading})) return label(cells_, roadway_.shape().id(cell), 0);
      }
    });
  }

  CellLabels& cells_;
  Roadway roadway_;
  PoseFlood flood_{roadway_};
  Heading first_ = 0;  ///< The headings that count are from this up to the next.
  Heading end_ = 0;
  int row_ = 0;  ///< The next to be marked.
};

}  // namespace

double cost_of_pose(const Kernel& field, Cell cell, Heading heading) {
  return static_cast<const VehicleField&>(field).cost(cell, heading);
}

const KernelType kVehicleReach{kDriven & ~kWatcher, make_kernel<VehicleReach>, true};
const KernelType kVehicleField{kDriven, make_kernel<VehicleField>, true};

}  // namespace wayfield::detail
