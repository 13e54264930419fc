// A vehicle's field: Dijkstra's algorithm over poses, which leaves for each cell the cost of its
// cheapest.

#include <algorithm>
#include <tuple>

#include "kernels/kernels.hpp"
#include "kernels/vehicle/pose_ends.hpp"
#include "search/cell_labels.hpp"

namespace wayfield::detail {
namespace {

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

 private:
  void note(const PoseNode& node) {
    const CellId id = roadway_.shape().id(node.cell);
    // What is left of a free route's cost only broke ties.
    const double cost =
        node.cost < 1e-6 ? 0 : std::min(node.cost * roadway_.unit(), task_.max_cost);
    cells_.make_valid(id);
    cells_.costs()[id] = std::min(cells_.costs()[id], cost);
    cells_.directions()[id] = 0;  // It only marks the cell as reached.
  }

  CellLabels& cells_;
  Roadway roadway_;
  PoseSearch search_{roadway_};
  Task task_;
  double limit_ = 0;
  unsigned wanted_ = 0;  ///< A bit for each heading that counts.
};

}  // namespace

const KernelType kVehicleField{kDriven, make_kernel<VehicleField>, true};

}  // namespace wayfield::detail
