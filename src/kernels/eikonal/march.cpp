#include "kernels/eikonal/march.hpp"

#include <algorithm>
#include <utility>

namespace wayfield::detail::eikonal {

March::March(Model& model, CellLabels& labels)
    : model_(model),
      labels_(labels),
      shape_(model.shape()),
      offsets_(id_offsets(shape_)),
      stencil_(model.grid()) {
  for (Move move = 0; move < 8; ++move) {
    const Octant shape(model.grid(), 0, move);
    for (std::size_t part = 0; part <= kRayParts; ++part) {
      short_rays_[move][part] = Ray((shape.along + shape.across * (double(part) / kRayParts)) * -1);
    }
    short_rays_[move].back() = Ray(vec(kMoves[move]) * -0.5);
  }
}

void March::begin(const Task& task, const Ground& ground, Heuristic estimate) {
  task_ = task;
  ground_ = &ground;
  estimate_ = std::move(estimate);
  barriers_ = model_.barriers();
  gates_ = model_.profile().has(kLinks) ? model_.gates() : nullptr;
  Task unlabelled = task;
  unlabelled.starts = {};
  labels_.begin(unlabelled, true);
  all_valid_ = labels_.all_valid();
  if (rays_.empty()) rays_ = Buffer<Ray>(shape_.cells());
  if (peaks_.empty() && ground.heights) {
    peaks_ = Buffer<double>(shape_.cells());
    tariffs_ = Buffer<KeptTariff>(shape_.cells());
  }
  costs_ = labels_.costs();
  marks_ = labels_.directions();
  stencil_.begin(ground, costs_, marks_, rays_.data(), tariffs_.data());
  deferred_.clear();

  // On the level, both feet of a leg are cheaper than its end by most of a step. Buckets that are
  // narrower than that need no sorting.
  const auto [narrow, wide] =
      std::minmax(model_.grid().least_cell_size.x, model_.grid().least_cell_size.y);
  const double charge = (ground.charges ? model_.profile().typical_low_charge : 1) * ground.scale;
  const double pace = WalkBound(model_.step_costs().walk).best_pace;
  bucket_width_ = std::clamp(0.6 * narrow * charge * pace, 1e-300, 1e300);
  bucket_of_ = {1 / bucket_width_};
  least_lead_ = 0.7 * narrow * narrow / norm({narrow, wide});
  limit_ = kInfinity;
  limit_to(task.max_cost);

  queue_.clear();
  sow();
}

void March::limit_to(double cost) {
  // On a slope a cell may need neighbours that are dearer than itself.
  limit_ = std::min(limit_, ground_->heights ? cost * 1.1 + 16 * bucket_width_ : cost);
}

void March::settle_in_turn(Cell cell, Budget& budget) {
  for (;;) {
    const Move needs = settle(cell);
    if (needs != kNoMove) [[unlikely]] {
      std::uint8_t& mark = marks_[shape_.id(cell)];
      if ((mark & kFresh) != 0) mark |= kWaiting;
      deferred_.push_back(cell);
      cell = model_.grid().wrapped(moved(cell, needs));
      continue;
    }
    --budget;
    if (deferred_.empty()) return;
    cell = deferred_.back();
    deferred_.pop_back();
  }
}

void March::load(Cell cell, Ring& ring) {
  const Ground& ground = *ground_;
  ring.cell = cell;
  ring.id = shape_.id(cell);
  if (!all_valid_) labels_.surround(ring.id);
  WAYFIELD_UNROLL(8)
  for (Move move = 0; move < 8; ++move) ring.ids[move] = ring.id + offsets_[move];
  ring.out = ground.masks[ring.id];
  const bool inside = Shape{shape_.width - 2, shape_.height - 2}.contains(cell - Cell{1, 1});
  if (!inside || shape_.width == 1 || shape_.height == 1) [[unlikely]] {
    load_at_edge(ring);
  } else if (ground.obstacles != nullptr) {
    ring.out &= ground.obstacles->moves_left(cell, ground.backward);
  }
  ring.in = ring.out;
  ring.fenced = false;
  if (barriers_ != nullptr || ground.disc_bars_steps) [[unlikely]] {
    load_fences(ring);
  }

  const auto gather = [&](const auto* layer, double scale, double& own,
                          std::array<double, 8>& all) {
    own = layer[ring.id] * scale;
    WAYFIELD_UNROLL(8)
    for (Move move = 0; move < 8; ++move) all[move] = layer[ring.ids[move]] * scale;
  };
  if (!ground.charges) ring.charges.fill(ring.charge = ground.scale);
  ground.charges.visit(
      [&](const auto* layer) { gather(layer, ground.scale, ring.charge, ring.charges); });
  if (!ground.heights) return;
  ground.heights.visit(
      [&](const auto* layer) { gather(layer, ground.z_scale, ring.height, ring.heights); });
  for_each_move(~ring.out & 0xFF, [&](Move move) {
    // Past the edge the slope is carried on, so that a plane is seen to be one.
    const Cell next = moved(cell, move);
    const Cell edge{std::clamp(next.x, 0, shape_.width - 1),
                    std::clamp(next.y, 0, shape_.height - 1)};
    ring.heights[move] = ground.position(next) || ground.pace.bars()
                             ? ground.height(next)
                             : 2 * ground.height(edge) - ground.height(edge + edge - next);
  });
}

void March::load_at_edge(Ring& ring) {
  ring.out = ground_->moves(ring.cell);
  for (Move move = 0; move < 8; ++move) {
    ring.ids[move] = CellId(ground_->position(moved(ring.cell, move)).value_or(ring.id));
    labels_.make_valid(ring.ids[move]);
  }
}

void March::load_fences(Ring& ring) const {
  if (ground_->disc_bars_steps) ring.in = ring.out = ground_->moves(ring.cell);
  ring.fenced = (ground_->disc_bars_steps && ring.out != 0xFF) ||
                (barriers_ != nullptr && barriers_->near(ring.cell));
  if (!ring.fenced) return;
  ring.in = 0;
  for (Move move = 0; move < 8; ++move) {
    ring.in |= MoveSet{ground_->may_step(moved(ring.cell, move), opposite(move))} << move;
  }
}

Move March::settle(Cell cell) {
  Ring ring;  // NOLINT(cppcoreguidelines-pro-type-member-init): clearing it would be slow.
  load(cell, ring);
  const std::uint8_t mark = marks_[ring.id];
  const bool again = (mark & kFresh) == 0;
  const auto direction = std::uint8_t(mark & kWayBack);
  if (direction == 0 || direction == kLinkBack) [[unlikely]] {
    settle_source(ring, direction, again);
    return kNoMove;
  }
  const Update update = stencil_.update(ring, direction - 1U);
  if (update.needs != kNoMove) return update.needs;
  if (again && (mark & kWaiting) == 0) [[unlikely]] {
    // Cells that lean on each other would go on improving by ever less.
    constexpr double kWorthwhile = 1e-3;
    const double step = costs_[ring.id] - costs_[ring.ids[direction - 1U]];
    const double least = std::max(kWorthwhile * step, costs_[ring.id] * 0x1p-40);
    if (costs_[ring.id] - update.cost <= std::max(least, kWorthwhile * bucket_width_)) {
      marks_[ring.id] = std::uint8_t((mark & ~kQueued) | (update.waiting ? kWaiting : 0));
      return kNoMove;
    }
  }
  commit(ring, update, again);
  return kNoMove;
}

void March::commit(const Ring& ring, const Update& update, bool again) {
  costs_[ring.id] = update.cost;
  rays_[ring.id] = Ray(update.ray);
  Move back = update.back;
  if (ground_->heights) {
    if (!may_lead(ring.id, ring.ids[back])) back = (marks_[ring.id] & kWayBack) - 1U;
    peaks_[ring.id] = std::max(update.cost, peaks_[ring.ids[back]]);
    tariffs_[ring.id] = {float(update.tariff.per_length), float(update.tariff.per_rise)};
  }
  marks_[ring.id] =
      std::uint8_t((back + 1) | (update.focused ? kFocused : 0) | (update.waiting ? kWaiting : 0));
  expand(ring, update.cost, again);
}

bool March::is_wanted_for_goals(Cell cell, double cost) {
  if (task_.goals->contains(cell)) {
    limit_to(task_.every_goal ? labels_.past_every(*task_.goals) : cost);
  }
  return cost + estimate_(cell) <= std::max(task_.max_cost, limit_);
}

void March::settle_source(const Ring& ring, std::uint8_t direction, bool again) {
  if (direction == kLinkBack) rays_[ring.id] = Ray(Vec{});
  marks_[ring.id] = direction | kFocused;
  if (ground_->heights) {
    const Vec ray = rays_[ring.id].offset();
    const Vec middle = vec(ring.cell) - ray * 0.5;
    const Tariff tariff =
        span(ray) <= 0.5
            ? Tariff{ground_->pace(1, 0), 0}
            : ground_->pace.tariff(norm(ray * ground_->size_at(middle.y)),
                                   dot(ground_->patch_at(middle).slope_at(middle), ray));
    tariffs_[ring.id] = {float(tariff.per_length), float(tariff.per_rise)};
  }
  expand(ring, costs_[ring.id], again);
}

void March::expand(const Ring& ring, double cost, bool again) {
  if (!is_wanted(ring.cell, cost)) return;
  const auto& lengths = model_.moves().lengths_from(ring.cell.y);
  const double so_far = cost * kClearly;
  std::array<double, 8> steps;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  MoveSet better = 0;
  MoveSet early = 0;  // Neighbours that may have been settled too soon.
  if (ground_->heights) {
    for_each_move(ring.out, [&](Move move) {
      const CellId id = ring.ids[move];
      early |= MoveSet{(marks_[id] & (kFresh | kQueued | kWaiting)) == kWaiting} << move;
      if (costs_[id] <= so_far || !may_lead(id, ring.id)) return;
      steps[move] = stencil_.step(ring, move, lengths[move]);
      better |= MoveSet{so_far + steps[move] * kClearStep < costs_[id]} << move;
    });
  } else {
    const double lead = cost + least_lead_ * ring.charge;
    const double front = double(queue_.current() + 1) * bucket_width_;
    WAYFIELD_UNROLL(8)
    for (Move move = 0; move < 8; ++move) {
      steps[move] = (ring.charge + ring.charges[move]) / 2 * lengths[move];
      better |= MoveSet{so_far + steps[move] * kClearStep < costs_[ring.ids[move]]} << move;
    }
    for (Move move = 0; lead < front && move < 8; ++move) {
      const double known = costs_[ring.ids[move]];
      early |= MoveSet((known > lead) & (known < front)) << move;
    }
  }
  for_each_move(better & ring.out, [&](Move move) {
    // Round a narrow map, several moves may lead to one cell.
    if (cost + steps[move] >= costs_[ring.ids[move]]) return;
    reach(model_.grid().wrapped(moved(ring.cell, move & 7)), ring.ids[move], cost + steps[move],
          direction_back(move), steps[move]);
  });
  if (again || early != 0) [[unlikely]] {
    wake(ring.cell, again ? 0xFF : early, again);
  }
  if (gates_ != nullptr && gates_->test(ring.cell)) [[unlikely]] {
    take_links(ring, cost);
  }
}

void March::wake(Cell cell, MoveSet moves, bool again) {
  for_each_move(moves, [&](Move move) {
    const Cell next = model_.grid().wrapped(moved(cell, move));
    if (next == cell || !shape_.contains(next)) return;
    const CellId id = shape_.id(next);
    const std::uint8_t mark = marks_[id];
    const Move back = (mark & kWayBack) - 1U;
    // Its leg comes from beside its way back, so no other neighbour is of use to it.
    const Move turn = turned(back - opposite(move), 1);
    if ((mark & (kFresh | kQueued)) != 0 || back >= 8 || turn > 2) return;
    if (turn == 1 && !again) return;
    marks_[id] = std::uint8_t((mark & ~kWaiting) | kQueued);
    // In a later bucket, so that gains spread in rounds rather than one by one.
    queue_.push(std::max(bucket_of_(costs_[id]), queue_.current() + 1), next, costs_[id], false);
  });
}

void March::take_links(const Ring& ring, double cost) {
  ground_->far->for_each_link(ring.cell, [&](Edge edge) {
    const CellId id = shape_.id(edge.to);
    const double step = model_.grid().links[edge.link].cost;
    labels_.make_valid(id);
    if (cost * kClearly + step >= costs_[id] || !may_lead(id, ring.id)) return;
    if (ground_->heights) peaks_[id] = std::max(cost + step, peaks_[ring.id]);
    const std::uint8_t mark = marks_[id];
    labels_.came_by(id, edge);
    marks_[id] = mark;
    reach(edge.to, id, cost + step, kLinkBack, step);
  });
}

void March::finish() {
  drop_beaten_seeds();
  clear_marks();
  if (task_.directed) lead_seeds_to_their_spots();
}

void March::clear_marks() {
  const auto plain = [](std::uint8_t mark) {
    const auto direction = std::uint8_t(mark & kWayBack);
    return mark == kNoDirection ? mark : direction == kLinkBack ? kByLink : direction;
  };
  if (task_.max_cost == kInfinity && all_valid_) {
    std::transform(marks_, marks_ + shape_.cells(), marks_, plain);
    return;
  }
  const double most = task_.max_cost;
  labels_.for_each_reached(
      [&](Cell cell) { marks_[shape_.id(cell)] = plain(marks_[shape_.id(cell)]); });
  // A cell that is too dear keeps its direction if the way back from a cheaper one passes it.
  labels_.for_each_reached([&](Cell cell) {
    if (!ground_->heights || costs_[shape_.id(cell)] > most) return;
    while (peaks_[shape_.id(cell)] > most) {
      peaks_[shape_.id(cell)] = 0;
      if (marks_[shape_.id(cell)] != 0) cell = labels_.before(model_, cell);
    }
  });
  labels_.for_each_reached([&](Cell cell) {
    const CellId id = shape_.id(cell);
    if (costs_[id] <= most) return;
    costs_[id] = kInfinity;
    if (!ground_->heights || peaks_[id] > most) marks_[id] = kNoDirection;
  });
}

}  // namespace wayfield::detail::eikonal
