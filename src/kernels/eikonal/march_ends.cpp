// Where a march begins and ends.
//
// A start that is off its centre has its own leg to the centre of its cell and to each neighbour,
// since the way by that centre may be dear or barred. Those cells are its seeds. Each is a source
// while the march runs, and is only led to the spot's cell at the end.

#include <algorithm>

#include "kernels/eikonal/march.hpp"

namespace wayfield::detail::eikonal {

void March::sow() {
  seeds_.clear();
  const std::span<const Spot> spots = task_.start_spots;
  for (std::size_t start = 0; start < std::max(task_.starts.size(), spots.size()); ++start) {
    const Spot from = spots.empty() ? Spot{task_.starts[start]} : spots[start];
    offer({from.cell, {}, from.offset, start});
    for_each_move(from.offset == Point{} ? 0 : ground_->moves(from.cell), [&](Move move) {
      offer({model_.grid().wrapped(moved(from.cell, move)), kMoves[move], from.offset, start});
    });
  }
  const auto queue = [&](Cell cell) {
    const CellId id = shape_.id(cell);
    if (marks_[id] != 0) return;
    marks_[id] = kFresh | kQueued;
    if (ground_->heights) peaks_[id] = costs_[id];
    push(cell, costs_[id], false);
  };
  if (spots.empty()) std::ranges::for_each(task_.starts, queue);
  std::ranges::for_each(seeds_, queue, &Seed::cell);
}

double March::cost_of(const Seed& seed) const {
  const Vertex source = seed.source(seed.cell);
  return task_.start_cost(seed.start) +
         (source.at == vec(seed.cell) ? 0 : ground_->price(source, centre_of(seed.cell)));
}

// A cell keeps its cheapest offer, and of equals the first.
void March::offer(const Seed& seed) {
  const CellId id = shape_.id(seed.cell);
  const double cost = cost_of(seed);
  labels_.make_valid(id);
  if (cost >= costs_[id]) return;
  costs_[id] = cost;
  marks_[id] = 0;
  rays_[id] = Ray(vec(seed.by) - vec(seed.offset));
  if (!task_.start_spots.empty()) seeds_.push_back(seed);
}

void March::drop_beaten_seeds() {
  std::erase_if(seeds_, [&](const Seed& seed) {
    const CellId id = shape_.id(seed.cell);
    return (marks_[id] & kWayBack) != 0 || costs_[id] != cost_of(seed);
  });
  std::ranges::sort(seeds_, {}, &Seed::order);
}

void March::lead_seeds_to_their_spots() {
  std::vector<Seed> added;
  for (const Seed& seed : seeds_) {
    std::uint8_t& mark = marks_[shape_.id(seed.cell)];
    if (mark != 0 || seed.by == Cell{}) continue;
    const Cell home = model_.grid().wrapped(seed.cell - seed.by);
    std::uint8_t& home_mark = marks_[shape_.id(home)];
    if (home_mark == kNoDirection) home_mark = 0;  // It has no cost, but others lead to it.
    Cell root = home;
    while (labels_.reached(shape_.id(root)) && marks_[shape_.id(root)] != 0) {
      root = labels_.before(model_, root);
    }
    if (root == seed.cell) {
      // The best way to the spot's own centre is by this seed, so one of the two must give way.
      const Seed own{home, {}, seed.offset, seed.start};
      if (seed_at(seeds_, home) != nullptr ||
          ground_->price(own.source(home), centre_of(home)) == kInfinity) {
        continue;
      }
      added.push_back(own);
      home_mark = 0;
    }
    mark = direction_back(move_by(seed.by));
  }
  seeds_.insert(seeds_.end(), added.begin(), added.end());
  std::ranges::sort(seeds_, {}, &Seed::order);
}

double March::rise_to(Spot spot) const {
  if (spot.offset == Point{}) return 0;
  const Vec ray = rays_[shape_.id(spot.cell)].offset();
  const CellSize size = model_.grid().cell_size(spot.cell.y);
  const Vec slope = ground_->heights ? ground_->patch_at(vec(spot.cell)).slope : Vec{};
  const auto walked = [&](Vec way) { return ground_->pace(norm(way * size), dot(way, slope)); };
  return (walked(ray + vec(spot.offset)) - walked(ray)) * ground_->charge(spot.cell);
}

double March::cost_at(Spot spot) const {
  const Ground& ground = *ground_;
  const Vertex end{vec(spot.point()), spot.cell};
  const auto label_of = [&](Cell cell) {
    const auto id = ground.position(cell);
    return id && labels_.reached(CellId(*id)) ? labels_.cost(CellId(*id)) : kInfinity;
  };
  // The last leg may come from any centre around, or from a start that is as near.
  double least = kInfinity;
  for_each_cell(Rect{spot.cell.x - 1, spot.cell.y - 1, 3, 3}, [&](Cell cell) {
    if (label_of(cell) < least) {
      least = std::min(least, label_of(cell) + ground.price(centre_of(cell), end));
    }
    for (std::size_t start = 0; start < task_.start_spots.size(); ++start) {
      const Spot from = task_.start_spots[start];
      if (from.cell != model_.grid().wrapped(cell)) continue;
      least = std::min(
          least, task_.start_cost(start) + ground.price({vec(cell) + vec(from.offset), cell}, end));
    }
  });
  // The wave itself tells more, unless something bars the way between the spot and its centre.
  const Vertex centre = centre_of(spot.cell);
  if (label_of(spot.cell) + ground.price(centre, end) + ground.price(end, centre) < kInfinity &&
      seed_at(seeds_, spot.cell) == nullptr) {
    least = std::min(least, std::max(0.0, label_of(spot.cell) + rise_to(spot)));
  }
  return least;
}

}  // namespace wayfield::detail::eikonal
