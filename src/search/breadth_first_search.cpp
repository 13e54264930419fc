// Breadth-first search. Whether a neighbour is new is a coin toss to the branch predictor, so there
// is no branch on it: every neighbour is written to the queue's end, which moves on only for a new
// one. A move that is not legal leads back to the cell itself, which is never new.

#include <bit>

#include "search/kernels.hpp"

namespace wayfield::detail {
namespace {

class BreadthFirstSearch final : public Kernel {
 public:
  BreadthFirstSearch(Terrain& terrain, CellLabels& labels)
      : terrain_(terrain), labels_(labels), shape_(terrain.shape()) {}

  void begin(const Task& task) override {
    task_ = task;
    masks_ = terrain_.masks(task.backward).near();
    step_cost_ = terrain_.step_costs().straight();
    labels_.begin(task, task.goals == nullptr);
    found_ = false;
    progress_ = {};
    while (queue_.size() < task.starts.size() + kRoom) grow();
    for (const Cell start : task.starts) queue_[progress_.tail++] = shape_.id(start);
    progress_.level_end = progress_.tail;
  }

  bool advance(std::uint64_t& budget) override {
    const bool plain =
        task_.goals == nullptr && task_.obstacles == nullptr && task_.max_cost == kInfinity;
    const bool four = terrain_.rules().moves == 4;
    while (budget != 0 && !ended()) {
      if (progress_.tail - progress_.head + kRoom > queue_.size()) grow();
      with_isa(terrain_.isa(), [&] {
        if (plain) return four ? run<4, true>(budget) : run<8, true>(budget);
        return four ? run<4, false>(budget) : run<8, false>(budget);
      });
    }
    return ended();
  }

  [[nodiscard]] int arrivals() const override { return found_ ? 1 : 0; }

  Arrival trace(int /*arrival*/, std::vector<Cell>& path) override {
    labels_.trace(goal_, path);
    return {double(path.size() - 1) * step_cost_};
  }

 private:
  /// Free places in the queue that one expansion may write to.
  static constexpr std::size_t kRoom = 9;

  /// Positions count every cell that was ever queued; the ring holds those from `head` to `tail`.
  struct Progress {
    std::size_t head = 0;
    std::size_t tail = 0;
    std::size_t level_end = 0;
    std::int64_t depth = 0;
  };

  [[nodiscard]] bool ended() const { return found_ || progress_.head == progress_.tail; }

  /// Runs until the search or the budget ends, or the queue is nearly full. A `kPlain` search has
  /// no goals, obstacles or limit on cost.
  template <Move kCount, bool kPlain>
  void run(std::uint64_t& budget) {
    // All in locals, since a store to a direction could otherwise alias any member.
    const auto offsets = id_offsets(shape_);
    const std::uint8_t* masks = masks_;
    double* costs = task_.goals == nullptr ? labels_.costs() : nullptr;
    std::uint8_t* directions = labels_.directions();
    CellId* queue = queue_.data();
    const std::size_t wrap = queue_.size() - 1;
    const double step_cost = step_cost_;
    auto [head, tail, level_end, depth] = progress_;
    const std::size_t last = head + std::min<std::uint64_t>(budget, shape_.cells());

    while (head != last && tail - head - 1 < wrap + 1 - kRoom) {
      const bool deeper = head == level_end;
      depth += deeper ? 1 : 0;
      level_end = deeper ? tail : level_end;
      const CellId id = queue[head++ & wrap];
      if (kPlain || costs != nullptr) costs[id] = double(depth) * step_cost;
      MoveSet legal = masks[id];
      if constexpr (!kPlain) {
        legal &= moves_worth_trying(id, depth);
        if (found_) break;
      }
#pragma GCC unroll 8
      for (Move move = 0; move < 8; move += 8 / kCount) {
        const CellId next = id + (offsets[move] & (0U - ((legal >> move) & 1)));
        const std::uint8_t known = directions[next];
        const auto is_new = std::uint8_t((known + 1) >> 8);
        directions[next] = std::uint8_t(known + is_new * (direction_back(move) + 1));
        queue[tail & wrap] = next;
        tail += is_new;
      }
    }
    budget -= head - progress_.head;
    progress_ = {head, tail, level_end, depth};
  }

  MoveSet moves_worth_trying(CellId id, std::int64_t depth) {
    const Cell cell = shape_.cell(id);
    if (task_.goals != nullptr && task_.goals->contains(cell)) {
      found_ = true;
      goal_ = cell;
    }
    if (double(depth + 1) * step_cost_ > task_.max_cost) return 0;
    labels_.surround(id);
    return task_.obstacles != nullptr ? task_.obstacles->moves_left(cell) : ~MoveSet{0};
  }

  void grow() {
    std::vector<CellId> larger(std::max<std::size_t>(1024, 2 * queue_.size()));
    for (std::size_t at = progress_.head; at != progress_.tail; ++at) {
      larger[at & (larger.size() - 1)] = queue_[at & (queue_.size() - 1)];
    }
    queue_ = std::move(larger);
  }

  Terrain& terrain_;
  CellLabels& labels_;
  Shape shape_;
  Task task_;
  const std::uint8_t* masks_ = nullptr;
  double step_cost_ = 1;
  std::vector<CellId> queue_;
  Progress progress_;
  bool found_ = false;
  Cell goal_;
};

}  // namespace

std::unique_ptr<Kernel> make_breadth_first_search(Terrain& terrain, CellLabels& labels) {
  return std::make_unique<BreadthFirstSearch>(terrain, labels);
}

}  // namespace wayfield::detail
