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
// at the special cells of `ShapedWalls` and beside the cells that the query blocks.

#include <algorithm>
#include <bit>
#include <memory>

#include "kernels/kernels.hpp"
#include "kernels/walls/canonical.hpp"
#include "kernels/walls/open_ground.hpp"
#include "kernels/walls/pocket_filter.hpp"
#include "kernels/walls/shaped_jumps.hpp"
#include "kernels/walls/tick_search.hpp"
#include "kernels/walls/trail.hpp"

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

 public:
  JumpSearch(Model& model, CellLabels& labels)
      : Base(model, labels),
        successors_(canonical_successors(model.rules())),
        allowed_(moves_of(model.rules())),
        sweeping_(sweeping_moves(model.rules().moves)),
        cuts_corners_(cuts_corners(model.rules())) {
    if constexpr (kShaped) {
      shaped_ = std::make_unique<ShapedJumps>(model);
    } else {
      shared_rays_ = &model.shared<RayTables>();
    }
    catch_up();
    offsets_ = id_offsets(places_);
  }

  void begin(const Task& task) override {
    if constexpr (kShaped) {
      // Past so many special cells, a search by tiles would have been the quicker.
      patience_ = shaped_->begin(task) ? 4096 + Budget(shape_.cells() / 128) : -1;
      stops_ = shaped_->stops();
      trail_.departures.clear();
    }
    catch_up();
    const Cell goal = task.goals->cells().front();
    pockets_.assign(task.regions, task.starts, goal);
    goal_ = place_of(goal);
    goal_id_ = places_.id(goal_);
    trail_.footprints.clear();
    const JumpNode start{0, {}, Trail::kNoParent, kAtStart};
    if (!kShaped) return this->seed(task, start);
    if (stops_ != nullptr) pockets_.allow_for(task.obstacles->covered().cells(), model_.footing());
    this->seed(task, start, shaped_->ticks().unit);
  }

  Progress advance(Budget& budget) override {
    const bool may_give_up = kShaped && model_.profile().has(kCosts);
    if (may_give_up && patience_ < 0) return Progress::gave_up;
    const Progress progress = this->run(budget, [&](const JumpNode& node) {
      expand(node);
      if (kShaped && patience_ < 0 && may_give_up) this->frontier_.lower_bound_to(0);
    });
    if (!may_give_up || progress == Progress::running) return progress;
    const bool found = this->arrived_;
    const bool sure = found ? shaped_->vouches_for(this->arrival_.cost)
                            : shaped_->vouches_for(0) || this->task_.max_cost == kInfinity;
    return patience_ >= 0 && sure ? progress : Progress::gave_up;
  }

  [[nodiscard]] Ticks estimate(Cell cell) const {
    const Cell gap{std::abs(cell.x - goal_.x), std::abs(cell.y - goal_.y)};
    return this->sharpened(kShaped ? shaped_->estimate(cell) : ticks_across(gap, diagonal_),
                           shape_.id(cell));
  }

  void expand(const JumpNode& node) {
    const Cell place = place_of(node.cell);
    const CellId id = places_.id(place);
    expanding_ = std::uint32_t(trail_.footprints.size());
    trail_.footprints.push_back({id, node.parent});
    const bool special = kShaped && (masks_[id] == 0 || shaped_->beside_obstacle(node.cell));
    const MoveSet moves = special ? leave_special(node) : successors_[node.came][masks_[id]];
    if (kShaped && moves != 0) prices_ = shaped_->prices_at(node.cell).data();
    for_each_move(moves & ~sweeping_, [&](Move move) {
      const RayTable& table = rays_->table(move);
      cast_ray(place, node.cost, table, table.bit_after(place), stops_);
    });
    const Cell gap = goal_ - place;
    if (gap.x == 0 || gap.y == 0 || (kShaped && gap.x == -gap.y)) [[unlikely]] {
      aim_at_goal(place, node.cost, moves & ~sweeping_);
    }
    for_each_move(moves & sweeping_, [&](Move move) { sweep(place, node.cost, id, move); });
  }

  void trace(int /*arrival*/, Way& way) override {
    const JumpNode& end = this->arrival_;
    trail_.trace(model_, *axes_, this->task_.backward, end.cell, end.parent, way);
  }

 private:
  static constexpr int kLongestCorridor = 64;
  static constexpr int kIdleSweep = 32;

  [[nodiscard]] Cell place_of(Cell cell) const { return kShaped ? axes_->place_of(cell) : cell; }
  [[nodiscard]] Cell cell_at(Cell place) const { return kShaped ? axes_->cell_at(place) : place; }
  /// These are for steps among cells of the charge of the node that is being expanded.
  [[nodiscard]] Ticks price(Move move) const {
    if (kShaped) return prices_[move];
    return is_diagonal(move) ? diagonal_ : kStraightTicks;
  }
  [[nodiscard]] Ticks ray_price(Move move) const {
    return kShaped ? prices_[move] : kStraightTicks;
  }

  void catch_up() {
    if constexpr (kShaped) {
      const ShapedWalls& tables = shaped_->tables();
      rays_ = &tables.rays;
      masks_ = tables.masks.data();
      axes_ = &tables.axes;
      places_ = axes_->shape;
    } else {
      masks_ = model_.masks().near();
      rays_ = &shared_rays_->current(
          model_.grid(), model_.edit_reach(), [&](RayTables& rays, Rect area) {
            rays.mend(
                {model_.footing(), nullptr, model_.rules(), model_.isa(), model_.grid().floors},
                model_.affected_by(area));
          });
    }
  }

  /// Takes the single steps from a special cell, and returns the moves along which to jump.
  WAYFIELD_NOINLINE MoveSet leave_special(JumpNode node) {
    --patience_;
    const MoveSet jumps = shaped_->leave(node.cell, node.came, exits_);
    const std::uint32_t own = expanding_;
    for (const auto& [edge, ticks, came, far] : exits_) {
      const JumpNode next{node.cost + ticks, edge.to,
                          far ? std::uint32_t(trail_.footprints.size()) : own, came};
      const CellId id = shape_.id(next.cell);
      if (!ticks_.improved_by(id, next.cost) || pockets_.skips(next.cell)) continue;
      if (far) {
        trail_.departures.push_back({next.parent, edge});
        trail_.footprints.push_back(trail_.footprints[own]);
      }
      this->push(id, next, estimate(next.cell));
    }
    return jumps;
  }

  void reach(Cell place, Ticks length, Move came) {
    JumpNode node{length, cell_at(place), expanding_, came};
    CellId id = shape_.id(node.cell);
    if (!ticks_.improved_by(id, length) || pockets_.skips(node.cell)) return;
    if (in_corridor(kShaped ? places_.id(place) : id, place) && !follow_corridor(node, place, id))
      return;
    this->push(id, node, estimate(node.cell));
  }

  [[nodiscard]] bool in_corridor(CellId id, Cell place) const {
    const bool narrow = (std::popcount(masks_[id] & allowed_) == 2) & (id != goal_id_);
    return narrow && !(kShaped && shaped_->beside_obstacle(cell_at(place)));
  }

  /// A cell with one way in and one way on offers no choice, so its bends need not be queued.
  /// False if its far end has a route as short already.
  bool follow_corridor(JumpNode& node, Cell place, CellId& id) {
    std::array<Trail::Footprint, kLongestCorridor> bends;
    const auto first = std::uint32_t(trail_.footprints.size());
    std::uint32_t count = 0;
    CellId at = kShaped ? places_.id(place) : id;
    for (int steps = 0; steps < kLongestCorridor && in_corridor(at, place); ++steps) {
      const auto move =
          Move(std::countr_zero(masks_[at] & allowed_ & ~(1U << opposite(node.came))));
      // Bends are too many to predict, so each cell is written down and only a bend is kept.
      bends[count] = {at, count == 0 ? node.parent : first + count - 1};
      count += move != node.came ? 1 : 0;
      at += offsets_[move];
      place = moved(place, move);
      node.cost += price(move);
      node.came = move;
    }
    node.cell = cell_at(place);
    id = kShaped ? shape_.id(node.cell) : at;
    if (!ticks_.improved_by(id, node.cost)) return false;
    trail_.footprints.insert(trail_.footprints.end(), bends.begin(), bends.begin() + count);
    if (count != 0) node.parent = first + count - 1;
    return true;
  }

  /// 0 if the ray meets a wall first.
  [[nodiscard]] static int steps_to_stop(Cell from, const RayTable& table, std::ptrdiff_t bit,
                                         const RayStops* stops) {
    const int steps = table.leads(bit) ? table.to_stop(bit) + 1 : 0;
    if (!kShaped || stops == nullptr) return steps;
    const int own = stops->along(from, table.move);
    if (steps != 0) return std::min(steps, own);
    return own != RayStops::kFar && table.clear(bit, own) ? own : 0;
  }

  /// `bit` is the ray's first cell in its table. False if the stop that it meets shows a shorter
  /// way back to `from`, so that nothing further is to be gained from there.
  bool cast_ray(Cell from, Ticks length, const RayTable& table, std::ptrdiff_t bit,
                const RayStops* stops) {
    const int steps = steps_to_stop(from, table, bit, stops);
    if (steps == 0) return true;
    const Cell stop{from.x + steps * table.step.x, from.y + steps * table.step.y};
    const Ticks span = Ticks(steps) * ray_price(table.move);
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
    // A stop on the way may be special.
    if (const int stop = kShaped ? steps_to_stop(place, table, bit, stops_) : 0;
        stop != 0 && stop <= steps)
      return;
    if (table.clear(bit, steps)) reach(goal_, length + Ticks(steps) * ray_price(move), move);
  }

  void sweep(Cell place, Ticks length, CellId id, Move move) {
    const Sweep& way = rays_->sweep(move);
    const Cell step = way.step;
    const Ticks step_ticks = price(move);
    const int ahead = way.steps_until_in_line(goal_ - place);
    int steps_left = ahead > 0 ? ahead : kIdleSweep;

    std::ptrdiff_t left_bit = way.left.bit_after(place);
    std::ptrdiff_t right_bit = way.right.bit_after(place);
    const std::uint8_t* legal = masks_ + id;
    // Only on the lines of the query's own stops need the rays look for those.
    int until_line =
        kShaped && stops_ != nullptr ? stops_->until_in_line(place, way) : RayStops::kFar;
    const RayStops* stops = nullptr;
    do {
      const int most = kShaped ? std::min(steps_left, until_line) : steps_left;
      const int steps = way.steps_to_event(legal, left_bit, right_bit, most);
      steps_left -= steps;
      legal += steps * way.id_shift;
      place = {place.x + steps * step.x, place.y + steps * step.y};
      length += Ticks(steps) * step_ticks;
      stops = kShaped && (until_line -= steps) == 0 ? stops_ : nullptr;
      if (stops != nullptr) until_line = stops->until_in_line(place, way);
      const bool special =
          kShaped &&
          (*legal == 0 || (stops != nullptr && shaped_->beside_obstacle(cell_at(place))));
      if (steps_left == 0 || special ||
          (cuts_corners_ && (successors_[move][*legal] & ~way.unforced) != 0)) {
        reach(place, length, move);
        return;
      }
      left_bit += steps * way.left_shift;
      right_bit += steps * way.right_shift;
    } while (cast_ray(place, length, way.left, left_bit, stops) &&
             cast_ray(place, length, way.right, right_bit, stops) && ((*legal >> move) & 1) != 0);
  }

  const Successors& successors_;
  std::array<CellId, 16> offsets_{};
  MoveSet allowed_;
  MoveSet sweeping_;
  bool cuts_corners_;
  Derived<RayTables>* shared_rays_ = nullptr;
  Shape places_ = shape_;
  const std::uint8_t* masks_ = nullptr;  ///< By place.
  const RayTables* rays_ = nullptr;
  Cell goal_;
  CellId goal_id_ = 0;
  std::uint32_t expanding_ = 0;  ///< In the trail.
  PocketFilter pockets_;
  Trail trail_;
  Axes squares_{shape_};
  const Axes* axes_ = &squares_;

  // Only on other shapes.
  std::unique_ptr<ShapedJumps> shaped_;
  const RayStops* stops_ = nullptr;
  const Ticks* prices_ = nullptr;
  std::vector<ShapedJumps::Exit> exits_;
  Budget patience_ = 0;
};

}  // namespace

const KernelType kJumpSearch{kCountedSteps | kFloors | kWatcher, make_kernel<JumpSearch<false>>,
                             true};
const KernelType kShapedJumpSearch{kCountedSteps | kCosts | kOblongCells | kHexagons | kWrapped |
                                       kBarriers | kFloors | kLinks | kBlockedCells | kWatcher,
                                   make_kernel<JumpSearch<true>>, true};

}  // namespace wayfield::detail
