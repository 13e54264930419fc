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
//
// On other shapes it works in the coordinates of `Axes`, where a cell is called a place, and stops
// at the special cells of `ShapedWalls`.

#include <algorithm>
#include <bit>
#include <type_traits>

#include "kernels/kernels.hpp"
#include "kernels/walls/canonical.hpp"
#include "kernels/walls/open_ground.hpp"
#include "kernels/walls/pocket_filter.hpp"
#include "kernels/walls/shaped_walls.hpp"
#include "kernels/walls/tick_search.hpp"
#include "kernels/walls/trail.hpp"
#include "search/heuristic.hpp"

namespace wayfield::detail {
namespace {

struct JumpNode {
  Ticks cost;
  Cell cell;
  std::uint32_t parent;  ///< In the trail.
  Move came;
};

template <bool kShaped>
class JumpSearch final : public TickSearch<JumpSearch<kShaped>, JumpNode, 3, SparseTicks> {
  using Base = typename JumpSearch::TickSearch;
  using Base::diagonal_, Base::model_, Base::shape_, Base::ticks_;
  using Tables = std::conditional_t<kShaped, ShapedWalls, RayTables>;

 public:
  JumpSearch(Model& model, CellLabels& labels)
      : Base(model, labels),
        successors_(canonical_successors(model.rules())),
        allowed_(moves_of(model.rules())),
        sweeping_(sweeping_moves(model.rules().moves)),
        sweep_ticks_(model.rules().moves == 4 ? kStraightTicks : diagonal_),
        cuts_corners_(cuts_corners(model.rules())),
        shared_tables_(model.shared<Tables>()) {
    catch_up();
    offsets_ = id_offsets(places_);
  }

  void begin(const Task& task) override {
    catch_up();
    const Cell goal = task.goals->cells().front();
    pockets_ = PocketFilter(task.regions, task.starts, goal);
    goal_ = place_of(goal);
    goal_id_ = places_.id(goal_);
    trail_.footprints.clear();
    if constexpr (kShaped) begin_shaped(task);
    this->seed(task, {0, {}, Trail::kNoParent, kAtStart});
  }

  [[nodiscard]] Ticks estimate(Cell cell) const {
    const Cell gap{std::abs(cell.x - goal_.x), std::abs(cell.y - goal_.y)};
    return this->sharpened(
        kShaped ? Ticks(heuristic_.on_the_level(cell)) : ticks_across(gap, diagonal_),
        shape_.id(cell));
  }

  void expand(const JumpNode& node) {
    const Cell place = place_of(node.cell);
    const CellId id = places_.id(place);
    const MoveSet moves =
        kShaped && masks_[id] == 0 ? leave_special(node, id) : successors_[node.came][masks_[id]];
    expanding_ = std::uint32_t(trail_.footprints.size());
    trail_.footprints.push_back({id, node.parent});
    for_each_move(moves & ~sweeping_, [&](Move move) {
      const RayTable& table = rays_->table(move);
      cast_ray(place, node.cost, table, table.bit_after(place));
    });
    const Cell gap = goal_ - place;
    if (gap.x == 0 || gap.y == 0 || (kShaped && gap.x == -gap.y)) [[unlikely]] {
      aim_at_goal(place, node.cost, moves & ~sweeping_);
    }
    for_each_move(moves & sweeping_, [&](Move move) { sweep(place, node.cost, id, move); });
  }

  void trace(int /*arrival*/, Way& way) override {
    const JumpNode& end = this->arrival_;
    if constexpr (kShaped) return trail_.trace(model_, tables_->axes, end.cell, end.parent, way);
    trail_.trace(model_, end.cell, end.parent, way);
  }

 private:
  static constexpr int kLongestCorridor = 64;
  static constexpr int kIdleSweep = 32;

  [[nodiscard]] Cell place_of(Cell cell) const {
    if constexpr (kShaped) return tables_->axes.place_of(cell);
    return cell;
  }
  [[nodiscard]] Cell cell_at(Cell place) const {
    if constexpr (kShaped) return tables_->axes.cell_at(place);
    return place;
  }

  void catch_up() {
    if constexpr (kShaped) {
      tables_ =
          &shared_tables_.current(model_.grid(), model_.edit_reach(),
                                  [&](Tables& tables, Rect area) { tables.mend(model_, area); });
      rays_ = &tables_->rays;
      masks_ = tables_->masks.data();
      places_ = tables_->axes.shape;
    } else {
      masks_ = model_.masks().near();
      rays_ = &shared_tables_.current(
          model_.grid(), model_.edit_reach(), [&](Tables& tables, Rect area) {
            tables.mend({model_.footing(), nullptr, model_.rules(), model_.isa()},
                        model_.affected_by(area));
          });
    }
  }

  void begin_shaped(const Task& task) {
    trail_.departures.clear();
    far_ = FarSteps(model_, task.backward, nullptr);
    true_masks_ = model_.masks(task.backward).near();
    barriers_ = model_.barriers();
    straight_cost_ = model_.step_costs().straight();
    heuristic_ = Heuristic(
        model_.grid(), *task.goals,
        metric_of_steps(model_.grid().hex, {kStraightTicks, kStraightTicks}, double(diagonal_)));
    heuristic_.allow_for_links(model_, task, kStraightTicks / straight_cost_);
  }

  /// Takes the far steps from a special cell, and returns the other moves that are worth trying.
  WAYFIELD_NOINLINE MoveSet leave_special(JumpNode node, CellId id) {
    if constexpr (kShaped) {
      const auto depart = [&](Edge edge, Ticks step, Move came) {
        expanding_ = std::uint32_t(trail_.footprints.size());
        trail_.footprints.push_back({id, node.parent});
        trail_.departures.push_back({expanding_, edge});
        reach(place_of(edge.to), node.cost + step, came);
      };
      far_.for_each_link(node.cell, [&](Edge edge) {
        depart(edge, link_ticks(model_.grid().links[edge.link].cost, straight_cost_), kAtStart);
      });
      const auto own = [&](MoveSet moves) { return tables_->axes.moves(node.cell, moves); };
      const MoveSet near = true_masks_[shape_.id(node.cell)];
      const MoveSet crossing = far_.crossing(node.cell, 0xFF);
      const bool canonical = barriers_ == nullptr || !barriers_->near(node.cell);
      const MoveSet moves = successors_[canonical ? node.came : kAtStart][own(near | crossing)];
      for_each_move(crossing, [&](Move move) {
        if ((moves & own(1U << move)) == 0) return;
        depart({far_.end_of(node.cell, move), move}, is_diagonal(move) ? diagonal_ : kStraightTicks,
               Move(std::countr_zero(own(1U << move))));
      });
      return moves & own(near);
    }
    return 0;
  }

  void reach(Cell place, Ticks length, Move came) {
    JumpNode node{length, cell_at(place), expanding_, came};
    CellId id = shape_.id(node.cell);
    if (!ticks_.improved_by(id, length) || pockets_.skips(node.cell)) return;
    if (in_corridor(kShaped ? places_.id(place) : id) && !follow_corridor(node, place, id)) return;
    this->push(id, node, estimate(node.cell));
  }

  [[nodiscard]] bool in_corridor(CellId place) const {
    return (std::popcount(masks_[place] & allowed_) == 2) & (place != goal_id_);
  }

  /// A cell with one way in and one way on offers no choice, so its bends need not be queued.
  /// False if its far end has a route as short already.
  bool follow_corridor(JumpNode& node, Cell place, CellId& id) {
    std::array<Trail::Footprint, kLongestCorridor> bends;
    const auto first = std::uint32_t(trail_.footprints.size());
    std::uint32_t count = 0;
    CellId at = kShaped ? places_.id(place) : id;
    for (int steps = 0; steps < kLongestCorridor && in_corridor(at); ++steps) {
      const auto move =
          Move(std::countr_zero(masks_[at] & allowed_ & ~(1U << opposite(node.came))));
      // Bends are too many to predict, so each cell is written down and only a bend is kept.
      bends[count] = {at, count == 0 ? node.parent : first + count - 1};
      count += move != node.came ? 1 : 0;
      at += offsets_[move];
      place = moved(place, move);
      node.cost += is_diagonal(move) ? diagonal_ : kStraightTicks;
      node.came = move;
    }
    node.cell = cell_at(place);
    id = kShaped ? shape_.id(node.cell) : at;
    if (!ticks_.improved_by(id, node.cost)) return false;
    trail_.footprints.insert(trail_.footprints.end(), bends.begin(), bends.begin() + count);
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
    const Ticks known = ticks_.at(shape_.id(cell_at(stop)));
    reach(stop, length + span, table.move);
    return known >= length || known + span >= length;
  }

  /// A sweep halts in line with the goal, so only a node's own rays need look for it.
  void aim_at_goal(Cell place, Ticks length, MoveSet rays) {
    const Cell gap = goal_ - place;
    const Move move = move_by({sign(gap.x), sign(gap.y)});
    if (!holds(rays, move)) return;
    const int steps = std::max(std::abs(gap.x), std::abs(gap.y));
    const RayTable& table = rays_->table(move);
    const std::ptrdiff_t bit = table.bit_after(place);
    if (kShaped && table.leads(bit) && table.to_stop(bit) < steps) return;  // It may be special.
    if (table.clear(bit, steps)) reach(goal_, length + Ticks(steps) * kStraightTicks, move);
  }

  void sweep(Cell place, Ticks length, CellId id, Move move) {
    const Sweep& way = rays_->sweep(move);
    const Cell step = way.step;
    const int ahead = way.steps_until_in_line(goal_ - place);
    int steps_left = ahead > 0 ? ahead : kIdleSweep;

    std::ptrdiff_t left_bit = way.left.bit_after(place);
    std::ptrdiff_t right_bit = way.right.bit_after(place);
    const std::uint8_t* legal = masks_ + id;
    do {
      const int steps = way.steps_to_event(legal, left_bit, right_bit, steps_left);
      steps_left -= steps;
      legal += steps * way.id_shift;
      place = {place.x + steps * step.x, place.y + steps * step.y};
      length += Ticks(steps) * sweep_ticks_;
      if (steps_left == 0 || (kShaped && *legal == 0) ||
          (cuts_corners_ && (successors_[move][*legal] & ~way.unforced) != 0)) {
        reach(place, length, move);
        return;
      }
      left_bit += steps * way.left_shift;
      right_bit += steps * way.right_shift;
    } while (cast_ray(place, length, way.left, left_bit) &&
             cast_ray(place, length, way.right, right_bit) && ((*legal >> move) & 1) != 0);
  }

  const Successors& successors_;
  std::array<CellId, 16> offsets_{};
  MoveSet allowed_;
  MoveSet sweeping_;
  Ticks sweep_ticks_;
  bool cuts_corners_;
  Derived<Tables>& shared_tables_;
  Shape places_ = shape_;
  const std::uint8_t* masks_ = nullptr;  ///< By place.
  const RayTables* rays_ = nullptr;
  Cell goal_;
  CellId goal_id_ = 0;
  std::uint32_t expanding_ = 0;  ///< In the trail.
  PocketFilter pockets_;
  Trail trail_;

  // Only on other shapes.
  const ShapedWalls* tables_ = nullptr;
  const std::uint8_t* true_masks_ = nullptr;
  const Barriers* barriers_ = nullptr;
  FarSteps far_;
  Heuristic heuristic_;
  double straight_cost_ = 1;
};

}  // namespace

const KernelType kJumpSearch{kCountedSteps | kWatcher, make_kernel<JumpSearch<false>>, true};
const KernelType kShapedJumpSearch{
    kCountedSteps | kHexagons | kWrapped | kBarriers | kLinks | kWatcher,
    make_kernel<JumpSearch<true>>, true};

}  // namespace wayfield::detail
