// A query on highways. Catchments lead from the starts onto them, and from them to the goals.
// Between those, A* runs on the roads, guided by the bearings.

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "index/index_data.hpp"

namespace wayfield::detail {
namespace {

class HighwaySearch final : public Kernel {
 public:
  HighwaySearch(Model& model, const IndexData& index)
      : model_(model),
        shape_(model.shape()),
        highways_(*index.highways),
        plan_(highways_.plan),
        bucket_width_(highways_.unit * 4),
        labels_(highways_.cells.size()) {}

  void begin(const Task& task) override {
    starts_ = task.backward ? task.goals->cells() : task.starts;
    goals_ = task.backward ? task.starts : task.goals->cells();
    backward_ = task.backward;
    used_ = task.landmarks.used;
    best_ = std::nextafter(task.max_cost, kInfinity);
    last_ = kNone;
    on_roads_ = false;
  }

  Progress advance(Budget& budget) override {
    return with_isa(model_.isa(), [&] {
      if (!std::exchange(on_roads_, true) && (goal_in_vicinity() || !enter_roads())) {
        return Progress::gave_up;
      }
      const auto outdated = [this](const Node& node) {
        const Label& label = labels_[node.junction];
        return label.cost < node.cost || node.cost + to_go(label) >= best_;
      };
      return best_first(frontier_, budget, outdated, [this](const Node& node) { expand(node); });
    });
  }

  [[nodiscard]] int arrivals() const override { return last_ != kNone ? 1 : 0; }

  /// Each of these walks has been made before, so none breaks off.
  void trace(int /*arrival*/, Way& way) override {
    // The legs are numbered from the goal back.
    walks_.assign(1, {goals_[labels_[last_].goal], highways_.cells[last_], last_, 0});
    for (std::uint32_t at = last_; at != kNone; at = labels_[at].parent) {
      const Label& label = labels_[at];
      const Cell from =
          label.parent == kNone ? starts_[label.start] : highways_.cells[label.parent];
      walks_.push_back({from, highways_.cells[at], at, std::uint32_t(walks_.size())});
    }
    legs_.resize(std::max(legs_.size(), walks_.size()));
    for (std::vector<Cell>& leg : legs_) leg.clear();
    const auto note = [&](const Walk& walk, Edge /*edge*/) {
      legs_[walk.tag].push_back(walk.cell);
    };
    std::ignore = plan_.outward.finish(shape_, against_, std::span(walks_).first(1), note);
    std::ignore = plan_.inward.finish(shape_, along_, std::span(walks_).subspan(1), note);
    legs_[0].push_back(highways_.cells[last_]);
    std::ranges::reverse(legs_[0]);
    for (std::size_t leg = walks_.size(); leg-- > 0;) {
      way.path.insert(way.path.end(), legs_[leg].begin(), legs_[leg].end());
    }
    if (backward_) way.reverse();
    way.arrival.cost = best_;
  }

 private:
  using Walk = Catchments::Walk;
  struct Node {
    double cost;
    std::uint32_t junction;
  };
  struct Label {
    double cost = kInfinity;
    double exit = kInfinity;        ///< The cost to the nearest goal in its catchment.
    std::int32_t units_to_go = -1;  ///< Negative until the junction is first met.
    std::uint32_t parent = kNone;
    std::uint32_t start = 0;  ///< Which it was reached from, if it has no parent.
    std::uint32_t goal = 0;   ///< Which the exit leads to.
  };

  [[nodiscard]] bool goal_in_vicinity() const {
    return std::ranges::any_of(starts_, [&](Cell start) {
      const Rect box = plan_.vicinities[block_of<HighwayPlan::kDistrictSide>(shape_, start)];
      return std::ranges::any_of(goals_, [&](Cell goal) { return box.contains(goal); });
    });
  }

  /// Measures the ways between some cells and the highways.
  [[nodiscard]] bool walk_from(std::span<const Cell> cells, const Catchments& catchments,
                               const StepGraph& graph) {
    walks_.clear();
    for (std::uint32_t which = 0; which < cells.size(); ++which) {
      catchments.add_walks(shape_, cells[which], highways_.cells, which, walks_);
    }
    for (const Walk& walk : walks_) prefetch_bearings(walk.junction);
    return catchments.measure(shape_, graph, walks_);
  }

  [[nodiscard]] bool enter_roads() {
    for (const std::uint32_t junction : met_) labels_[junction] = {};
    met_.clear();
    along_ = StepGraph(model_, false);
    against_ = StepGraph(model_, true);
    if (!walk_from(goals_, plan_.outward, against_)) return false;
    take_aim();
    for (const Walk& walk : walks_) {
      Label& label = meet(walk.junction);
      if (walk.cost >= label.exit) continue;
      label.exit = walk.cost;
      label.goal = walk.tag;
    }
    if (!walk_from(starts_, plan_.inward, along_)) return false;
    frontier_.begin({1 / bucket_width_}, 0, best_);
    for (const Walk& walk : walks_) {
      if (walk.cost >= labels_[walk.junction].cost) continue;
      reach(walk.junction, walk.cost, kNone, false);
      labels_[walk.junction].start = walk.tag;
    }
    if (used_ != nullptr) *used_ = true;
    return true;
  }

  /// A way to a goal leaves the roads at the end of one of the walks. So it costs at least the fall
  /// in a bearing as far as there, less one unit for rounding, plus that walk.
  void take_aim() {
    aim_.fill(0);
    for (const Walk& walk : walks_) {
      const auto off_road =
          std::int16_t(std::min(walk.cost / highways_.unit, 1.0 * Highways::kFar));
      const Highways::Bearings& exit = highways_.bearings[walk.junction];
      for (std::size_t i = 0; i < aim_.size(); ++i) {
        aim_[i] = std::max(aim_[i], std::int16_t(exit[i] - off_road));
      }
    }
  }

  [[nodiscard]] double to_go(const Label& label) const {
    return label.units_to_go * highways_.unit;
  }

  void prefetch_bearings(std::uint32_t junction) const {
    const Highways::Bearings& bearings = highways_.bearings[junction];
    for (std::size_t i = 0; i < bearings.size(); i += 32) prefetch_inner(&bearings[i]);
  }

  Label& meet(std::uint32_t junction) {
    Label& label = labels_[junction];
    if (label.units_to_go >= 0) return label;
    met_.push_back(junction);
    const Highways::Bearings& here = highways_.bearings[junction];
    std::int16_t most = 1;
    for (std::size_t i = 0; i < here.size(); ++i) {
      most = std::max(most, std::int16_t(here[i] - aim_[i]));
    }
    label.units_to_go = most - 1;
    return label;
  }

  void reach(std::uint32_t junction, double cost, std::uint32_t parent, bool in_order) {
    Label& label = meet(junction);
    label.cost = cost;
    label.parent = parent;
    const double total = cost + to_go(label);
    if (total < best_) frontier_.push({cost, junction}, total, in_order);
  }

  void expand(const Node& node) {
    if (const double total = node.cost + labels_[node.junction].exit; total < best_) {
      frontier_.lower_bound_to(best_ = total);
      last_ = node.junction;
    }
    // The few roads that improve are picked out first, so that the waits for memory overlap.
    const std::span<const Highways::Road> all = highways_.roads_from(node.junction);
    for (std::size_t first = 0; first < all.size(); first += 64) {
      const auto roads = all.subspan(first, std::min<std::size_t>(all.size() - first, 64));
      std::uint64_t better = 0;
      for (std::size_t i = 0; i < roads.size(); ++i) {
        const double cost = node.cost + roads[i].cost;
        better |= std::uint64_t{cost * kClearly < labels_[roads[i].to].cost} << i;
      }
      for (std::uint64_t left = better; left != 0; left &= left - 1) {
        const std::uint32_t to = roads[std::size_t(std::countr_zero(left))].to;
        if (labels_[to].units_to_go < 0) prefetch_bearings(to);
      }
      for (; better != 0; better &= better - 1) {
        const auto [cost, to] = roads[std::size_t(std::countr_zero(better))];
        reach(to, node.cost + cost, node.junction, cost < bucket_width_);
      }
    }
  }

  Model& model_;
  Shape shape_;
  const Highways& highways_;
  const HighwayPlan& plan_;
  double bucket_width_;

  std::span<const Cell> starts_;  ///< Those of the route, whichever way the task runs.
  std::span<const Cell> goals_;
  bool backward_ = false;
  bool* used_ = nullptr;
  StepGraph along_;
  StepGraph against_;
  Highways::Bearings aim_{};  ///< What stands for the bearings of the goals.

  bool on_roads_ = false;
  std::vector<Label> labels_;  ///< By junction.
  std::vector<std::uint32_t> met_;
  Frontier<Node, RealBuckets> frontier_;
  double best_ = kInfinity;
  std::uint32_t last_ = kNone;  ///< The junction at which the best way leaves the roads.
  std::vector<Walk> walks_;
  std::vector<std::vector<Cell>> legs_;
};

std::unique_ptr<Kernel> make_highway_search(Model& model, CellLabels& /*labels*/,
                                            const IndexData* index) {
  return std::make_unique<HighwaySearch>(model, *index);
}

}  // namespace

const KernelType kHighwaySearch{
    kCosts | kDiagonals | kMixedLengths | kOblongCells | kUnevenRows | kInMasks,
    make_highway_search};

}  // namespace wayfield::detail
