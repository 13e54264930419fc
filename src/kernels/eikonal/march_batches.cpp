// The march's loop, and its quick ways through open ground.
//
// There an update is a chain of roots and divisions, between choices that are toss-ups. So the
// cells of a bucket, which do not depend on each other, are fetched together, updated together by
// vectors and without a branch, and only then expanded.

#include <cstring>
#include <numbers>

#include "base/cpu.hpp"
#include "kernels/eikonal/level_legs.hpp"
#include "kernels/eikonal/march.hpp"

#ifdef WAYFIELD_VECTORS
#include "kernels/tiles/lanes.hpp"
#endif

namespace wayfield::detail::eikonal {
namespace {

/// The moves to three rows of four cells, from one column to the west. 8 stands for none.
constexpr Move kMovesByRow[3][4] = {{5, 6, 7, 8}, {4, 8, 0, 8}, {3, 2, 1, 8}};
constexpr double kLengths[9] = {1, std::numbers::sqrt2, 1, std::numbers::sqrt2,
                                1, std::numbers::sqrt2, 1, std::numbers::sqrt2,
                                0};

constexpr auto kMovesInSet = [] {
  std::array<std::array<std::uint8_t, 8>, 256> lists{};
  for (MoveSet set = 0; set < lists.size(); ++set) {
    for (Move move = 0, count = 0; move < 8; ++move) {
      if (holds(set, move)) lists[set][count++] = std::uint8_t(move);
    }
  }
  return lists;
}();

/// That of square cells, with A to the east.
constexpr Octant unit_octant() {
  Octant square;
  square.along = {1, 0};
  square.across = {0, 1};
  square.size = square.per_size = {1, 1};
  square.diagonal = std::numbers::sqrt2;
  square.most_sine = 1 / std::numbers::sqrt2;
  return square;
}

/// What a cell offers its neighbours.
struct Offers {
  double so_far;
  double charge;
  double per_charge;  ///< Of a straight step, for the sum of its two charges.
  double lead;        ///< A neighbour that costs between these two may have been settled too soon.
  double front;
};

/// Bit m is set if move m improves on a neighbour, and bit 16 + m if that may be too early.
template <class Charge>
WAYFIELD_INLINE MoveSet compare(const double* costs, const Charge* charges, std::ptrdiff_t width,
                                const Offers& offers) {
#ifdef WAYFIELD_VECTORS
  using Numbers = Vector<double, 4>;
  using Words = Vector<std::int64_t, 4>;
  Words found{};
  WAYFIELD_UNROLL(3)
  for (int row = 0; row < 3; ++row) {
    Numbers known;
    Vector<Charge, 4> charge;
    std::memcpy(&known, costs + (row - 1) * width - 1, sizeof(known));
    std::memcpy(&charge, charges + (row - 1) * width - 1, sizeof(charge));
    const auto& [west, middle, east, none] = kMovesByRow[row];
    const Numbers steps = (Numbers{charge[0], charge[1], charge[2], charge[3]} + offers.charge) *
                          Numbers{kLengths[west], kLengths[middle], kLengths[east], kLengths[none]};
    const Words bits{1 << west, 1 << middle, 1 << east, 1 << none};
    found |= (offers.so_far + steps * offers.per_charge < known) & bits;
    found |= (known > offers.lead) & (known < offers.front) & bits << 16;
  }
  return MoveSet((found[0] | found[1]) | found[2]) & 0xFF00FF;
#else
  MoveSet found = 0;
  for (Move move = 0; move < 8; ++move) {
    const std::ptrdiff_t next = kMoves[move].y * width + kMoves[move].x;
    const double step = (charges[next] + offers.charge) * kLengths[move];
    found |= MoveSet{offers.so_far + step * offers.per_charge < costs[next]} << move;
    found |= MoveSet{costs[next] > offers.lead && costs[next] < offers.front} << (16 + move);
  }
  return found;
#endif
}

/// The moves to neighbours that are cheaper than `cost` by more than `lead` for each side of a
/// cell.
WAYFIELD_INLINE MoveSet cheaper_than(const double* costs, std::ptrdiff_t width, double cost,
                                     double lead) {
  MoveSet found = 0;
  WAYFIELD_UNROLL(8)
  for (Move move = 0; move < 8; ++move) {
    const double known = costs[kMoves[move].y * width + kMoves[move].x];
    found |= MoveSet{known < cost - lead * kLengths[move]} << move;
  }
  return found;
}

}  // namespace

bool March::advance(Budget& budget) {
  const bool plain = !ground_->heights && model_.grid().square_cells() && barriers_ == nullptr;
  const LayerView charges = plain ? ground_->charges : LayerView();
  Budget left = budget;
  with_isa(model_.isa(), [&] {
    std::array<Cell, kBatch> cells{};
    for (std::size_t popped = 0; left > 0 && (popped = queue_.pop(cells)) != 0;) {
      const auto batch = still_queued(std::span(cells).first(popped));
      charges.visit([&](const auto* layer) { settle_rough(layer, batch, left); });
      for (const Cell cell : batch) {
        if ((marks_[shape_.id(cell)] & kQueued) != 0) settle_in_turn(cell, left);
      }
    }
  });
  budget = left;
  if (left > 0) finish();
  return left > 0;
}

std::span<Cell> March::still_queued(std::span<Cell> cells) const {
  std::size_t count = 0;
  for (const Cell cell : cells) {
    cells[count] = cell;
    count += std::size_t{(marks_[shape_.id(cell)] & kQueued) != 0};
  }
  return cells.first(count);
}

/// Settles those of the cells that are rough and in the open, much as `Stencil::update` would.
template <class Charge>
void March::settle_rough(const Charge* charges, std::span<const Cell> batch, Budget& budget) {
  struct Chosen {
    Cell cell;
    CellId id;
    Move back;
    Move octant;
  };
  // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init): clearing them would be slow.
  std::array<Chosen, kBatch> chosen;
  std::array<double, kBatch> stepped, least, cost_a, cost_b, own, charge_a, charge_b, cost;
  std::array<int, kBatch> part;
  // NOLINTEND(cppcoreguidelines-pro-type-member-init)
  const double* costs = costs_;
  const std::uint8_t* marks = marks_;
  const std::uint8_t* masks = ground_->masks;
  const auto offsets = offsets_;
  // The last lane of a row is read, though not used.
  const std::size_t end = shape_.cells() - std::size_t(shape_.width) - 2;
  const double scale = ground_->scale;
  const double side = model_.grid().cell_sizes[0].x * scale;
  const bool crowded = ground_->obstacles != nullptr || gates_ != nullptr || !all_valid_;

  for (const Cell cell : batch) {
    const CellId id = shape_.id(cell);
    if (id < CellId(shape_.width) || id >= end) continue;
    const std::ptrdiff_t width = shape_.width;
    prefetch_outer(masks + id, rays_.data() + id, costs + id - width, costs + id,
                   costs + id + width, charges + id - width, charges + id, charges + id + width);
  }
  std::array<Cell, kBatch> smooth;
  std::size_t smooth_count = 0;
  std::size_t count = 0;
  for (const Cell cell : batch) {
    const CellId id = shape_.id(cell);
    if (masks[id] != 0xFF || id >= end) continue;
    if (crowded) {
      if (ground_->moves(cell) != 0xFF || (gates_ != nullptr && gates_->test(cell))) continue;
      labels_.surround(id);
    }
    const Move back = (marks[id] - 1U) & 7;
    const CellId guide = id + offsets[back];
    const double charge = charges[id];
    if (is_source(marks[id]) || (marks[id] & kFresh) == 0 || is_source(marks[guide])) continue;
    if ((int((marks[guide] & kFocused) != 0) & int(alike(charge, charges[guide]))) != 0) {
      prefetch_outer(rays_.data() + id - shape_.width, rays_.data() + id + shape_.width);
      smooth[smooth_count++] = cell;
      continue;
    }
    // Of the two triangles beside the step, the one with the better second step.
    const CellId before = id + offsets[turned(back, -1)];
    const CellId after = id + offsets[turned(back, 1)];
    const double dearer = (double{charges[after]} - charges[before]) * (0.6 * side);
    const Move clockwise = Move{costs[after] + dearer < costs[before]};
    const Move octant = (back - 1 + clockwise) & 7;
    const CellId a = id + offsets[(octant + 1) & 6];
    const CellId b = id + offsets[octant | 1];
    chosen[count] = {cell, id, back, octant};
    stepped[count] = costs[id];
    // No offer is taken from a foot that is not settled yet.
    least[count] = costs[guide] + double((marks[a] | marks[b]) & kFresh) * 1e300;
    cost_a[count] = costs[a];
    cost_b[count] = costs[b];
    own[count] = charge;
    charge_a[count] = charges[a];
    charge_b[count] = charges[b];
    ++count;
  }

  const Octant square = unit_octant();
  for (std::size_t i = 0; i < count; ++i) {
    const Offer offer = across_rough(
        {square, {cost_a[i], charge_a[i] * side}, {cost_b[i], charge_b[i] * side}, own[i] * side});
    cost[i] = offer.cost;
    part[i] = (int(offer.t * (2 * kRayParts)) + 1) / 2;
  }

  for (std::size_t i = 0; i < count; ++i) {
    const auto [cell, id, back, octant] = chosen[i];
    const auto better = std::size_t(cost[i] < stepped[i]) & std::size_t(cost[i] >= least[i]);
    const int focused = int(alike(own[i], charge_a[i])) & int(alike(own[i], charge_b[i]));
    costs_[id] = std::array{stepped[i], cost[i]}[better];
    rays_[id] =
        std::array{short_rays_[back].back(), short_rays_[octant][std::size_t(part[i])]}[better];
    marks_[id] = std::uint8_t(int(back) + 1 + focused * kFocused);
  }
  budget -= Budget(count);
  std::array<Settled, kBatch> settled;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::size_t wanted = 0;
  for (const auto& [cell, id, back, octant] : std::span(chosen).first(count)) {
    if (is_wanted(cell, costs[id])) settled[wanted++] = {cell, id, 0, costs[id], charges[id]};
  }
  expand_in_the_open(charges, std::span(settled).first(wanted));
  if (smooth_count != 0) settle_smooth(charges, std::span(smooth).first(smooth_count), budget);
}

/// Of cells that are fresh and in the open, it settles those for which `Stencil::update` would need
/// one triangle and one round of Newton's method, and as that would.
template <class Charge>
void March::settle_smooth(const Charge* charges, std::span<const Cell> batch, Budget& budget) {
  struct Chosen {
    Cell cell;
    CellId id;
    Move octant;
  };
  struct Feet {
    std::array<double, kBatch> cost, charge, along, across;
  };
  // NOLINTBEGIN(cppcoreguidelines-pro-type-member-init): clearing them would be slow.
  std::array<Chosen, kBatch> chosen;
  Feet a, b;
  std::array<double, kBatch> own, from_a, cost, share, ray_along, ray_across, doubt;
  std::array<Settled, kBatch> settled;
  // NOLINTEND(cppcoreguidelines-pro-type-member-init)
  const double* costs = costs_;
  const std::uint8_t* marks = marks_;
  const Ray* rays = rays_.data();
  const auto offsets = offsets_;
  const double side = model_.grid().cell_sizes[0].x * ground_->scale;
  const auto axes_of = [](Move octant) {
    const Vec along = vec(kMoves[(octant + 1) & 6]);
    return std::pair{along, vec(kMoves[octant | 1]) - along};
  };

  std::size_t count = 0;
  for (const Cell cell : batch) {
    const CellId id = shape_.id(cell);
    const Move back = (marks[id] - 1U) & 7;
    const Move octant =
        (back - Move{cross(rays[id + offsets[back]].offset(), vec(kMoves[back])) < 0}) & 7;
    const std::pair axes = axes_of(octant);
    const auto gather = [&](Move move, Feet& feet) {
      const CellId foot = id + offsets[move];
      if ((marks[foot] & (kFresh | kFocused)) != kFocused || is_source(marks[foot])) return false;
      const Vec ray = rays[foot].offset();
      feet.cost[count] = costs[foot];
      feet.charge[count] = charges[foot] * side;
      feet.along[count] = dot(ray, axes.first);
      feet.across[count] = dot(ray, axes.second);
      return alike(charges[id], charges[foot]);
    };
    if (!gather((octant + 1) & 6, a) || !gather(octant | 1, b)) continue;
    own[count] = charges[id] * side;
    from_a[count] = 1 - int(back & 1);
    chosen[count++] = {cell, id, octant};
  }

  static constexpr Octant kSquare = unit_octant();
  for (std::size_t i = 0; i < count; ++i) {
    const auto foot = [&](const Feet& feet) {
      return Foot{feet.cost[i], feet.charge[i], {feet.along[i], feet.across[i]}};
    };
    const Triangle triangle{kSquare, foot(a), foot(b), own[i], 0, from_a[i] != 0};
    const double at_a = a.across[i] / norm(triangle.a.ray);
    const double at_b = b.across[i] / norm(triangle.b.ray);
    const LevelLegs legs(triangle, b.charge[i] * at_b - a.charge[i] * at_a, true);
    const LevelLegs::Guess guess = legs.after(legs.straight());
    const Vec ray = legs.ray(guess.refined());
    cost[i] = guess.refined().cost;
    share[i] = guess.wanted;
    ray_along[i] = ray.x;
    ray_across[i] = ray.y;
    doubt[i] = guess.is_close() ? at_a - at_b : 1;
  }

  std::size_t wanted = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const auto [cell, id, octant] = chosen[i];
    if (!(doubt[i] <= most_convergence(own[i], a.charge[i], b.charge[i]) &&
          std::abs(share[i] - 0.5) <= 0.5 + 1e-6 && cost[i] <= costs[id] + 1e-3 * own[i])) {
      continue;
    }
    const double least = std::min(cost[i], costs[id]);
    const Move back = std::array{(octant + 1) & 6, octant | 1}[share[i] > 0.5];
    const MoveSet feet = 1U << octant | 1U << turned(octant, 1);
    if (!(costs[id + offsets[back]] < least) || (marks[id] & kFresh) == 0 ||
        (cheaper_than(costs + id, shape_.width, least, kRivalShare * own[i]) & ~feet) != 0) {
      continue;
    }
    const auto [along, across] = axes_of(octant);
    costs_[id] = least;
    rays_[id] = Ray(along * ray_along[i] + across * ray_across[i]);
    marks_[id] = std::uint8_t((back + 1) | kFocused);
    --budget;
    if (is_wanted(cell, least)) settled[wanted++] = {cell, id, 0, least, charges[id]};
  }
  expand_in_the_open(charges, std::span(settled).first(wanted));
}

template <class Charge>
void March::expand_in_the_open(const Charge* charges, std::span<Settled> batch) {
  const double per_charge = model_.grid().cell_sizes[0].x * ground_->scale / 2;
  const double per_lead = least_lead_ * ground_->scale;
  const double front = double(queue_.current() + 1) * bucket_width_;
  const double* costs = costs_;
  MoveSet all_found = 0;
  // The moves that improve on a neighbour, and the cells of the batch that they leave.
  std::array<std::uint8_t, 8 * kBatch> moves,
      owners;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  std::size_t count = 0;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    auto& [cell, id, found, cost, charge] = batch[i];
    found = compare(
        costs + id, charges + id, shape_.width,
        {cost * kClearly, charge, per_charge * kClearStep, cost + per_lead * charge, front});
    all_found |= found;
    std::memcpy(&moves[count], &kMovesInSet[found & 0xFF], 8);
    std::memset(&owners[count], int(i), 8);
    count += std::size_t(std::popcount(found & 0xFF));
  }
  for (std::size_t step = 0; step < count; ++step) {
    const Settled& from = batch[owners[step]];
    const Move move = moves[step];
    const CellId next = from.id + offsets_[move];
    const double price = (charges[next] + from.charge) * kLengths[move] * per_charge;
    if (from.cost + price >= costs[next]) continue;
    reach(moved(from.cell, move), next, from.cost + price, std::uint8_t(opposite(move) + 1), price);
  }
  for (std::size_t i = 0; all_found > 0xFF && i < batch.size(); ++i) {
    if (batch[i].found > 0xFF) wake(batch[i].cell, batch[i].found >> 16, false);
  }
}

}  // namespace wayfield::detail::eikonal
