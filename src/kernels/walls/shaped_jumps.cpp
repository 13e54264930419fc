#include "kernels/walls/shaped_jumps.hpp"

#include <bit>
#include <utility>

namespace wayfield::detail {
namespace {

/// The other ways of one or two moves that end where two moves do.
struct Bypasses {
  std::uint8_t direct = kNoMove;
  std::uint8_t firsts = 0;  ///< The first moves of those that take two.
};
constexpr auto kBypasses = [] {
  std::array<std::array<Bypasses, 8>, 8> table{};
  for (Move came = 0; came < 8; ++came) {
    for (Move move = 0; move < 8; ++move) {
      const Cell end = moved(kMoves[came], move);
      if (move_by(end) < 8) table[came][move].direct = std::uint8_t(move_by(end));
      for (Move first = 0; first < 8; ++first) {
        if (first != came && move_by(end - kMoves[first]) < 8) {
          table[came][move].firsts |= std::uint8_t(1U << first);
        }
      }
    }
  }
  return table;
}();

}  // namespace

ShapedJumps::ShapedJumps(Model& model)
    : model_(model),
      shape_(model.shape()),
      successors_(canonical_successors(model.rules())),
      allowed_(moves_of(model.rules())),
      sweeping_(sweeping_moves(model.rules().moves)),
      shared_tables_(model.shared<ShapedWalls>()) {
  catch_up();
}

void ShapedJumps::catch_up() {
  tables_ =
      &shared_tables_.current(model_.grid(), model_.charge_reach() + 1,
                              [&](ShapedWalls& tables, Rect area) { tables.mend(model_, area); });
}

bool ShapedJumps::begin(const Task& task) {
  catch_up();
  const GridData& grid = model_.grid();
  backward_ = task.backward;
  masks_ = model_.masks(backward_).near();
  barriers_ = model_.barriers();
  obstacles_ = task.obstacles;
  far_ = FarSteps(model_, backward_, obstacles_);
  if (obstacles_ != nullptr) {
    MoveSet rays = 0;
    for_each_move(sweeping_, [&](Move sweep) {
      for (const int side : {-1, 1}) rays |= 1U << ray_beside(sweep, side, model_.rules().moves);
    });
    stops_.assign(obstacles_->nearby().cells(), tables_->axes, rays);
  }
  const StepCosts& costs = model_.step_costs();
  charges_ = costs.charges;
  const double here = backward_ ? 1 - costs.share_left : costs.share_left;
  shares_ = {here, 1 - here};
  const StepTicks before = std::exchange(ticks_, StepTicks(model_));
  if (before.common_charge != ticks_.common_charge || before.nearly_free != ticks_.nearly_free) {
    known_.clear();
  }

  const StepTicks::ByMove& common = ticks_.common();
  const Metric metric =
      metric_of_steps(grid.hex, {double(common[kEast]), double(common[kSouth])}, double(common[1]));
  goal_ = task.goals->cells().front();
  whole_metric_ = {std::int64_t(metric.per_column), std::int64_t(metric.per_row),
                   std::int64_t(metric.diagonal_saving)};
  plain_metric_ = !model_.profile().has(kHexagons | kWrapped | kLinks);
  if (!plain_metric_) {
    heuristic_ = Heuristic(grid, *task.goals, metric);
    heuristic_.allow_for_links(model_, task, 1 / ticks_.unit);
  }
  savings_ = 0;
  if (tables_->cheap.cells == 0) return true;
  const double at_common = double(estimate(task.starts.front()));
  least_share_ = model_.profile().charges.least / ticks_.common_charge * (1 - 1e-6);
  savings_ = std::int64_t(tables_->cheap.saving * double(common[1]) * (1 + 1e-6)) + 1;
  return double(estimate(task.starts.front())) >= 0.75 * at_common - 16.0 * kStraightTicks;
}

MoveSet ShapedJumps::legal_at(Cell cell) const {
  const MoveSet moves = masks_[shape_.id(cell)];
  return obstacles_ == nullptr ? moves : moves & obstacles_->moves_left(cell, backward_);
}

Ticks ShapedJumps::price(Cell from, Cell to, Move move) const {
  if (!charges_) return ticks_.common()[move];
  return ticks_.at_charge(move,
                          shares_(charges_.at(shape_.id(from), 1), charges_.at(shape_.id(to), 1)));
}

// Of two ways that cost the same, the one that sweeps first is kept, as it is on open ground.
MoveSet ShapedJumps::not_bypassed(Cell cell, Move came, MoveSet moves) const {
  const Cell before = moved(cell, opposite(came));
  const MoveSet from_before = legal_at(before) & allowed_;
  const Ticks arrival = price(before, cell, came);
  MoveSet kept = 0;
  for_each_move(moves & ~(1U << opposite(came)), [&](Move move) {
    const Cell end = moved(cell, move);
    const Ticks through = arrival + price(cell, end, move);
    const auto beaten_by = [&](Ticks ticks, Move last) {
      return ticks < through ||
             (ticks == through && holds(sweeping_, move) && !holds(sweeping_, last));
    };
    const auto [direct, firsts] = kBypasses[came][move];
    if (holds(from_before, direct) && beaten_by(price(before, end, direct), direct)) return;
    for (MoveSet left = firsts & from_before; left != 0; left &= left - 1) {
      const auto first = Move(std::countr_zero(left));
      const Cell aside = moved(before, first);
      const Move last = move_by(end - aside);
      if (beaten_by(price(before, aside, first) + price(aside, end, last), last) &&
          holds(legal_at(aside) & allowed_, last)) {
        return;
      }
    }
    kept |= 1U << move;
  });
  return kept;
}

MoveSet ShapedJumps::not_bypassed_in_the_open(Cell cell, Move came) {
  const CellId id = shape_.id(cell);
  const double own = charges_.at(id, 1);
  double other = own;
  unsigned pattern = 0;
  for (Move move = 0; move < 8; ++move) {
    const double charge = charges_.at(id + CellId(shape_.offset(kMoves[move])), 1);
    if (charge == own) continue;
    if (other != own && other != charge) return not_bypassed(cell, came, allowed_);
    other = charge;
    pattern |= 1U << move;
  }
  const auto case_number = std::uint16_t(pattern << 4 | came << 1 | unsigned{backward_});
  constexpr std::size_t kKept = 1021;
  known_.resize(kKept);
  Known& known = known_[(case_number + (std::bit_cast<std::uint64_t>(own - other) >> 44)) % kKept];
  if (known.own != own || known.other != other || known.case_number != case_number) {
    known = {own, other, case_number, std::uint8_t(not_bypassed(cell, came, allowed_))};
  }
  return known.moves;
}

MoveSet ShapedJumps::leave(Cell cell, Move came, std::vector<Exit>& exits) {
  const GridData& grid = model_.grid();
  const auto own = [&](MoveSet moves) { return tables_->axes.moves(cell, moves); };
  const auto own_move = [&](Move move) { return Move(std::countr_zero(own(1U << move))); };
  exits.clear();
  const bool gate = far_.may_leave(cell);
  const MoveSet near = legal_at(cell);
  const MoveSet crossing = gate ? far_.crossing(cell, 0xFF) : 0;
  MoveSet wanted = own((near | crossing) & allowed_);
  const bool only_walls =
      !beside_obstacle(cell) && (barriers_ == nullptr || !barriers_->near(cell));
  if (only_walls && !charges_ && (obstacles_ == nullptr || !grid.wraps())) {
    wanted = successors_[came][own(near | crossing)];
  } else if (only_walls && charges_ && near == 0xFF && came != kAtStart) {
    wanted = not_bypassed_in_the_open(cell, came);
  } else if (came != kAtStart && !grid.hexagons() && shape_.contains(moved(cell, opposite(came)))) {
    wanted = not_bypassed(cell, came, near & allowed_) | (crossing & allowed_);
  }

  if (gate) {
    far_.for_each_link(cell, [&](Edge edge) {
      exits.push_back({edge, link_ticks(grid.links[edge.link].cost, ticks_.unit * kStraightTicks),
                       kAtStart, true});
    });
  }
  MoveSet jumps = 0;
  for_each_move(near | crossing, [&](Move move) {
    if ((wanted & own(1U << move)) == 0) return;
    const bool far = holds(crossing, move);
    const Cell to = far ? far_.end_of(cell, move) : moved(cell, move);
    if (far || tables_->special.test(to) || beside_obstacle(to)) {
      exits.push_back({{to, move}, price(cell, to, move), own_move(move), far});
    } else {
      jumps |= own(1U << move);
    }
  });
  return jumps;
}

}  // namespace wayfield::detail
