// Breadth-first search, as in Moore's "The Shortest Path Through a Maze" (1959). Whether a
// neighbour is new is a coin toss to the branch predictor, so there is no branch on it: every
// neighbour is written to the queue's end, which moves on only for a new one.

#include <algorithm>

#include "kernels/kernels.hpp"
#include "search/cell_labels.hpp"

namespace wayfield::detail {
namespace {

/// For each set of legal moves and each move, the direction that marks a neighbour to take:
/// `kNoDirection`, or for a move that is not legal, a value that no direction has.
constexpr auto kWanted = [] {
  std::array<std::array<std::uint8_t, 8>, 256> wanted{};
  for (MoveSet legal = 0; legal < wanted.size(); ++legal) {
    for (Move move = 0; move < 8; ++move)
      wanted[legal][move] = kNoDirection - 1 + ((legal >> move) & 1);
  }
  return wanted;
}();

/// A frontier of more cells no longer fits the nearest cache, each being in a row of its own. So
/// the labels of a cell further down the queue are asked for early, and the waits overlap.
constexpr std::size_t kWideFrontier = 512;
constexpr std::size_t kLookAhead = 24;

class BreadthFirstSearch final : public Kernel {
 public:
  BreadthFirstSearch(Model& model, CellLabels& labels)
      : model_(model), labels_(labels), shape_(model.shape()) {}

  void begin(const Task& task) override {
    task_ = task;
    masks_ = model_.masks(task.backward).near();
    if (plain() && task.obstacles != nullptr) mask_obstacles();
    step_cost_ = model_.step_costs().straight();
    labels_.begin(task, labels_costs());
    found_ = false;
    queue_.resize(std::max(queue_.size(), task.starts.size()));
    std::ranges::transform(task.starts, queue_.begin(),
                           [&](Cell start) { return shape_.id(start); });
    positions_ = {.tail = task.starts.size(), .level_end = task.starts.size()};
    tell_reached(0, 0);
  }

  Progress advance(Budget& budget) override {
    const bool four = model_.rules().moves == 4;
    while (budget != 0 && !ended()) {
      make_room();
      if (task_.watcher != nullptr) {
        run_one_watched();
        --budget;
        continue;
      }
      with_isa(model_.isa(), [&] {
        if (plain()) return four ? run<4, true>(budget) : run<8, true>(budget);
        return four ? run<4, false>(budget) : run<8, false>(budget);
      });
    }
    return ended() ? Progress::ended : Progress::running;
  }

  [[nodiscard]] int arrivals() const override { return found_ ? 1 : 0; }

  void trace(int /*arrival*/, Way& way) override {
    labels_.trace(model_, goal_, way);
    way.arrival.cost = double(way.path.size() - 1) * step_cost_;
  }

 private:
  /// Positions in the queue, whose cells from `head` to `tail` are still to be expanded.
  struct Positions {
    std::size_t head = 0;
    std::size_t tail = 0;
    std::size_t level_end = 0;
    std::int64_t depth = 0;
  };

  [[nodiscard]] bool plain() const {
    return task_.goals == nullptr && task_.max_cost == kInfinity && !task_.sliced;
  }
  /// For a whole field, it is quicker to copy the legal moves than to ask at each cell.
  void mask_obstacles() {
    own_masks_.assign(masks_, masks_ + shape_.cells());
    for (const Cell cell : task_.obstacles->nearby().cells()) {
      own_masks_[shape_.id(cell)] &=
          std::uint8_t(task_.obstacles->moves_left(cell, task_.backward));
    }
    masks_ = own_masks_.data();
  }

  [[nodiscard]] bool labels_costs() const { return task_.goals == nullptr || task_.every_tie; }
  [[nodiscard]] bool satisfied() const { return found_ && !task_.every_tie; }
  [[nodiscard]] bool ended() const { return satisfied() || positions_.head == positions_.tail; }

  /// Runs until the search or the budget ends, or the queue is nearly full. A `kPlain` search is
  /// for a whole field.
  template <Move kCount, bool kPlain>
  void run(Budget& budget) {
    // All in locals, since a store to a direction could otherwise alias any member.
    const std::uint8_t* masks = masks_;
    double* costs = labels_costs() ? labels_.costs() : nullptr;
    std::uint8_t* directions = labels_.directions();
    const double step_cost = step_cost_;
    const std::ptrdiff_t width = shape_.width;
    const auto inland_ids =
        std::size_t(std::max<std::ptrdiff_t>(0, std::ptrdiff_t(shape_.cells()) - 2 * width - 2));
    // In the first and last rows, a move that is not legal may lead out of the array.
    const auto inland = [=](std::ptrdiff_t id) { return std::size_t(id - width - 1) < inland_ids; };
    CellId* queue = queue_.data();
    std::size_t head = positions_.head;
    std::size_t tail = positions_.tail;
    std::size_t level_end = positions_.level_end;
    std::int64_t depth = positions_.depth;
    const std::size_t last =
        head + std::min<std::uint64_t>(std::uint64_t(budget), (queue_.size() - tail) / kCount);

    while (head != last && head != tail) {
      const bool deeper = head == level_end;
      depth += deeper ? 1 : 0;
      level_end = deeper ? tail : level_end;
      if (tail - head > kWideFrontier && inland(queue[head + kLookAhead])) {
        const std::ptrdiff_t soon = queue[head + kLookAhead];
        prefetch_outer(masks + soon, directions + soon - width, directions + soon,
                       directions + soon + width);
        if (costs != nullptr) prefetch_outer(costs + soon);
      }
      const std::ptrdiff_t id = queue[head++];
      if (kPlain || costs != nullptr) costs[id] = double(depth) * step_cost;
      MoveSet legal = masks[id];
      if constexpr (!kPlain) {
        legal &= moves_worth_trying(CellId(id), depth);
        if (satisfied()) break;
      }
      const auto offer = [&](Move move) {
        const std::ptrdiff_t next = id + kMoves[move].y * width + kMoves[move].x;
        const std::uint8_t known = directions[next];
        const std::size_t taken = known == kWanted[legal][move] ? 1 : 0;
        directions[next] = std::uint8_t(known + taken * (direction_back(move) + 1U));
        queue[tail] = CellId(next);
        tail += taken;
      };
      if (!inland(id)) [[unlikely]] {
        for_each_move(legal & (kCount == 4 ? kStraightMoves : 0xFF), offer);
        continue;
      }
      WAYFIELD_UNROLL(8)
      for (Move move = 0; move < 8; move += 8 / kCount) offer(move);
    }
    budget -= Budget(head - positions_.head);
    positions_ = {head, tail, level_end, depth};
  }

  /// The loop itself knows of no watcher: what one expansion did shows in the queue.
  void run_one_watched() {
    const Positions before = positions_;
    Budget one = 1;
    model_.rules().moves == 4 ? run<4, false>(one) : run<8, false>(one);
    (*task_.watcher)({SearchEvent::Kind::expanded, shape_.cell(queue_[before.head]),
                      double(positions_.depth) * step_cost_});
    tell_reached(before.tail, positions_.depth + 1);
  }

  void tell_reached(std::size_t first, std::int64_t depth) const {
    for (std::size_t at = first; task_.watcher != nullptr && at != positions_.tail; ++at) {
      (*task_.watcher)(
          {SearchEvent::Kind::reached, shape_.cell(queue_[at]), double(depth) * step_cost_});
    }
  }

  MoveSet moves_worth_trying(CellId id, std::int64_t depth) {
    const Cell cell = shape_.cell(id);
    if (!found_ && task_.goals != nullptr && task_.goals->contains(cell)) {
      found_ = true;
      task_.max_cost = double(depth) * step_cost_;
      goal_ = cell;
    }
    if (double(depth + 1) * step_cost_ > task_.max_cost) return 0;
    labels_.surround(id);
    return task_.obstacles != nullptr ? task_.obstacles->moves_left(cell, task_.backward)
                                      : ~MoveSet{0};
  }

  /// Once the queue is half used, slides what is waiting to its front, so that it needs only as
  /// much memory as the frontier does, and stays in the cache.
  void make_room() {
    const auto [head, tail, level_end, depth] = positions_;
    constexpr std::size_t kLeastSize = 2048;
    queue_.resize(std::max({queue_.size(), kLeastSize, 4 * (tail - head)}));
    if (tail <= queue_.size() / 2) return;
    std::copy(queue_.data() + head, queue_.data() + tail, queue_.data());
    positions_ = {0, tail - head, level_end - head, depth};
  }

  Model& model_;
  CellLabels& labels_;
  Shape shape_;
  Task task_;
  const std::uint8_t* masks_ = nullptr;
  std::vector<std::uint8_t> own_masks_;
  double step_cost_ = 1;
  std::vector<CellId> queue_;
  Positions positions_;
  bool found_ = false;
  Cell goal_;
};

}  // namespace

const KernelType kBreadthFirstSearch{
    kDiagonals | kInMasks | kTies | kFreeDiagonals | kBlockedCells | kWatcher,
    make_kernel<BreadthFirstSearch>};

}  // namespace wayfield::detail
