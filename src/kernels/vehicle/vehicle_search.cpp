// A vehicle's routes: A* over the poses of a state lattice, backward from the goals.
//
// A short search forward from the starts first finds what their headings cost. A `Guide` carries
// that on across the map as the estimate. The labels are then costs to the goals, so they are kept,
// and a later query for the same goals goes on from them.

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "kernels/kernels.hpp"
#include "kernels/vehicle/driving.hpp"
#include "kernels/vehicle/guide.hpp"
#include "kernels/vehicle/pose_ends.hpp"
#include "kernels/vehicle/pose_flood.hpp"

namespace wayfield::detail {
namespace {

/// A search takes stock after so many expansions, and then at these intervals.
constexpr Budget kFirstLook = 20'000;
constexpr Budget kBetweenLooks = 60'000;
/// The fine guide takes as long as several times so many, for each tile that the rough one swept.
constexpr Budget kWorthSharpening = 150;
/// One that was kept has so many to come to its new starts, before it begins afresh.
constexpr Budget kPatience = 240'000;

class VehicleSearch final : public Kernel {
 public:
  VehicleSearch(Model& model, CellLabels& /*labels*/)
      : roadway_(model),
        backs_freely_(model.rules().reverse_cost == 1),
        turns_freely_(model.rules().turn_radius == 0 && model.rules().turn_cost == 0 &&
                      model.rules().angle_cost == 0),
        start_cells_(model.shape()) {}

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
      entry_costs_[start.heading] = roadway_.rounded(start.cost);
    }
    std::swap(goals_, old_goals_);
    goals_.clear();
    for (const Cell goal : task.goals->cells()) {
      add_fitting(roadway_, goal, task.every_heading ? std::nullopt : task.goal_heading, 0, goals_);
    }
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
  [[nodiscard]] Vec straight_way() const {
    return vec(task_.goals->cells().front() - task_.starts.front());
  }

  /// In cells: far enough to have turned toward the goals, with some to spare.
  [[nodiscard]] double probe_length() const {
    if (!task_.start_heading && task_.entries.empty()) return 0;
    const Vec way = straight_way();
    const double ahead = !task_.entries.empty() || way == Vec{}
                             ? -1
                             : dot(facing(*task_.start_heading * kDegree), way) / norm(way);
    return roadway_.vehicle().turn_radius() * (backs_freely_ ? 2.75 : 4.25 - 1.25 * ahead);
  }

  void begin_probe() {
    stage_ = Stage::probing;
    kept_ = false;
    const double wanted = task_.estimating ? probe_length() : 0;
    floor_ = std::min(wanted * roadway_.charge(task_.starts.front()), limit_of(roadway_, task_));
    probe_.begin(false, kWideBucket);
    probe_.frontier.move_bound_to(floor_);
    probe_is_whole_ = true;
    for (PoseNode start : starts_) {
      start.cost = entry_costs_[start.heading];
      probe_.offer(start, start.cost);
      probe_is_whole_ = probe_is_whole_ && start.cost <= floor_;
    }
    spent_ = 0;
  }

  void probe(Budget& budget) {
    const double radius = roadway_.vehicle().turn_radius();
    const auto most = Budget(std::clamp(500 * radius * radius, 2e3, 1e5));
    const Progress progress = probe_.run(budget, [&](const PoseNode& node) {
      if (++spent_ == most) {
        floor_ = std::min(floor_, node.cost);
        probe_.frontier.move_bound_to(floor_);
        probe_is_whole_ = false;
      }
      if (probe_.expand(node, floor_, kNoEstimate) < kInfinity) probe_is_whole_ = false;
    });
    if (progress == Progress::running) return;
    if (probe_is_whole_) floor_ = kInfinity;
    guide_ = &rough_guide_;
    tiles_swept_ = 0;
    if (task_.estimating) guide_->begin(probe_.labels, floor_, task_.goals->box());
    begin_search();
  }

  /// It faces the way that it must go at one end, and away at the other.
  [[nodiscard]] bool must_change_ends() const {
    if (!backs_freely_ || !task_.start_heading || !task_.goal_heading) return false;
    const double first = dot(facing(*task_.start_heading * kDegree), straight_way());
    const double last = dot(facing(*task_.goal_heading * kDegree), straight_way());
    return first * last < 0 && std::abs(first * last) > 0.03 * dot(straight_way(), straight_way());
  }

  /// A lower bound on the cost from the starts for which the probe was made.
  [[nodiscard]] double estimate(const PoseNode& node) const {
    if (!task_.estimating) return 0;
    const double bound = guide_->bound(node);
    if (bound >= floor_) return bound;
    return std::min(probe_.labels.cost(node.cell, node.heading), floor_);
  }
  [[nodiscard]] bool is_final(const PoseNode& pose) const {
    return !task_.estimating || floor_ == kInfinity || guide_->is_final(pose);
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
    for (const PoseNode& goal : sought()) {
      if (estimate(goal) < kInfinity) search_.offer(goal, estimate(goal));
    }
    lift_ = reached_ = 0;
    best_ = limit_of(roadway_, task_);
    search_.frontier.move_bound_to(best_);
    stage_ = Stage::searching;
    spent_ = 0;
    allowed_ = must_change_ends() ? kFirstLook / 5 : kFirstLook;
  }

  /// The old estimate is still consistent, so the last search can go on until it has expanded the
  /// new starts. That is soon done if they are near the old route. False if they seem not to be.
  [[nodiscard]] bool go_on() {
    if (!task_.entries.empty() || !task_.estimating || starts_.empty()) return false;
    lift_ = 0;
    best_ = limit_of(roadway_, task_);
    for (const PoseNode& start : starts_) {
      if (!is_final(start)) return false;
      lift_ = std::max(lift_, estimate(start));
      best_ = std::min(best_, search_.labels.cost(start.cell, start.heading));
    }
    const double slack = 2 + roadway_.vehicle().turn_radius() / 2;
    if (!(guess_cost(starts_.front()) + lift_ <= reached_ + slack)) return false;
    search_.frontier.move_bound_to((best_ + lift_) * (1 + 1e-12));
    stage_ = Stage::searching;
    kept_ = true;
    spent_ = 0;
    allowed_ = kPatience;
    return true;
  }

  /// From the labels of the poses around it.
  [[nodiscard]] double guess_cost(const PoseNode& start) const {
    double guess = kInfinity;
    for_each_cell(roadway_.shape().around(start.cell, 8), [&](Cell cell) {
      for (Heading heading = 0; heading < kPoseHeadings; ++heading) {
        if (task_.start_heading && (heading - start.heading + 1) % kPoseHeadings > 2) continue;
        guess = std::min(guess, search_.labels.cost(cell, heading) + norm(vec(cell - start.cell)));
      }
    });
    return guess;
  }

  void search(Budget& budget) {
    if (spent_ >= allowed_) return kept_ ? begin_probe() : take_stock(budget);
    // Any expansion may have to sweep a tile instead.
    const Budget slice = std::min(budget / kTileWork + 1, allowed_ - spent_);
    Budget left = slice;
    const Budget swept_before = tiles_swept_;
    const Progress progress = search_.run(left, [this](const PoseNode& node) { visit(node); });
    spent_ += slice - left;
    budget -= slice - left + kTileWork * (tiles_swept_ - swept_before);
    if (progress == Progress::ended) end_search();
  }

  void visit(const PoseNode& node) {
    // The guide may have grown since the pose was queued, or may have to.
    const double total = node.cost + estimate(node);
    const bool due = search_.frontier.is_due(total);
    if (!due || !is_final(node)) {
      if (due) guide_->grow();
      tiles_swept_ += Budget{due};
      return requeue(node, node.cost + estimate(node));
    }
    reached_ = std::max(reached_, total);
    show(SearchEvent::Kind::expanded, node);
    // Most successors are too dear ever to be expanded, so they wait as one with their parent. That
    // is Yoshizumi, Miura and Ishida, "A* with Partial Expansion for Large Branching Factor
    // Problems" (2000). The longer it has waited, the more of them it lets go.
    const double waited = std::max(0.0, node.total - total);
    const bool partial = task_.estimating && total < 1e6;  // Past that, 32 bits are too rough.
    const double limit =
        partial && waited < 1e6 ? total + 0.25 + 3 * waited : std::numeric_limits<double>::max();
    const double sure = task_.estimating ? guide_->final_near(node.cell) : 0;
    const auto rest = [&](const PoseNode& next) {
      const double bound = guide_->present_cost(next);
      return bound <= sure && bound >= floor_ ? bound : estimate(next);
    };
    requeue(node, turns_freely_ && task_.estimating ? search_.expand_all_round(node, limit, rest)
                                                    : search_.expand(node, limit, rest));
    if (!start_cells_.contains(node.cell)) return;
    for (Heading heading = 0; heading < kPoseHeadings; ++heading) {
      best_ = std::min(best_, search_.labels.cost(node.cell, heading) + entry_costs_[heading]);
    }
    search_.frontier.move_bound_to((best_ + lift_) * (1 + 1e-12));
  }

  void requeue(const PoseNode& node, double total) {
    requeueing_ = true;
    if (total < kInfinity) search_.queue(node, total);
    requeueing_ = false;
  }

  /// A search that has run for long may have met something of which the rough guide knows nothing,
  /// such as a tight bend. A flood makes sure that there is a route. If the totals are still
  /// rising, and it is not just that many routes tie, the fine guide takes over.
  void take_stock(Budget& budget) {
    const bool rough = task_.estimating && guide_ == &rough_guide_;
    // With no sharp bend in which to change ends for nothing, that guide is too low all the way.
    const bool hopeless = rough && must_change_ends() && reached_ > 0 &&
                          reached_ < 1.15 * norm(straight_way()) * roadway_.least_charge();
    if (spent_ > kFirstLook || hopeless) {
      if (!std::exchange(flooding_, true)) flood_.begin(starts_, task_.goals->box());
      bool spreads = true;
      for (std::size_t tiles = 0; spreads && tiles <= sought().size() / 256; ++tiles) {
        spreads = flood_.spread();
        budget -= kTileWork;
      }
      const auto holds = [this](const PoseNode& goal) { return flood_.holds(goal); };
      if (std::ranges::none_of(sought(), holds)) return spreads ? void() : end_search();
      const bool rises = reached_ > reached_before_ + 0.3;
      if (hopeless || (rough && rises && spent_ > kWorthSharpening * tiles_swept_))
        return sharpen();
    }
    reached_before_ = reached_;
    allowed_ += kBetweenLooks;
  }

  void sharpen() {
    if (!fine_guide_) fine_guide_.emplace(roadway_, kPoseHeadings);
    guide_ = &*fine_guide_;
    guide_->begin(probe_.labels, floor_, task_.goals->box());
    begin_search();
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
    const double unit = roadway_.unit();
    (*task_.watcher)({kind, node.cell, node.cost * unit, estimate(node) * unit});
  }

  Roadway roadway_;
  PoseSearch probe_{roadway_};
  Guide rough_guide_{roadway_, 1};
  std::optional<Guide> fine_guide_;
  Guide* guide_ = &rough_guide_;
  PoseSearch search_{roadway_};
  PoseFlood flood_{roadway_};

  bool backs_freely_;  ///< It need never turn round.
  bool turns_freely_;  ///< On the spot.

  Task task_;
  std::vector<PoseNode> starts_;
  Places start_cells_;
  std::array<double, kPoseHeadings> entry_costs_{};  ///< What a start costs, by its heading.
  std::vector<PoseNode> goals_;
  std::vector<PoseNode> old_goals_;
  std::size_t next_goal_ = 0;
  std::vector<Way> ways_;

  enum class Stage : std::uint8_t { probing, searching, ended } stage_{};
  Budget spent_ = 0;             ///< In this stage.
  Budget allowed_ = 0;           ///< Before it must think again.
  Budget tiles_swept_ = 0;       ///< Since the probe.
  double floor_ = 0;             ///< The probe has found every pose that costs no more.
  double best_ = 0;              ///< No dearer route is wanted.
  double lift_ = 0;              ///< No start has a higher estimate, beyond its own cost.
  double reached_ = 0;           ///< The highest total that was expanded.
  double reached_before_ = 0;    ///< When it last took stock.
  bool kept_ = false;            ///< The search was begun for other starts.
  bool sound_ = false;           ///< No call was left halfway for want of memory.
  bool probe_is_whole_ = false;  ///< It has left out no pose.
  bool flooding_ = false;
  bool requeueing_ = false;
};

}  // namespace

const KernelType kVehicleSearch{kDriven, make_kernel<VehicleSearch>, true};

}  // namespace wayfield::detail
