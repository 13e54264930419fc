// Fields and long routes on costs and slopes, a tile at a time; or for an agent that flies through
// a volume, a brick at a time. It gives up in a tight maze. The method is close to the heap-cell
// method of Chacon and Vladimirsky, "Fast Two-Scale Methods for Eikonal Equations" (2012), on the
// steps of a grid.

#include <algorithm>
#include <cmath>
#include <optional>

#include "kernels/kernels.hpp"
#include "kernels/tiles/tile_schedule.hpp"

namespace wayfield::detail {
namespace {

#ifdef WAYFIELD_VECTORS
constexpr bool kHasVectors = true;
#else
constexpr bool kHasVectors = false;
#endif

Stride stride_of(Walk walk, double length) {
  if (walk != Walk::naismith) return {length, kToblerSteepness / length};
  // Naismith's cost jumps here, so this must round just as `walking_cost` does.
  const auto steep = [&](double rise) { return rise / length < kNaismithSteepSlope; };
  double rise = kNaismithSteepSlope * length;
  while (!steep(rise)) rise = std::nextafter(rise, -kInfinity);
  while (steep(rise)) rise = std::nextafter(rise, 0);
  return {length, -rise};
}

class TileSearch final : public Kernel, public TileSchedule::Listener {
 public:
  TileSearch(Model& model, CellLabels& labels)
      : model_(model),
        labels_(labels),
        tiling_(model.grid(), model.flies()),
        schedule_(tiling_, model.isa(), *this) {}

  void begin(const Task& task) override {
    task_ = task;
    labels_.begin(task_, true);
    estimate_ = Heuristic(model_, task_);
    graph_ = StepGraph(model_, task.backward, task.obstacles);
    gates_.clear();
    set_scene();
    bound_ = cheapest_ = std::nextafter(task_.max_cost, kInfinity);
    arrival_.reset();
    // A maze is noticed early, and one behind easy ground wastes a share of the whole at most.
    constexpr std::int64_t kFirstCredit = 4096;
    const auto cells = std::int64_t(model_.shape().cells());
    // Cells that start with a cost are never reached anew, so they earn their credit now.
    credit_ = kFirstCredit + cells / 64 + std::int64_t(task.start_costs.size());
    most_credit_ = credit_ + cells / 4;
    schedule_.begin(scene_, task_.starts, bound_);
  }

  Progress advance(Budget& budget) override {
    // Starting threads takes as long as settling a few tiles.
    constexpr Budget kWorthThreads = 1 << 21;
    pause_at_ = task_.threads == 1 ? budget : std::max(budget, kWorthThreads);
    spent_ = 0;
    schedule_.run(task_.threads);
    budget -= spent_;
    if (credit_ < 0) return Progress::gave_up;
    return schedule_.ended() ? Progress::ended : Progress::running;
  }

  bool resume(std::span<const Cell> woken) override {
    graph_ = StepGraph(model_, task_.backward, task_.obstacles);
    set_scene();
    for (auto& [gate, cost] : gates_) cost = cost_at(gate);
    // Mending reaches few new cells, and so earns no credit.
    if (schedule_.ended()) credit_ = most_credit_;
    if (arrival_ && !labels_.reached(model_.shape().id(*arrival_))) {
      bound_ = cheapest_ = std::nextafter(task_.max_cost, kInfinity);
      arrival_.reset();
      for (const Cell goal : task_.goals->cells()) {
        if (labels_.reached(model_.shape().id(goal))) look_for_goals({goal.x, goal.y, 1, 1});
      }
    }
    schedule_.wake(woken, bound_);
    return true;
  }

  [[nodiscard]] int arrivals() const override { return arrival_ ? 1 : 0; }

  void trace(int /*arrival*/, Way& way) override {
    way.arrival.cost = cheapest_;
    labels_.trace(model_, *arrival_, way);
  }

 private:
  void set_scene() {
    const StepCosts& steps = model_.step_costs();
    if (strides_.empty() || steps.walk != scene_.steps.walk) {
      strides_.resize(model_.grid().cell_sizes.size());
      for (std::size_t y = 0; y < strides_.size(); ++y) {
        for (Move move = 0; move < 8; ++move) {
          strides_[y][move] = stride_of(steps.walk, model_.moves().lengths_from(int(y))[move]);
        }
      }
    }
    scene_ = {.steps = steps,
              .masks = tiling_.bricks() ? nullptr : model_.masks(task_.backward).near(),
              .obstacles = task_.obstacles,
              .moves = model_.moves().moves,
              .strides = strides_.data(),
              .even_cells = model_.grid().even_rows(),
              .backward = task_.backward,
              .max_cost = task_.max_cost,
              .estimate = task_.goals == nullptr || !task_.estimating ? nullptr : &estimate_,
              .rest = task_.rest,
              .costs = labels_.costs(),
              .directions = labels_.directions(),
              .lattice = &model_.grid(),
              .footing = &model_.footing(),
              .flight = &model_.voxel_moves(),
              .sparing = task_.goals != nullptr || task_.max_cost < kInfinity};
  }

  void prepare(Cuboid block) override {
    tiling_.for_each_area(block, [this](Rect area) { labels_.make_valid(area); });
  }

  double hear(Cuboid block, const Settled& settled) override {
    if (credit_ < 0) return 0;
    spent_ += std::max(settled.reached, settled.effort);
    // A line takes about as long to sweep as a cell to expand, and a tight maze takes more lines.
    credit_ = std::min(credit_ + settled.reached * 3 / 4 - settled.effort, most_credit_);
    if (task_.every_goal) bound_ = std::min(bound_, labels_.past_every(*task_.goals));
    tiling_.for_each_area(block, [this](Rect area) {
      if (task_.goals != nullptr && !task_.every_goal) look_for_goals(area);
      graph_.far().for_each_gate(area, [this](Cell gate) {
        if (cost_at(gate) < kInfinity) gates_.emplace_back(gate, cost_at(gate));
      });
    });
    return bound_;
  }

  [[nodiscard]] bool wants_quiet() const override { return !gates_.empty(); }

  /// Tiles know only the steps between neighbours, so the far ones are taken here.
  void use_quiet(TileQueue& queue) override {
    for (const std::pair<Cell, double>& gate : gates_) {
      graph_.far().for_each(gate.first, [&](Edge edge) {
        const CellId id = model_.shape().id(edge.to);
        labels_.make_valid(id);
        const double cost = gate.second + graph_.price(gate.first, edge);
        if (cost >= scene_.costs[id] || cost > task_.max_cost) return;
        scene_.costs[id] = cost;
        labels_.came_by(id, edge);
        queue.wake_cell(edge.to, cost + estimate_(edge.to));
      });
    }
    gates_.clear();
  }

  [[nodiscard]] double cost_at(Cell cell) const {
    return scene_.costs[scene_.steps.shape.id(cell)];
  }

  [[nodiscard]] bool wants_pause() const override { return credit_ < 0 || spent_ >= pause_at_; }

  void look_for_goals(Rect area) {
    for_each_cell(intersection(area, task_.goals->box()), [&](Cell cell) {
      const double cost = cost_at(cell);
      if (cost >= cheapest_ || !task_.goals->contains(cell)) return;
      cheapest_ = cost;
      bound_ = task_.bound_after(cost);
      arrival_ = cell;
    });
  }

  Model& model_;
  CellLabels& labels_;
  Task task_;
  Heuristic estimate_;
  std::vector<std::array<Stride, 8>> strides_;
  StepGraph graph_;
  std::vector<std::pair<Cell, double>> gates_;  ///< In tiles just settled, with their costs.
  TileScene scene_;
  Tiling tiling_;
  TileSchedule schedule_;

  Budget spent_ = 0;
  Budget pause_at_ = 0;
  std::int64_t credit_ = 0;  ///< Effort left. Below 0, it gives up.
  std::int64_t most_credit_ = 0;
  double bound_ = kInfinity;  ///< Only routes cheaper than this are wanted.
  double cheapest_ = kInfinity;
  std::optional<Cell> arrival_;
};

}  // namespace

bool fits_tiles(Shape shape) {
  return kHasVectors && std::min(shape.width, shape.height) >= kTileSide;
}

bool fits_bricks(Shape shape) { return kHasVectors && shape.width >= kBrickWidth; }

Budget trial_before_bricks(const Task& task) {
  return task.goals == nullptr && task.max_cost == kInfinity ? 0 : 2048;
}

// A search that ends soon is quicker by cells. Far ends are soon joined only where the estimate is
// sharp, and that shows at once.
Budget trial_before_tiles(const Task& task) {
  constexpr Budget kTileCells = Budget{kTileSide} * kTileSide;
  if (task.goals == nullptr) return task.max_cost == kInfinity ? 0 : kTileCells;
  if (task.every_goal) {
    const Rect box = including(task.goals->box(), task.starts.front());
    return std::max(box.width, box.height) < kTileSide / 2 ? kTileCells : 0;
  }
  const Cell gap = gap_to(task.goals->box(), task.starts.front());
  const Budget steps = std::max(gap.x, gap.y);
  if (steps < kTileSide) return 3 * kTileCells;
  // With landmarks a cell takes longer, and the tiles are fewer.
  return task.landmarks.costs == nullptr ? 512 + 2 * steps : 64 + steps;
}

const KernelType kTileSearch{kCountedSteps | kCosts | kSlopes | kFriction | kInMasks |
                                 kThroughGates | kOblongCells | kUnevenRows | kFreeDiagonals |
                                 kBlockedCells | kEveryGoal | kEdits | kStartCosts,
                             make_kernel<TileSearch>};
const KernelType kBrickSearch{kVoxels | kFloors | kClimbs | kCountedSteps | kCosts | kOblongCells |
                                  kLinks | kFineLinks | kBlockedCells | kEveryGoal | kEdits |
                                  kStartCosts,
                              make_kernel<TileSearch>};

}  // namespace wayfield::detail
