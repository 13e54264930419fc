// Fields and long routes on costs and slopes, a tile at a time. What tiles would be slow at goes to
// the search by cells.

#include <algorithm>
#include <cmath>
#include <optional>

#include "search/debt.hpp"
#include "search/kernels.hpp"
#include "search/tiles/tile_schedule.hpp"

namespace wayfield::detail {
namespace {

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
  TileSearch(Terrain& terrain, CellLabels& labels, Kernel& by_cells)
      : terrain_(terrain), labels_(labels), by_cells_(by_cells) {}

  void begin(const Task& task) override {
    task_ = task;
    debt_ = {};
    tiling_ = false;
    trial_ = task.obstacles == nullptr && task.watcher == nullptr ? trial_length() : kForGood;
    trial_ == 0 ? begin_tiles() : by_cells_.begin(task);
  }

  bool advance(std::uint64_t& budget) override {
    if (trial_ != 0 && trial_ != kForGood) {
      const std::uint64_t allowed = std::min(trial_, budget);
      std::uint64_t left = allowed;
      const bool ended = by_cells_.advance(left);
      budget -= allowed - left;
      trial_ -= allowed - left;
      if (ended || trial_ != 0) return ended;
      begin_tiles();
    }
    if (tiling_ && debt_.under(budget)) settle_tiles(budget);
    return debt_.pay(budget) && (tiling_ || by_cells_.advance(budget));
  }

  [[nodiscard]] int arrivals() const override {
    return tiling_ ? int(arrival_.has_value()) : by_cells_.arrivals();
  }

  Arrival trace(int arrival, std::vector<Cell>& path) override {
    if (!tiling_) return by_cells_.trace(arrival, path);
    labels_.trace(*arrival_, path);
    return {cheapest_};
  }

 private:
  static constexpr std::uint64_t kForGood = ~std::uint64_t{0};

  /// A search that ends soon is quicker by cells, so those go first. Far ends are soon joined only
  /// where the estimate is sharp, and that shows at once.
  [[nodiscard]] std::uint64_t trial_length() const {
    constexpr std::uint64_t kTileCells = kTileSide * kTileSide;
    if (task_.goals == nullptr) return task_.max_cost == kInfinity ? 0 : kTileCells;
    const Cell gap = gap_to(task_.goals->box(), task_.starts.front());
    const auto steps = std::uint64_t(std::max(gap.x, gap.y));
    return steps < kTileSide ? 3 * kTileCells : 512 + 2 * steps;
  }

  void begin_tiles() {
    if (!schedule_) schedule_.emplace(terrain_.shape(), terrain_.isa(), *this);
    tiling_ = true;
    labels_.begin(task_, true);
    estimate_ = Estimate(terrain_, task_);
    set_scene();
    bound_ = cheapest_ = std::nextafter(task_.max_cost, kInfinity);
    arrival_.reset();
    // A maze is noticed early, and one behind easy ground wastes a share of the whole at most.
    constexpr std::int64_t kFirstCredit = 4096;
    const auto cells = std::int64_t(terrain_.shape().cells());
    credit_ = kFirstCredit + cells / 64;
    most_credit_ = credit_ + cells / 4;
    schedule_->begin(scene_, task_.starts, bound_);
  }

  void settle_tiles(std::uint64_t budget) {
    // Starting threads takes as long as settling a few tiles.
    constexpr std::uint64_t kWorthThreads = 1 << 21;
    pause_at_ = task_.threads == 1 ? budget : std::max(budget, kWorthThreads);
    schedule_->run(task_.threads);
    if (credit_ >= 0) return;
    tiling_ = false;
    by_cells_.begin(task_);
  }

  void set_scene() {
    const StepCosts& steps = terrain_.step_costs();
    const bool even_cells = terrain_.profile().even_cells;
    if (strides_.empty() || steps.walk != scene_.steps.walk) {
      strides_.resize(terrain_.grid().cell_sizes.size());
      for (std::size_t y = 0; y < strides_.size(); ++y) {
        for (Move move = 0; move < 8; ++move) {
          strides_[y][move] = stride_of(steps.walk, steps.lengths->from_row(int(y))[move]);
        }
      }
    }
    scene_ = {.steps = steps,
              .masks = terrain_.masks(task_.backward).near(),
              .moves = moves_of(terrain_.rules()),
              .strides = strides_.data(),
              .even_cells = even_cells,
              .backward = task_.backward,
              .max_cost = task_.max_cost,
              .estimate = task_.goals == nullptr ? nullptr : &estimate_,
              .costs = labels_.costs(),
              .directions = labels_.directions()};
  }

  void prepare(Rect area) override { labels_.make_valid(area); }

  double hear(Rect area, const Settled& settled) override {
    if (credit_ < 0) return 0;
    debt_.add(std::max(settled.reached, settled.effort));
    // A line takes about as long to sweep as a cell to expand, and a tight maze takes more lines.
    credit_ = std::min(credit_ + settled.reached * 3 / 4 - settled.effort, most_credit_);
    if (task_.goals != nullptr) look_for_goals(area);
    return bound_;
  }

  [[nodiscard]] bool wants_pause() const override { return credit_ < 0 || !debt_.under(pause_at_); }

  void look_for_goals(Rect area) {
    const Rect box = task_.goals->box();
    const int left = std::max(area.x, box.x);
    const int top = std::max(area.y, box.y);
    const Rect both{left, top, std::min(right(area), right(box)) - left,
                    std::min(bottom(area), bottom(box)) - top};
    for_each_cell(both, [&](Cell cell) {
      const double cost = scene_.costs[scene_.steps.shape.id(cell)];
      if (cost >= cheapest_ || !task_.goals->contains(cell)) return;
      cheapest_ = cost;
      bound_ = task_.bound_after(cost);
      arrival_ = cell;
    });
  }

  Terrain& terrain_;
  CellLabels& labels_;
  Kernel& by_cells_;
  Task task_;
  Estimate estimate_;
  std::vector<std::array<Stride, 8>> strides_;
  TileScene scene_;
  std::optional<TileSchedule> schedule_;

  std::uint64_t trial_ = 0;  ///< Expansions left to `by_cells_`, before tiles take over.
  bool tiling_ = false;
  Debt debt_;
  std::uint64_t pause_at_ = 0;
  std::int64_t credit_ = 0;  ///< Effort left. Below 0, the search begins again by cells.
  std::int64_t most_credit_ = 0;
  double bound_ = kInfinity;  ///< Only routes cheaper than this are wanted.
  double cheapest_ = kInfinity;
  std::optional<Cell> arrival_;
};

}  // namespace

bool suits_tiles(Terrain& terrain) {
  const Shape shape = terrain.shape();
  const Rules& rules = terrain.rules();
  return rules.moves <= 8 && rules.turn_cost == 0 &&
         std::min(shape.width, shape.height) >= kTileSide;
}

std::unique_ptr<Kernel> make_tile_search(Terrain& terrain, CellLabels& labels, Kernel& by_cells) {
  return std::make_unique<TileSearch>(terrain, labels, by_cells);
}

}  // namespace wayfield::detail
