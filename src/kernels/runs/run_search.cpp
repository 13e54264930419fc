// Routes whose runs have a least or a most number of steps. A state is a cell and the move by which
// a run leaves it, and an edge is a whole run, so no state counts steps. The cheapest run into a
// cell is then the same few sums and minima for every cell, which vectors do for a block at once.
//
//     s s s . . . x      with runs of 4 to 6, the one into x starts at some s
//
// A tile's rows are swept down and up until no label falls. One sweep down finds every route that
// never goes up, however often it turns. Tiles are taken cheapest first, as in the heap-cell method
// of Chacon and Vladimirsky, "Fast Two-Scale Methods for Eikonal Equations" (2012).

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstring>

#include "kernels/kernels.hpp"
#include "kernels/runs/run_schedule.hpp"
#include "search/metric.hpp"

#ifdef WAYFIELD_VECTORS
#include "kernels/tiles/lanes.hpp"
#endif

namespace wayfield::detail {
namespace {

/// Without a most, a run may follow another straight on. Any long run splits into such as these.
RunLengths lengths_of(RunLimits limits) {
  return {int(limits.least), int(limits.most != 0 ? limits.most : 2 * limits.least - 1)};
}

class RunSearch final : public Kernel {
 public:
  RunSearch(Model& model, CellLabels& /*labels*/)
      : model_(model),
        moves_(model.moves().moves),
        lengths_(lengths_of({model.grid(), model.rules()})),
        labels_(model, lengths_),
        schedule_(model.shape(), lengths_) {
    const bool must_turn = RunLimits(model.grid(), model.rules()).most != 0;
    for_each_move(moves_, [&](Move from) {
      for_each_move(moves_, [&](Move to) {
        turns_[from][to] =
            from == to && must_turn ? kInfinity : model.turns()(heading_of(from), heading_of(to));
        if (turns_[from][to] < kInfinity) onward_[from] |= 1U << to;
      });
    });
  }

  void begin(const Task& task) override {
    assert(!task.backward && task.entries.empty() && !task.every_heading);
    task_ = task;
    labels_.begin(task.obstacles);
    schedule_.clear();
    const StepCosts& costs = model_.step_costs();
    const double charge = costs.scale * (costs.charges ? model_.profile().charges.least : 1);
    metric_ = metric_of(model_.grid(), model_.rules(),
                        charge * costs.bound().best_pace + model_.profile().least_friction);
    bound_ = std::nextafter(task.max_cost, kInfinity);
    goal_.reset();
    tile_.reset();
    credit_ = 0;

    const auto facing = [&](std::optional<double> degrees) {
      return degrees ? model_.moves().heading_at(*degrees) : std::nullopt;
    };
    const std::optional<Heading> first = facing(task.start_heading);
    const std::optional<Heading> last = facing(task.goal_heading);
    last_moves_ = 0;
    for_each_move(moves_, [&](Move move) {
      departures_[move] = first ? model_.turns()(*first, heading_of(move)) : 0;
      if (!last || *last == heading_of(move)) last_moves_ |= 1U << move;
    });
    for (const Cell start : task.starts) {
      if (task.goals->contains(start) && (!first || !last || first == last)) arrive(start, {0});
      prepare({start.x, start.y, 1, 1});
      for_each_move(moves_, [&](Move move) {
        *labels_.labels(start, move) = departures_[move];
        go_on({start.x, start.y, 1, 1}, move, departures_[move]);
      });
    }
  }

  Progress advance(Budget& budget) override {
    while (budget > 0) {
      if (!tile_) {
        tile_ = schedule_.open_next(bound_);
        if (!tile_) return trace_back() ? Progress::ended : Progress::gave_up;
        budget -= prepare(model_.shape().around(*tile_, lengths_.most));
        downward_ = task_.goals->box().y >= task_.starts.front().y;
      }
      const Budget blocks = sweep();
      budget -= blocks;
      if ((credit_ -= blocks) < 0) return Progress::gave_up;
      downward_ = !downward_;
      const RunSchedule::Due* rows = &schedule_.due({tile_->x, tile_->y});
      if (std::all_of(rows, rows + tile_->height, [](auto due) { return due == 0; })) tile_.reset();
    }
    return Progress::running;
  }

  [[nodiscard]] int arrivals() const override { return goal_ ? 1 : 0; }

  void trace(int /*arrival*/, Way& way) override {
    way.arrival.cost = last_run_.cost;
    unroll(start_, stretches_, way.path);
  }

 private:
  /// To each block by each move, on average. Open ground takes about 3, and a tight maze 7.
  static constexpr Budget kMostVisits = 32;

  [[nodiscard]] Heading heading_of(Move move) const { return model_.moves().heading({}, move); }

  /// This and the next return the number of blocks that they worked on.
  Budget prepare(Rect area) {
    const Budget blocks = labels_.prepare(area);
    credit_ += blocks * std::popcount(moves_) * kMostVisits;
    return blocks;
  }

  Budget sweep() {
#ifdef WAYFIELD_X86
    if (model_.isa() != Isa::portable)
      return run_avx2([&] { return sweep_by<Vector<double, 4>>(); });
#endif
#ifdef WAYFIELD_VECTORS
    return run_portable([&] { return sweep_by<Vector<double, 2>>(); });
#else
    return sweep_by<double>();
#endif
  }

  template <class V>
  WAYFIELD_INLINE Budget sweep_by() {
    using Due = RunSchedule::Due;
    // The bits of the moves that go down, up, east and west, in each block.
    constexpr Due kDown = 0x0E0E;
    constexpr Due kUp = 0xE0E0;
    constexpr Due kEastward = 0x0101;
    constexpr Due kWestward = 0x1010;
    const Rect tile = *tile_;
    const Due forward = downward_ ? kDown : kUp;
    Budget blocks = 0;
    for (int row = 0; row < tile.height; ++row) {
      const int y = downward_ ? tile.y + row : bottom(tile) - 1 - row;
      Due& due = schedule_.due({tile.x, y});
      while ((due & (forward | kEastward | kWestward)) != 0) {
        // A block waits for those from which its runs come.
        const Due first = (due & forward) != 0 ? due & forward : due & kEastward;
        const int bit =
            first != 0 ? std::countr_zero(first) : int(std::bit_width(due & kWestward)) - 1;
        due &= ~(Due{1} << bit);
        end_runs<V>({tile.x + bit / 8 * kBlockCells, y, kBlockCells, 1}, Move(bit % 8));
        ++blocks;
      }
    }
    return blocks;
  }

  /// Finds the cheapest run into each cell of a block, and turns from it in every way.
  template <class V>
  WAYFIELD_INLINE void end_runs(Rect block, Move move) {
    constexpr int kLanes = sizeof(V) / sizeof(double);
    constexpr int kVectors = kBlockCells / kLanes;
    const auto load = [](const double* values, int vector) {
      V loaded;
      std::memcpy(&loaded, values + std::ptrdiff_t{vector} * kLanes, sizeof(V));
      return loaded;
    };
    const Cell corner{block.x, block.y};
    const std::ptrdiff_t step = labels_.offset(move);
    const int most = labels_.most_steps(block.y, move);
    const double* starts = labels_.labels(corner, move) - most * step;
    const double* prices = labels_.prices(corner, move) - most * step;
    const V never = V{} + kInfinity;
    std::array<V, kVectors> costs;
    costs.fill(never);
    int left = most;
    for (; left >= lengths_.least; --left, starts += step) {
      prices += step;
      WAYFIELD_UNROLL(8)
      for (int v = 0; v < kVectors; ++v) {
        const V start = load(starts, v);
        costs[v] = (costs[v] < start ? costs[v] : start) + load(prices, v);
      }
    }
    for (; left > 0; --left) {
      prices += step;
      WAYFIELD_UNROLL(8)
      for (int v = 0; v < kVectors; ++v) costs[v] += load(prices, v);
    }

    for (MoveSet onward = onward_[move]; onward != 0; onward &= onward - 1) {
      const auto next = Move(std::countr_zero(onward));
      double* labels = labels_.labels(corner, next);
      const double turn_cost = turns_[move][next];
      V least = never;
      WAYFIELD_UNROLL(8)
      for (int v = 0; v < kVectors; ++v) {
        const V offer = costs[v] + turn_cost;
        const V known = load(labels, v);
        const V fallen = offer < known ? offer : never;
        least = fallen < least ? fallen : least;
        const V kept = offer < known ? offer : known;
        std::memcpy(labels + std::ptrdiff_t{v} * kLanes, &kept, sizeof(V));
      }
      go_on(block, next, std::ranges::min(std::bit_cast<std::array<double, kLanes>>(least)));
    }
    if (holds(last_moves_, move) && !intersection(block, task_.goals->box()).empty())
      look_for_goals(block, move);
  }

  /// After labels in a row have fallen, the least of them to `cost`.
  void go_on(Rect cells, Move move, double cost) {
    if (cost >= bound_) return;
    const Rect goals = task_.goals->box();
    const Cell gap = gap_to(goals, {std::clamp(goals.x, cells.x, right(cells) - 1), cells.y});
    const double total = cost + metric_.by_steps(gap.x, gap.y);
    if (total < bound_) schedule_.add_runs(cells, move, total);
  }

  WAYFIELD_NOINLINE void look_for_goals(Rect block, Move move) {
    task_.goals->for_each_in(model_.shape().around(block),
                             [&](Cell goal) { arrive(goal, labels_.cheapest_run(goal, move)); });
  }

  void arrive(Cell goal, RunEnd run) {
    if (run.cost >= bound_) return;
    bound_ = run.cost;
    goal_ = goal;
    last_run_ = run;
  }

  /// No label says where it came from, so each run is found again. False if one is too cheap to
  /// show in the sum, since the way back might then go round in a circle.
  [[nodiscard]] bool trace_back() {
    stretches_.clear();
    if (!goal_) return true;
    start_ = *goal_;
    double later = kInfinity;
    for (RunEnd run = last_run_; run.steps != 0;) {
      stretches_.push_back({run.move, run.steps});
      start_ = moved(start_, run.move, -run.steps);
      const Move next = run.move;
      const double cost = *labels_.labels(start_, next);
      if (cost >= std::exchange(later, cost)) return false;
      if (cost == departures_[next] && std::ranges::count(task_.starts, start_) != 0) break;
      run = {};
      for_each_move(moves_, [&](Move move) {
        RunEnd other = labels_.cheapest_run(start_, move);
        other.cost += turns_[move][next];
        if (other.cost < run.cost) run = other;
      });
    }
    std::ranges::reverse(stretches_);
    return true;
  }

  Model& model_;
  MoveSet moves_;
  RunLengths lengths_;
  std::array<std::array<double, 8>, 8> turns_{};  ///< From one run's move to the next's.
  std::array<MoveSet, 8> onward_{};               ///< The moves that may follow each.
  RunLabels labels_;
  RunSchedule schedule_;

  Task task_;
  Metric metric_;
  std::array<double, 8> departures_{};  ///< What it costs to leave a start by each move.
  MoveSet last_moves_ = 0;
  std::optional<Rect> tile_;
  bool downward_ = true;
  Budget credit_ = 0;  ///< Blocks that may yet be worked on. Below 0, it gives up.

  double bound_ = kInfinity;  ///< Only routes cheaper than this are wanted.
  std::optional<Cell> goal_;
  RunEnd last_run_;
  Cell start_;
  std::vector<Stretch> stretches_;
};

}  // namespace

const KernelType kRunSearch{kRuns | kTurns | kAngles | kHeadings | kCosts | kSlopes | kFriction |
                                kHeightLimits | kBarriers | kFloors | kOblongCells | kUnevenRows |
                                kDiagonals | kMixedLengths | kBlockedCells,
                            make_kernel<RunSearch>};

}  // namespace wayfield::detail
