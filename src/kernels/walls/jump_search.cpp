// Jump point search. A canonical path is a sweep and then a straight ray, again and again, and it
// bends anew only at a stop beside a wall's end. So only stops go on the frontier, and the cells
// between are passed a word at a time. Harabor and Grastien, "Online Graph Pruning for Pathfinding
// on Grid Maps" (2011) and "Improving Jump Point Search" (2014).
//
//     . . r r s . .      the sweep w sends out rays r; one of them ends at a stop s
//     . w # # . . .
//     @ . . . . . .
//
// A sweep that is no longer closing on the goal is put back on the frontier after a few steps, so
// that most are never finished, and a short query stays short on a vast map.

#include <algorithm>
#include <bit>

#include "kernels/kernels.hpp"
#include "kernels/walls/canonical.hpp"
#include "kernels/walls/open_ground.hpp"
#include "kernels/walls/pocket_filter.hpp"
#include "kernels/walls/rays.hpp"
#include "kernels/walls/tick_search.hpp"

namespace wayfield::detail {
namespace {

struct JumpNode {
  Ticks cost;
  Cell cell;
  std::uint32_t parent;  ///< In the trail.
  Move came;
};

/// A node that was expanded, or a bend in a corridor.
struct Footprint {
  CellId cell;
  std::uint32_t parent;
};

class JumpSearch final : public TickSearch<JumpSearch, JumpNode, 3, SparseTicks> {
 public:
  JumpSearch(Model& model, CellLabels& labels)
      : TickSearch(model, labels),
        successors_(canonical_successors(model.rules())),
        offsets_(id_offsets(shape_)),
        allowed_(moves_of(model.rules())),
        sweeping_(sweeping_moves(model.rules())),
        four_moves_(model.rules().moves == 4),
        cuts_corners_(corners_of(model.rules()) != CutCorners::never),
        shared_tables_(model.shared<RayTables>()) {
    catch_up();
  }

  void begin(const Task& task) override {
    catch_up();
    goal_ = task.goals->cells().front();
    pockets_ = PocketFilter(task.regions, task.starts, goal_);
    goal_id_ = shape_.id(goal_);
    trail_.clear();
    seed(task, {0, {}, kNoParent, kAtStart});
  }

  void expand(const Node& node) {
    const CellId id = shape_.id(node.cell);
    expanding_ = std::uint32_t(trail_.size());
    trail_.push_back({id, node.parent});
    const MoveSet moves = successors_[node.came][masks_[id]];
    for_each_move(moves & ~sweeping_, [&](Move move) {
      const RayTable& table = tables_->table(move);
      cast_ray(node.cell, node.cost, table, table.bit_after(node.cell));
    });
    if (node.cell.x == goal_.x || node.cell.y == goal_.y) [[unlikely]] {
      aim_at_goal(node, moves & ~sweeping_);
    }
    for_each_move(moves & sweeping_, [&](Move move) { sweep(node, id, move); });
  }

  void trace(int /*arrival*/, Way& way) override {
    stretches_.clear();
    Cell cell = arrival_.cell;
    for (std::uint32_t at = arrival_.parent; at != kNoParent; at = trail_[at].parent) {
      const Cell from = shape_.cell(trail_[at].cell);
      const auto [swept, straight] = across_open_ground(from, cell, model_.rules().moves);
      if (straight.steps != 0) stretches_.push_back(straight);
      if (swept.steps != 0) stretches_.push_back(swept);
      cell = from;
    }
    std::ranges::reverse(stretches_);
    unroll(cell, stretches_, way.path);
    way.arrival.cost = model_.step_costs().of(stretches_);
  }

 private:
  static constexpr std::uint32_t kNoParent = ~std::uint32_t{0};
  static constexpr int kLongestCorridor = 64;
  static constexpr int kIdleSweep = 32;

  void catch_up() {
    masks_ = model_.masks().near();
    tables_ = &shared_tables_.current(model_.grid(), [&](RayTables& tables, Rect area) {
      tables.mend(model_.footing(), model_.rules(), model_.isa(), model_.affected_by(area));
    });
  }

  void reach(Cell cell, Ticks length, Move came) {
    JumpNode node{length, cell, expanding_, came};
    CellId id = shape_.id(cell);
    if (!ticks_.improved_by(id, length) || pockets_.skips(cell)) return;
    if (in_corridor(id) && !follow_corridor(node, id)) return;
    const Cell gap{std::abs(node.cell.x - goal_.x), std::abs(node.cell.y - goal_.y)};
    push(id, node, sharpened(ticks_across(gap, diagonal_), id));
  }

  [[nodiscard]] bool in_corridor(CellId id) const {
    return (std::popcount(masks_[id] & allowed_) == 2) & (id != goal_id_);
  }

  /// A cell with one way in and one way on offers no choice, so its bends need not be queued.
  /// False if its far end has a route as short already.
  bool follow_corridor(JumpNode& node, CellId& id) {
    std::array<Footprint, kLongestCorridor> bends;
    const auto first = std::uint32_t(trail_.size());
    std::uint32_t count = 0;
    for (int steps = 0; steps < kLongestCorridor && in_corridor(id); ++steps) {
      const auto move =
          Move(std::countr_zero(masks_[id] & allowed_ & ~(1U << opposite(node.came))));
      // Bends are too many to predict, so each cell is written down and only a bend is kept.
      bends[count] = {id, count == 0 ? node.parent : first + count - 1};
      count += move != node.came ? 1 : 0;
      id += offsets_[move];
      node.cell = moved(node.cell, move);
      node.cost += is_diagonal(move) ? diagonal_ : kStraightTicks;
      node.came = move;
    }
    if (!ticks_.improved_by(id, node.cost)) return false;
    trail_.insert(trail_.end(), bends.begin(), bends.begin() + count);
    if (count != 0) node.parent = first + count - 1;
    return true;
  }

  /// `bit` is the ray's first cell in its table. False if the stop that it meets shows a shorter
  /// way back to `from`, so that nothing further is to be gained from there.
  bool cast_ray(Cell from, Ticks length, const RayTable& table, std::ptrdiff_t bit) {
    if (!table.leads(bit)) return true;
    const int steps = table.to_stop(bit) + 1;
    const Cell stop{from.x + steps * table.step.x, from.y + steps * table.step.y};
    const Ticks span = Ticks(steps) * kStraightTicks;
    const Ticks known = ticks_.at(shape_.id(stop));
    reach(stop, length + span, table.move);
    return known >= length || known + span >= length;
  }

  /// A sweep halts in line with the goal, so only a node's own rays need look for it.
  void aim_at_goal(const Node& node, MoveSet rays) {
    const Cell gap{goal_.x - node.cell.x, goal_.y - node.cell.y};
    const Move move = move_by({sign(gap.x), sign(gap.y)});
    if (!holds(rays, move)) return;
    const int steps = std::abs(gap.x + gap.y);
    const RayTable& table = tables_->table(move);
    if (table.clear(table.bit_after(node.cell), steps)) {
      reach(goal_, node.cost + Ticks(steps) * kStraightTicks, move);
    }
  }

  void sweep(const Node& node, CellId id, Move move) {
    const Sweep& way = tables_->sweep(move);
    const Cell step = way.step;
    const int rows_ahead = (goal_.y - node.cell.y) * step.y;
    const int ahead =
        four_moves_ ? rows_ahead : std::min(rows_ahead, (goal_.x - node.cell.x) * step.x);
    int steps_left = ahead > 0 ? ahead : kIdleSweep;

    const Ticks step_length = four_moves_ ? kStraightTicks : diagonal_;
    std::ptrdiff_t left_bit = way.left.bit_after(node.cell);
    std::ptrdiff_t right_bit = way.right.bit_after(node.cell);
    const std::uint8_t* legal = masks_ + id;
    Cell cell = node.cell;
    Ticks length = node.cost;
    do {
      const int steps = way.steps_to_event(legal, left_bit, right_bit, steps_left);
      steps_left -= steps;
      legal += steps * way.id_shift;
      cell = {cell.x + steps * step.x, cell.y + steps * step.y};
      length += Ticks(steps) * step_length;
      if (steps_left == 0 || (cuts_corners_ && (successors_[move][*legal] & ~way.unforced) != 0)) {
        reach(cell, length, move);
        return;
      }
      left_bit += steps * way.left_shift;
      right_bit += steps * way.right_shift;
    } while (cast_ray(cell, length, way.left, left_bit) &&
             cast_ray(cell, length, way.right, right_bit) && ((*legal >> move) & 1) != 0);
  }

  const Successors& successors_;
  std::array<CellId, 16> offsets_;
  MoveSet allowed_;
  MoveSet sweeping_;
  bool four_moves_;
  bool cuts_corners_;
  Derived<RayTables>& shared_tables_;
  const std::uint8_t* masks_ = nullptr;
  const RayTables* tables_ = nullptr;
  Cell goal_;
  CellId goal_id_ = 0;
  std::uint32_t expanding_ = 0;  ///< In the trail.
  PocketFilter pockets_;
  std::vector<Footprint> trail_;
  std::vector<Stretch> stretches_;
};

}  // namespace

const KernelType kJumpSearch{kCountedSteps | kWatcher, make_kernel<JumpSearch>, true};

}  // namespace wayfield::detail
