// Jump point search where turns cost. On walls alone, a straight run between two turns can slide
// sideways until a wall stops it, so some cheapest route has a stop on every run but its first and
// last; see `bends.cpp`. A node is such a stop, with a heading. It sweeps straight on, and from
// each cell casts rays into the turns that the stops behind it allow. A ray that meets no stop is
// dropped.
//
//     @ . . . . s w w w w .      past the stop s, the sweep w casts rays r
//     # # # # # . r r r . .

#include <algorithm>

#include "kernels/kernels.hpp"
#include "kernels/walls/chamfers.hpp"
#include "kernels/walls/query_stops.hpp"
#include "kernels/walls/tick_search.hpp"
#include "kernels/walls/trail.hpp"

namespace wayfield::detail {
namespace {

struct RunNode {
  [[nodiscard]] Move move() const { return lane % 8; }

  Ticks cost;
  Cell cell;
  std::uint32_t parent;  ///< In the trail: where its run began.
  std::uint16_t lane;
  std::uint16_t exits;  ///< The lanes that earlier stops of its run let it turn into.
};

/// What is known of each heading at the cells that have had a node.
class RunLabels {
 public:
  struct Label {
    CellId id = 0;
    Ticks least = kNoBound;
    std::array<Ticks, 8> costs{};
    std::array<std::uint16_t, 8> lanes{};  ///< Those that nodes of just that cost go on in.
  };

  explicit RunLabels(Shape shape) : places_(shape.cells()) {}

  void clear() { labels_.clear(); }
  /// It is made on first use, and holds until the next is.
  Label& at(CellId id) {
    std::uint32_t& place = places_[id];
    if (place < labels_.size() && labels_[place].id == id) return labels_[place];
    place = std::uint32_t(labels_.size());
    Label& label = labels_.emplace_back();
    label.id = id;
    label.costs.fill(kNoBound);
    return label;
  }
  [[nodiscard]] const Label& known(CellId id) const { return labels_[places_[id]]; }

 private:
  Buffer<std::uint32_t> places_;
  std::vector<Label> labels_;
};

class TurnSearch final : public BestFirst<TurnSearch, RunNode, TickBuckets<1>> {
 public:
  TurnSearch(Model& model, CellLabels& labels)
      : BestFirst(model, labels),
        tables_(model),
        diagonal_(diagonal_ticks(model.rules())),
        runs_(shape_) {}

  void begin(const Task& task) override {
    task_ = task;
    stops_ = &tables_.among(task.obstacles);
    masks_ = stops_->masks();
    goal_ = task.goals->cells().front();
    unit_ = model_.step_costs().straight() / kStraightTicks;
    turn_ = std::max<Ticks>(ticks_of(model_.rules().turn_cost), 1);
    if (model_.rules().moves == 8) chamfers_ = Chamfers(masks_, shape_, diagonal_, turn_);
    giving_up_ = false;
    credit_ = kFirstCredit;
    runs_.clear();
    arrivals_.clear();
    trail_.footprints.clear();
    // A little generous, since ticks are rounded; the true cost is checked afterwards.
    const Ticks most = ticks_of(task.max_cost * (1 + 1e-7));
    open(task.starts, {diagonal_}, most < kTooDear ? most + 1 : kNoBound);
    for (const Cell start : task.starts) seed(start);
  }

  Progress advance(Budget& budget) override {
    const Progress progress = run(budget);
    return progress == Progress::ended && giving_up_ ? Progress::gave_up : progress;
  }

  [[nodiscard]] Ticks estimate(Cell cell) const {
    return ticks_across({std::abs(cell.x - goal_.x), std::abs(cell.y - goal_.y)}, diagonal_);
  }
  [[nodiscard]] bool superseded(const Node& node) const {
    return beaten(node, runs_.known(shape_.id(node.cell)));
  }

  bool arrive(const Node& node) {
    if (node.cell != goal_) return false;
    std::erase_if(arrivals_, [&](const Node& other) {
      return !task_.every_heading || other.move() == node.move();
    });
    arrivals_.insert(std::ranges::upper_bound(arrivals_, node.cost, {}, &Node::cost), node);
    frontier_.lower_bound_to(node.cost + (task_.every_heading ? turn_ : 0));
    return true;
  }

  /// Sweeps on to the next stop.
  void expand(Node node) {
    if ((credit_ -= kCellsANode) < 0) [[unlikely]] {
      giving_up_ = true;
      return frontier_.lower_bound_to(0);
    }
    const Move move = node.move();
    const Cell step = kMoves[move];
    const auto offset = CellId(shape_.offset(step));
    const Ticks span = run_ticks(move, 1);
    const std::uint16_t* leads = stops_->leads();
    CellId id = shape_.id(node.cell);
    node.exits |= std::uint16_t(stops_->exits(node.cell, node.lane));

    const Trail::Footprint first = trail_.footprints[node.parent];
    const Cell behind = node.cell - shape_.cell(first.place);
    // To chamfer the whole of the first run would change the heading that it starts in.
    const bool may_chamfer = first.parent != Trail::kNoParent || task_.entries.empty();
    int steps_before = may_chamfer ? std::max(std::abs(behind.x), std::abs(behind.y)) : 0;
    int steps_left = kLongestSweep;
    if (holds(leads[id], node.lane)) {
      steps_left = std::min(steps_left, stops_->steps_to_stop(node.cell, node.lane));
    }
    // A cheaper node at the stop itself turns there for less.
    LaneSet exits = runs_.known(id).least < node.cost ? 0 : node.exits;
    do {
      ++credit_;
      aim_at_goal(node);
      for_each_move(leads[id] & exits, [&](Lane lane) {
        const int steps = stops_->steps_to_stop(node.cell, lane);
        if (lane < kAfterSharpTurn ||
            !chamfers_.better({id, move, lane % 8, steps_before}, steps)) {
          turn(node, lane, steps);
        }
      });
      if (!holds(masks_[id], move)) return;
      node.cell = node.cell + step;
      node.cost += span;
      id += offset;
      exits = node.exits;
      steps_before += may_chamfer ? 1 : 0;
    } while (--steps_left != 0 && node.cell != goal_);
    reach(node);
  }

  [[nodiscard]] int arrivals() const override { return int(arrivals_.size()); }

  void trace(int arrival, Way& way) override {
    const Node& end = arrivals_[std::size_t(arrival)];
    trail_.trace(model_, end.cell, end.parent, way);
    const std::vector<Stretch>& runs = trail_.stretches;
    const Arrival entry = entry_for(runs.empty() ? end.move() : runs.front().move);
    const auto turns = double(std::max<std::size_t>(runs.size(), 1) - 1);
    way.arrival = {way.arrival.cost + turns * model_.rules().turn_cost + entry.cost,
                   TurnState(heading_of(end.move())), entry.state};
  }

 private:
  /// A sweep then goes back on the frontier, so that a short query stays short on a vast map.
  static constexpr int kLongestSweep = 64;
  /// Among scattered walls nearly every cell is a stop, and the general search is quicker. So each
  /// node must earn its place by the cells that it sweeps, and the search gives up once in debt.
  static constexpr std::int64_t kCellsANode = 3;
  static constexpr std::int64_t kFirstCredit = 1024;
  /// Ticks could overflow beyond this, so such a route is left to the general search.
  static constexpr Ticks kTooDear = kNoBound / 4;

  [[nodiscard]] Ticks ticks_of(double cost) const {
    return Ticks(std::llround(std::clamp(cost / unit_, 0.0, double(kTooDear))));
  }
  [[nodiscard]] Ticks run_ticks(Move move, int steps) const {
    return Ticks(steps) * (is_diagonal(move) ? diagonal_ : kStraightTicks);
  }
  [[nodiscard]] Heading heading_of(Move move) const { return model_.moves().heading({}, move); }

  /// The entry from which it is cheapest to set out by a move, with the cost of any turn.
  [[nodiscard]] Arrival entry_for(Move move) const {
    Arrival best{task_.entries.empty() ? 0 : kInfinity, TurnState(heading_of(move))};
    for (const Arrival& entry : task_.entries) {
      const double cost = entry.cost + model_.turns()(entry.state.heading, heading_of(move));
      if (cost < best.cost) best = {cost, entry.state};
    }
    return best;
  }

  /// The first run needs no stop. A slide can turn a first run of one straight step into another
  /// heading; so where that heading matters, the run after such a step needs no stop either.
  void seed(Cell start) {
    const MoveSet moves = moves_of(model_.rules());
    const std::uint32_t root = add_footprint(start, Trail::kNoParent);
    for_each_move(moves,
                  [&](Move move) { set_out(start, ticks_of(entry_for(move).cost), root, move); });
    if (task_.entries.empty()) return;
    for_each_move(masks_[shape_.id(start)] & kStraightMoves, [&](Move first) {
      const Cell cell = moved(start, first);
      if (cell == goal_) return;
      const Ticks cost = ticks_of(entry_for(first).cost) + kStraightTicks + turn_;
      const std::uint32_t corner = add_footprint(cell, root);
      for_each_move(turns_from(first, moves),
                    [&](Move move) { set_out(cell, cost, corner, move); });
    });
  }
  void set_out(Cell cell, Ticks cost, std::uint32_t parent, Move move) {
    LaneSet exits = 0;
    for_each_move(turns_from(move, moves_of(model_.rules())),
                  [&](Move to) { exits |= 1U << lane_after(move, to); });
    reach({cost, cell, parent, std::uint16_t(move), std::uint16_t(exits)});
  }

  /// Likewise the last run needs no stop, nor perhaps the one before a last straight step.
  void aim_at_goal(const Node& node) {
    aim(node, goal_);
    if (!task_.every_heading) return;
    for_each_move(masks_[shape_.id(goal_)] & kStraightMoves, [&](Move back) {
      const Cell beside = moved(goal_, back);
      if (node.cell != beside) return aim(node, beside);
      if (holds(turns_from(node.move(), kStraightMoves), opposite(back)))
        turn(node, opposite(back), 1);
    });
  }
  void aim(const Node& node, Cell target) {
    const Move move = move_in_line(target - node.cell);
    if (move == kNoMove || !holds(node.exits, lane_after(node.move(), move))) return;
    if (const int steps = stops_->steps_in_line(node.cell, target)) turn(node, move, steps);
  }

  std::uint32_t add_footprint(Cell cell, std::uint32_t parent) {
    trail_.footprints.push_back({shape_.id(cell), parent});
    return std::uint32_t(trail_.footprints.size() - 1);
  }
  void turn(const Node& from, Lane lane, int steps) {
    const Move move = lane % 8;
    const Node next{from.cost + turn_ + run_ticks(move, steps), moved(from.cell, move, steps),
                    std::uint32_t(trail_.footprints.size()), std::uint16_t(lane), 0};
    if (reach(next)) add_footprint(from.cell, from.parent);
  }

  [[nodiscard]] bool beaten(const Node& node, const RunLabels::Label& label) const {
    return std::min(label.costs[node.move()], label.least + turn_) < node.cost;
  }

  /// True if the node is queued. One that ties with another is, for the lanes that only it has.
  bool reach(Node node) {
    RunLabels::Label& label = runs_.at(shape_.id(node.cell));
    if (beaten(node, label)) return false;
    if (node.cost >= kTooDear) [[unlikely]] {
      giving_up_ = true;
      return false;
    }
    Ticks& cost = label.costs[node.move()];
    std::uint16_t& lanes = label.lanes[node.move()];
    const LaneSet taken = cost == node.cost ? lanes : 0;
    const LaneSet wanted = node.exits | 1U << node.lane;
    if ((wanted & ~taken) == 0) return false;
    cost = node.cost;
    label.least = std::min(label.least, cost);
    lanes = std::uint16_t(taken | wanted);
    node.exits &= std::uint16_t(~taken);
    frontier_.push(node, cost + estimate(node.cell));
    return true;
  }

  QueryStops tables_;
  const StopTable* stops_ = nullptr;
  const std::uint8_t* masks_ = nullptr;
  Ticks diagonal_;
  Ticks turn_ = 0;
  Chamfers chamfers_;
  Cell goal_;
  bool giving_up_ = false;
  std::int64_t credit_ = 0;
  RunLabels runs_;
  std::vector<Node> arrivals_;  ///< The cheapest first.
  Trail trail_;
};

}  // namespace

const KernelType kTurnSearch{kDiagonals | kMixedLengths | kTurns | kBlockedCells | kWatcher,
                             make_kernel<TurnSearch>, true};

}  // namespace wayfield::detail
