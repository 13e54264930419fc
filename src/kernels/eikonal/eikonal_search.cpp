// Fields and routes at any angle, on costs, heights and uneven rows.
//
// A field is one march. For a route, a scout first finds the best steps, and a march then covers
// the cells that could be on a cheaper way. Both of their courses are tightened, and the cheaper
// is the answer. A wide disc has a third course, which may pass gaps that hold no centre. Where
// few cells are dear, a `TautGuess` may spare all of that.

#include <algorithm>
#include <utility>

#include "kernels/eikonal/kept_ground.hpp"
#include "kernels/eikonal/moorings.hpp"
#include "kernels/eikonal/scout.hpp"
#include "kernels/eikonal/squeeze.hpp"
#include "kernels/eikonal/taut_guess.hpp"
#include "kernels/eikonal/tighten.hpp"
#include "kernels/kernels.hpp"

namespace wayfield::detail {
namespace eikonal {
namespace {

class EikonalSearch final : public Kernel {
 public:
  EikonalSearch(Model& model, CellLabels& labels)
      : model_(model),
        labels_(labels),
        guess_(model, labels),
        scout_(model, labels, ground_),
        march_(model, labels),
        squeeze_(model, labels) {}

  void begin(const Task& task) override {
    given_ = task;
    ground_ = Ground(model_, task.backward, task.obstacles);
    rivals_.clear();
    answer_ = {};
    probed_ = false;
    task_ = moorings_.assign(model_, ground_, task);
    if (task_.starts.empty() || (for_route() && task_.goals->empty())) {
      stage_ = Stage::ended;
      return for_route() ? begin_squeeze() : labels_.begin(task_, true);
    }
    if (!for_route()) {
      stage_ = Stage::marching;
      return march_.begin(task_, ground_);
    }
    if (!guess_.is_worthwhile()) return begin_scouting();
    stage_ = Stage::guessing;
    guess_.begin(task_, ground_);
  }

  Progress advance(Budget& budget) override {
    while (stage_ != Stage::ended && budget > 0) {
      if (stage_ == Stage::guessing) {
        guess(budget);
      } else if (stage_ == Stage::scouting) {
        if (scout_.advance(budget) == Progress::ended) end_scouting();
      } else if (stage_ == Stage::probing) {
        if (march_.advance(budget)) end_probe();
      } else if (stage_ == Stage::marching) {
        if (march_.advance(budget)) end_march();
      } else if (stage_ == Stage::squeezing) {
        if (squeeze_.advance(budget)) end_squeeze();
      } else {
        tighten(budget);
      }
    }
    return stage_ == Stage::ended ? Progress::ended : Progress::running;
  }

  [[nodiscard]] int arrivals() const override { return answer_.price() < kInfinity ? 1 : 0; }
  void trace(int /*arrival*/, Way& way) override { write_way(*answer_ground_, answer_, way); }

  [[nodiscard]] bool exact() const override { return false; }
  [[nodiscard]] std::shared_ptr<const FieldLegs> legs(const FieldData& field) override {
    return std::make_shared<KeptGround>(model_, ground_, march_, field);
  }
  [[nodiscard]] double cost_off_centre(Spot spot) const override { return march_.cost_at(spot); }

 private:
  enum class Stage : std::uint8_t {
    guessing,
    scouting,
    probing,
    marching,
    squeezing,
    tightening,
    ended
  };

  [[nodiscard]] bool for_route() const { return task_.goals != nullptr && !task_.every_goal; }

  [[nodiscard]] Task task_within(double max_cost) const {
    Task within = task_;
    within.max_cost = max_cost;
    return within;
  }

  /// What the centres of a route within `max_cost` may cost. Legs can be much cheaper along borders
  /// and across oblong cells, and by any factor round the end of a fence.
  [[nodiscard]] double step_bound() const {
    if (task_.max_cost == kInfinity || ground_.fenced) return kInfinity;
    double aspect = 1;
    for (const auto [x, y] : model_.grid().cell_sizes) aspect = std::max({aspect, x / y, y / x});
    return 2 * aspect * task_.max_cost + off_centre_allowance();
  }

  /// What it may cost to get from the route's ends to the centres of their cells.
  [[nodiscard]] double off_centre_allowance() const {
    double allowance = 0;
    for (const auto spots : {task_.start_spots, task_.goal_spots}) {
      double dearest = 0;
      for (const Spot& spot : spots) {
        const Vertex end{vec(spot.point()), spot.cell};
        dearest = std::max({dearest, ground_.price(end, centre_of(spot.cell)),
                            ground_.price(centre_of(spot.cell), end)});
      }
      allowance += 4 * dearest;
    }
    return allowance;
  }

  void guess(Budget& budget) {
    const Progress progress = guess_.advance(budget);
    if (progress == Progress::gave_up) begin_scouting();
    if (progress != Progress::ended) return;
    answer_ground_ = &ground_;
    answer_ = guess_.course();
    stage_ = Stage::ended;
  }

  void begin_scouting() {
    stage_ = Stage::scouting;
    scout_.begin(task_within(step_bound()));
  }

  void end_scouting() {
    const auto arrival = scout_.arrival();
    stage_ = Stage::marching;
    if (!arrival) {
      // Along a steep hillside every step climbs or falls, so only a march can rule a route out.
      if (!ground_.heights || probed_ || step_bound() == kInfinity) return begin_squeeze();
      stage_ = Stage::probing;
      return march_.begin(task_within(2 * step_bound()), ground_, scout_.heuristic());
    }
    const std::size_t steps = add_rival(arrival->cell, false);
    // The cells beside the best way are needed too, for their share in interpolation.
    const double bound = arrival->cost * (1.002 + 2 / double(steps)) + off_centre_allowance();
    march_.begin(task_within(bound), ground_, scout_.heuristic());
  }

  void end_probe() {
    probed_ = true;
    const auto reached = [&](Cell goal) { return labels_.reached(model_.shape().id(goal)); };
    if (std::ranges::none_of(task_.goals->cells(), reached)) return begin_squeeze();
    stage_ = Stage::scouting;
    scout_.begin(task_within(kInfinity));
  }

  void end_march() {
    stage_ = Stage::ended;
    if (!for_route()) return;
    std::optional<Spot> nearest;
    double least = kInfinity;
    const auto consider = [&](Spot goal) {
      const CellId id = model_.shape().id(goal.cell);
      if (!labels_.reached(id)) return;
      const double cost = labels_.cost(id) + march_.rise_to(goal);
      if (cost < least) nearest = goal;
      least = std::min(least, cost);
    };
    for (const Spot& goal : task_.goal_spots) consider(goal);
    for (const Cell goal : task_.goals->cells()) {
      if (task_.goal_spots.empty()) consider({goal});
    }
    if (nearest) add_rival(nearest->cell, true);
    begin_squeeze();
  }

  void begin_squeeze() {
    stage_ = rivals_.empty() ? Stage::ended : Stage::tightening;
    if (!may_squeeze(model_)) return;
    Task task = given_;
    for (const Tightener& rival : rivals_)
      task.max_cost = std::min(task.max_cost, rival.course().price());
    stage_ = Stage::squeezing;
    squeeze_.begin(task, ground_);
  }

  void end_squeeze() {
    Tightener rival(squeeze_.ground(), squeeze_.course());
    if (rival.course().price() < kInfinity) rivals_.push_back(std::move(rival));
    stage_ = rivals_.empty() ? Stage::ended : Stage::tightening;
  }

  /// Traces the labels back from a goal. Returns how many cells that took.
  std::size_t add_rival(Cell goal, bool by_rays) {
    const Shape shape = model_.shape();
    Trail trail{[&](Cell cell) {
                  return labels_.reached(shape.id(cell)) ? labels_.cost(shape.id(cell)) : kInfinity;
                },
                [&](Cell cell) -> Edge {
                  const std::uint8_t direction = labels_.direction(shape.id(cell));
                  if (direction == 0) return {cell, kNoMove};
                  return {labels_.before(model_, cell), direction - 1U,
                          direction == kByLink ? labels_.link(shape.id(cell)) : 0};
                }};
    if (by_rays) trail.ray = [&](Cell cell) { return march_.rays()[shape.id(cell)].offset(); };
    if (by_rays) trail.seeds = march_.seeds();
    Course course = trace_course(ground_, trail, goal, shape.cells());
    for (const std::uint32_t link : course.links)
      course.link_costs += model_.grid().links[link].cost;
    std::size_t cells = 0;
    for (const Line& line : course.lines) cells += line.size();
    if (!course.start) move_end(ground_, task_.start_spots, false, course);
    move_end(ground_, task_.goal_spots, true, course);
    const bool moored = moorings_.extend(course);
    rivals_.emplace_back(moored ? moorings_.ground() : ground_, std::move(course));
    if (moored && rivals_.back().course().price() == kInfinity) rivals_.pop_back();
    return cells;
  }

  void tighten(Budget& budget) {
    const auto rough = std::ranges::find_if_not(rivals_, &Tightener::roughed_out);
    Tightener& next = rough != rivals_.end()
                          ? *rough
                          : *std::ranges::min_element(rivals_, {}, [](const Tightener& one) {
                              return one.course().price();
                            });
    budget -= next.advance();
    if (!next.ended()) return;
    answer_ground_ = &next.ground();
    answer_ = next.finish();
    stage_ = Stage::ended;
  }

  Model& model_;
  CellLabels& labels_;
  Task given_;
  Moorings moorings_;
  Task task_;  ///< With its ends moored.
  Ground ground_;
  TautGuess guess_;
  Scout scout_;
  March march_;
  Squeeze squeeze_;
  Stage stage_ = Stage::ended;
  bool probed_ = false;
  std::vector<Tightener> rivals_;
  Course answer_;
  const Ground* answer_ground_ = &ground_;
};

}  // namespace
}  // namespace eikonal

const KernelType kEikonalSearch{kLegs | kWallsAlone | kCosts | kSlopes | kHeightLimits | kBarriers |
                                    kFloors | kThroughGates | kBlockedCells | kWatcher |
                                    kEveryGoal | kStartCosts,
                                make_kernel<eikonal::EikonalSearch>, true};

}  // namespace wayfield::detail
