// A vehicle's routes: A* over the poses of a state lattice, backward from the goals.
//
// A short search forward from the starts first finds what their headings cost. A `Guide` carries
// that on across the map as the estimate. The labels are then costs to the goals, so they are kept,
// and a later query for the same goals goes on from them.

#include <algorithm>
#include <cmath>

#include "kernels/kernels.hpp"
#include "kernels/vehicle/driving.hpp"
#include "kernels/vehicle/guide.hpp"
#include "kernels/vehicle/pose_flood.hpp"
#include "search/cell_labels.hpp"

namespace wayfield::detail {
namespace {

constexpr auto kNoEstimate = [](const PoseNode& /*node*/) { return 0.0; };
/// In units, the width of a bucket without an estimate, and with one.
constexpr double kWideBucket = 0.5;
constexpr double kNarrowBucket = 1.0 / 64;
/// A tile of a guide or a flood takes about as long as so many expansions.
constexpr Budget kTileWork = 100;

/// The poses at which the body fits, at some cells: in one heading, or in any.
void add_poses(const Roadway& roadway, std::span<const Cell> cells, std::optional<double> degrees,
               const auto& cost_at, std::vector<PoseNode>& poses) {
  const Heading first = degrees ? nearest_heading(*degrees) : 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (Heading heading = first; heading < (degrees ? first + 1 : kPoseHeadings); ++heading) {
      if (roadway.fits(cells[i], heading)) poses.push_back({cost_at(i), cells[i], heading});
    }
  }
}

void find_first_poses(const Roadway& roadway, const Task& task, std::vector<PoseNode>& poses) {
  poses.clear();
  for (const Arrival& entry : task.entries) {
    poses.push_back({entry.cost / roadway.unit(), task.starts.front(), entry.state.heading});
  }
  if (!task.entries.empty()) return;
  add_poses(
      roadway, task.starts, task.backward ? task.goal_heading : task.start_heading,
      [&](std::size_t start) { return task.start_cost(start) / roadway.unit(); }, poses);
}

/// The task's `max_cost` in units, with room for the rounding of prices.
double limit_of(const Roadway& roadway, const Task& task) {
  return task.max_cost / roadway.unit() * (1 + 1e-8) + 1e-6;
}

void tell(const Task& task, SearchEvent::Kind kind, Cell cell, double cost, double estimate) {
  if (task.watcher != nullptr) (*task.watcher)({kind, cell, cost, estimate});
}

/// Dijkstra's algorithm, which leaves for each cell the cost of its cheapest pose.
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
    for (const PoseNode& start : starts) search_.offer(start, kInfinity, kNoEstimate);
    const std::optional<double> degrees = task.backward ? task.start_heading : task.goal_heading;
    wanted_ = degrees ? 1U << nearest_heading(*degrees) : ~0U;
  }

  Progress advance(Budget& budget) override {
    return search_.run(budget, [this](const PoseNode& node) {
      if (node.cost > limit_) return;
      tell(task_, SearchEvent::Kind::expanded, node.cell, node.cost * roadway_.unit(), 0);
      if ((wanted_ >> node.heading & 1) != 0) note(node);
      search_.expand(node, kNoEstimate);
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

class VehicleSearch final : public Kernel {
 public:
  VehicleSearch(Model& model, CellLabels& /*labels*/)
      : roadway_(model), start_cells_(model.shape()) {}

  void begin(const Task& task) override {
    const bool was_sound = std::exchange(sound_, false);
    const bool unchanged = roadway_.update(task.obstacles) && was_sound;
    const bool was_alike = stage_ != Stage::probing && task_.estimating == task.estimating &&
                           task_.watcher == nullptr && !task_.every_heading;
    task_ = task;
    ways_.clear();
    flooding_ = false;
    find_first_poses(roadway_, task, starts_);
    start_cells_.clear();
    entry_costs_.fill(kInfinity);
    for (const PoseNode& start : starts_) {
      start_cells_.add(start.cell);
      entry_costs_[start.heading] = Roadway::rounded(start.cost);
    }
    std::swap(goals_, old_goals_);
    goals_.clear();
    add_poses(
        roadway_, task.goals->cells(), task.every_heading ? std::nullopt : task.goal_heading,
        [](std::size_t) { return 0.0; }, goals_);
    next_goal_ = 0;
    const bool alike = was_alike && task.watcher == nullptr && !task.every_heading;
    if (!(unchanged && alike && goals_ == old_goals_ && go_on())) begin_probe();
    sound_ = true;
  }

  Progress advance(Budget& budget) override {
    sound_ = false;
    while (budget > 0 && stage_ != Stage::ended) {
      if (stage_ == Stage::probing) probe(budget);
      if (stage_ == Stage::searching) search(budget);
    }
    sound_ = true;
    return stage_ == Stage::ended ? Progress::ended : Progress::running;
  }

  [[nodiscard]] int arrivals() const override { return int(ways_.size()); }
  void trace(int arrival, Way& way) override { way = std::move(ways_[std::size_t(arrival)]); }

 private:
  void begin_probe() {
    stage_ = Stage::probing;
    kept_ = false;
    probe_.begin(false, kWideBucket);
    for (PoseNode start : starts_) {
      start.cost = entry_costs_[start.heading];
      probe_.offer(start, kInfinity, kNoEstimate);
    }
    floor_ = 0;
    spent_ = 0;
    probe_.frontier.move_bound_to(0);
    // It must get well past a half turn. Where any heading will do, there is nothing to find.
    const double radius = roadway_.vehicle().turn_radius();
    const bool faces = task_.start_heading || !task_.entries.empty();
    allowed_ = faces && task_.estimating ? Budget(std::min(200 * radius * radius, 1e5)) : 0;
  }

  void probe(Budget& budget) {
    const Budget before = budget;
    const Progress progress =
        probe_.run(budget, [this](const PoseNode& node) { probe_.expand(node, kNoEstimate); });
    spent_ += before - budget;
    if (progress == Progress::running) return;
    if (probe_.dearest() <= floor_) floor_ = kInfinity;  // Nothing is left in its frontier.
    if (spent_ < allowed_ && floor_ < limit_of(roadway_, task_)) {
      return probe_.frontier.move_bound_to(floor_ += 1 + floor_ / 16);
    }
    if (task_.estimating) guide_.begin(probe_.labels, floor_, task_.goals->box());
    begin_search();
  }

  /// A lower bound on the cost from the starts for which the probe was made.
  [[nodiscard]] double estimate(const PoseNode& node) const {
    if (!task_.estimating) return 0;
    const double bound = guide_.bound(node.cell);
    if (bound >= floor_) return bound;
    return std::min(probe_.labels.cost(node.cell, node.heading), floor_);
  }
  [[nodiscard]] auto estimator() const {
    return [this](const PoseNode& node) { return estimate(node); };
  }
  [[nodiscard]] bool is_final(Cell cell) const {
    return !task_.estimating || floor_ == kInfinity || guide_.is_final(cell) ||
           guide_.bound(cell) == kInfinity;
  }

  /// With `every_heading`, each goal pose has a search of its own.
  [[nodiscard]] std::span<const PoseNode> sought() const {
    return task_.every_heading && !goals_.empty() ? std::span(goals_).subspan(next_goal_, 1)
                                                  : goals_;
  }

  void begin_search() {
    std::function<void(const PoseNode&)> listener;
    if (task_.watcher != nullptr) {
      listener = [this](const PoseNode& node) {
        if (!requeueing_) show(SearchEvent::Kind::reached, node);
      };
    }
    search_.begin(true, task_.estimating ? kNarrowBucket : kWideBucket, std::move(listener));
    for (const PoseNode& goal : sought()) search_.offer(goal, kInfinity, estimator());
    lift_ = 0;
    best_ = limit_of(roadway_, task_);
    search_.frontier.move_bound_to(best_);
    stage_ = Stage::searching;
    spent_ = 0;
    allowed_ = 300'000;
  }

  /// The old estimate is still consistent, so the last search can go on until it has expanded the
  /// new starts. That is soon done if they are near the old route. False if they seem not to be.
  [[nodiscard]] bool go_on() {
    if (!task_.entries.empty() || !task_.estimating) return false;
    lift_ = 0;
    best_ = limit_of(roadway_, task_);
    for (const PoseNode& start : starts_) {
      if (!is_final(start.cell)) return false;
      lift_ = std::max(lift_, estimate(start));
      best_ = std::min(best_, search_.labels.cost(start.cell, start.heading));
    }
    if (lift_ == kInfinity) return false;
    search_.frontier.move_bound_to(best_ + lift_);
    stage_ = Stage::searching;
    allowed_ = kept_ ? allowed_ : 10'000 + spent_ / 2;
    kept_ = true;
    spent_ = 0;
    return true;
  }

  void search(Budget& budget) {
    if (spent_ >= allowed_) return kept_ ? begin_probe() : look_for_a_way(budget);
    const Budget slice = std::min(budget, allowed_ - spent_);
    Budget left = slice;
    const Progress progress = search_.run(left, [this](const PoseNode& node) { visit(node); });
    spent_ += slice - left;
    budget -= slice - left;
    if (progress == Progress::ended) end_search();
  }

  void visit(const PoseNode& node) {
    // The guide may have grown since the pose was queued, or may have to.
    double total = node.cost + estimate(node);
    const bool due = search_.frontier.is_due(total);
    if (!due || !is_final(node.cell)) {
      if (due) guide_.grow();
      total = node.cost + estimate(node);
      requeueing_ = true;
      if (total < kInfinity) search_.frontier.push(node, total);
      requeueing_ = false;
      return;
    }
    show(SearchEvent::Kind::expanded, node);
    if (start_cells_.contains(node.cell) && node.cost + entry_costs_[node.heading] < best_) {
      best_ = node.cost + entry_costs_[node.heading];
      search_.frontier.move_bound_to((best_ + lift_) * (1 + 1e-12));
    }
    search_.expand(node, estimator());
  }

  /// The guide knows nothing of a bend that is too tight. So once a search has run for long, a
  /// flood makes sure that there is a route, before that search covers the map.
  void look_for_a_way(Budget& budget) {
    if (!std::exchange(flooding_, true)) flood_.begin(starts_);
    const auto holds = [this](const PoseNode& goal) { return flood_.holds(goal); };
    bool spreads = true;
    for (std::size_t tiles = 0; spreads && tiles <= sought().size() / 256; ++tiles) {
      spreads = flood_.spread();
      budget -= kTileWork;
    }
    if (std::ranges::any_of(sought(), holds)) {
      allowed_ = std::numeric_limits<Budget>::max();
    } else if (!spreads) {
      end_search();
    }
  }

  void end_search() {
    const auto whole_cost = [this](const PoseNode& start) {
      return entry_costs_[start.heading] + search_.labels.cost(start.cell, start.heading);
    };
    const auto start = std::ranges::min_element(starts_, {}, whole_cost);
    if (start != starts_.end() && whole_cost(*start) < kInfinity && whole_cost(*start) <= best_) {
      drive_down(roadway_, search_, *start, ways_.emplace_back());
    }
    if (task_.every_heading && ++next_goal_ < goals_.size()) return begin_search();
    std::ranges::sort(ways_, {}, [](const Way& way) {
      return std::pair(way.arrival.cost, way.poses.back().heading);
    });
    stage_ = Stage::ended;
  }

  void show(SearchEvent::Kind kind, const PoseNode& node) const {
    if (task_.watcher == nullptr) return;
    tell(task_, kind, node.cell, node.cost * roadway_.unit(), estimate(node) * roadway_.unit());
  }

  Roadway roadway_;
  PoseSearch probe_{roadway_};
  Guide guide_{roadway_};
  PoseSearch search_{roadway_};
  PoseFlood flood_{roadway_};

  Task task_;
  std::vector<PoseNode> starts_;
  Places start_cells_;
  std::array<double, kPoseHeadings> entry_costs_{};  ///< What a start costs, by its heading.
  std::vector<PoseNode> goals_;
  std::vector<PoseNode> old_goals_;
  std::size_t next_goal_ = 0;
  std::vector<Way> ways_;

  enum class Stage : std::uint8_t { probing, searching, ended } stage_{};
  Budget spent_ = 0;    ///< In this stage.
  Budget allowed_ = 0;  ///< Before it must think again.
  double floor_ = 0;    ///< The probe has found every pose that costs no more.
  double best_ = 0;     ///< No dearer route is wanted.
  double lift_ = 0;     ///< No start has a higher estimate, beyond its own cost.
  bool kept_ = false;   ///< The search was begun for other starts.
  bool sound_ = false;  ///< No call was left halfway for want of memory.
  bool flooding_ = false;
  bool requeueing_ = false;
};

constexpr Features kDriven = kVehicle | kCosts | kCountedSteps | kFreeDiagonals | kTurns | kAngles |
                             kHeadings | kBlockedCells | kWatcher | kStartCosts;

}  // namespace

const KernelType kVehicleSearch{kDriven, make_kernel<VehicleSearch>, true};
const KernelType kVehicleField{kDriven, make_kernel<VehicleField>, true};

}  // namespace wayfield::detail
