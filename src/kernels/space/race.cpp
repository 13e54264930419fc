#include "kernels/space/race.hpp"

namespace wayfield::detail::space {
namespace {

constexpr std::size_t kMostBricks = 8000;  // 32 MB.
constexpr std::int64_t kMostExpansions = 1'000'000;
constexpr int kTurnLength = 32;

constexpr unsigned kByLinkMove = kCubeBits;
constexpr Ticks kMoveBits = 31;
constexpr Ticks kExpandedBit = 32;
constexpr int kCostShift = 6;

constexpr unsigned place_in_brick(Voxel at) {
  return unsigned((at.z & 7) << 6 | (at.y & 7) << 3 | (at.x & 7));
}

}  // namespace

Race::Race(const std::array<Course, 2>& courses) {
  for (unsigned number = 0; number < 2; ++number) {
    sides_[number].course = &courses[number];
    sides_[number].number = number;
  }
  const Voxel size = courses[0].size();
  extent_ = {(size.x + 7) / 8, (size.y + 7) / 8, (size.z + 7) / 8};
  directory_ = Buffer<std::uint32_t>(entry_of(size - Voxel{1, 1, 1}) + 2, Pages::small);
  bricks_ = Buffer<Brick>(std::min(directory_.size(), kMostBricks) + 1, Pages::small);
}

std::size_t Race::entry_of(Voxel at) const {
  const std::size_t row = std::size_t(at.z >> 3) * std::size_t(extent_.y) + std::size_t(at.y >> 3);
  return 2 * (row * std::size_t(extent_.x) + std::size_t(at.x >> 3));
}

Race::Slot Race::slot_of(const Side& side, Voxel at) const {
  return directory_[entry_of(at) + side.number] << 9 | place_in_brick(at);
}

void Race::begin() {
  for (; brick_count_ != 0; --brick_count_) directory_[bricks_[brick_count_].entry] = 0;
  if (!links_taken_.empty()) links_taken_.clear();
  full_ = false;
  best_ = sides_[0].course->limit();
  for (Side& side : sides_) {
    side.level = -1;
    side.ties.clear();
    side.queue.clear();
    side.expanded = 0;
    for (const Cell cell : side.course->origins()) {
      reach(side, side.course->grid().voxel_of(cell), 0, kMiddleBit);
    }
    side.level = std::max<Ticks>(Ticks(side.queue.least()), 0);
  }
  first_bound_ = bound();
  // The first turn is enough for a dive to the goal, which makes a straighter route than two
  // halves.
  turn_ = 0;
  left_in_turn_ = int(std::clamp<Ticks>(first_bound_ / kStepTicks + 1, kTurnLength, 1 << 16));
}

Progress Race::advance(Budget& budget, Isa isa) {
  while (!full_ && budget > 0) {
    if (left_in_turn_ == 0) {
      if (sides_[0].expanded + sides_[1].expanded >= kMostExpansions) return Progress::gave_up;
      // The other side keeps a share, since its luck may turn.
      turn_ = leading_side();
      if (sides_[turn_].expanded > 16 * sides_[turn_ ^ 1].expanded + 8 * kTurnLength) turn_ ^= 1;
      left_in_turn_ = kTurnLength;
    }
    if (!with_isa(isa, [&] { return take_turn(sides_[turn_], budget); })) {
      const bool too_far = (found() ? best_ : bound()) >= kHorizon;
      return full_ || too_far ? Progress::gave_up : Progress::ended;
    }
  }
  return full_ ? Progress::gave_up : Progress::running;
}

unsigned Race::leading_side() const {
  // In open space the work grows as the cube of the rise.
  const auto pace = [&](const Side& side) {
    const auto rise = double(std::max<Ticks>(side.level - first_bound_, 0) + kStepTicks);
    return rise * rise * rise / double(side.expanded + 2 * kTurnLength);
  };
  return pace(sides_[1]) > pace(sides_[0]) ? 1 : 0;
}

const Course& Race::leader() const { return *sides_[leading_side()].course; }

bool Race::take_turn(Side& side, Budget& budget) {
  while (left_in_turn_ > 0 && budget > 0) {
    Slot slot = 0;
    if (side.ties.empty()) {
      if (side.queue.least() >= std::uint64_t(best_)) return false;
      side.level = Ticks(side.queue.least());
      slot = side.queue.pop();
    } else {
      slot = side.ties.back();
      side.ties.pop_back();
    }
    if (bound() >= std::min(best_, kHorizon)) return false;
    if ((bricks_[slot >> 9].labels[slot & 511] & kExpandedBit) != 0) continue;
    expand(side, slot);
    ++side.expanded;
    --left_in_turn_;
    --budget;
  }
  return true;
}

void Race::expand(Side& side, Slot slot) {
  Brick& brick = bricks_[slot >> 9];
  const Ticks label = brick.labels[slot & 511] |= kExpandedBit;
  const Voxel at = brick.corner + Voxel{int(slot & 7), int(slot >> 3 & 7), int(slot >> 6 & 7)};
  const Ticks cost = label >> kCostShift;
  const auto last = unsigned(label & kMoveBits);
  const Flight& flight = side.course->flight();
  const Cube next =
      flight.after(last == kByLinkMove ? kMiddleBit : last, side.course->open_around(at));
  // In the canonical order's reverse, so that a dive through ties takes its diagonals first.
  for (unsigned axes = 1; axes <= 3; ++axes) {
    for_each_bit(next & kMovesAlong[axes], [&](unsigned move) {
      reach(side, at + kOffsets[move], cost + flight.price(move), move);
    });
  }
  if (side.course->has_links()) follow_links(side, at, cost);
}

WAYFIELD_NOINLINE void Race::follow_links(Side& side, const Voxel& from, Ticks cost) {
  side.course->for_each_link(from, [&](Voxel to, Ticks price, std::uint32_t link) {
    if (reach(side, to, cost + price, kByLinkMove)) links_taken_[slot_of(side, to)] = link;
  });
}

bool Race::reach(Side& side, Voxel at, Ticks cost, unsigned move) {
  const std::size_t entry = entry_of(at) + side.number;
  std::uint32_t number = directory_[entry];
  if (number == 0 && (number = add_brick(entry, at)) == 0) return false;
  Brick& brick = bricks_[number];
  const unsigned place = place_in_brick(at);
  const Word bit = Word{1} << (place & 63);
  if ((brick.labelled[place >> 6] & bit) != 0 && brick.labels[place] >> kCostShift <= cost) {
    return false;
  }
  brick.labelled[place >> 6] |= bit;
  brick.labels[place] = cost << kCostShift | move;

  // Brick 0 has no labels.
  const Brick& other = bricks_[directory_[entry ^ 1]];
  if ((other.labelled[place >> 6] & bit) != 0) {
    if (const Ticks whole = cost + (other.labels[place] >> kCostShift); whole < best_) {
      best_ = whole;
      meeting_ = at;
    }
  }

  const Ticks key = cost + side.course->estimate(at);
  if (key <= side.level) {
    side.ties.push_back(number << 9 | place);
  } else if (key < best_) {
    side.queue.push(std::uint64_t(key), -double(cost), number << 9 | place);
  }
  return true;
}

WAYFIELD_NOINLINE std::uint32_t Race::add_brick(std::size_t entry, const Voxel& at) {
  if (brick_count_ + 1 == bricks_.size()) {
    full_ = true;
    return 0;
  }
  Brick& brick = bricks_[++brick_count_];
  brick.labelled = {};
  brick.corner = {at.x & ~7, at.y & ~7, at.z & ~7};
  brick.entry = std::uint32_t(entry);
  return directory_[entry] = brick_count_;
}

void Race::trace(Way& way) const {
  way.path.push_back(sides_[0].course->grid().cell_of(meeting_));
  walk_back(sides_[0], way);
  way.reverse();
  walk_back(sides_[1], way);
}

void Race::walk_back(const Side& side, Way& way) const {
  for (Voxel at = meeting_;;) {
    const Slot slot = slot_of(side, at);
    const auto move = unsigned(bricks_[slot >> 9].labels[slot & 511] & kMoveBits);
    if (move == kMiddleBit) return;
    if (move == kByLinkMove) {
      const std::uint32_t link = links_taken_.find(slot)->second;
      way.links.push_back({way.path.size() - 1, link});
      at = side.course->other_end(at, link);
    } else {
      at = at - kOffsets[move];
    }
    way.path.push_back(side.course->grid().cell_of(at));
  }
}

}  // namespace wayfield::detail::space
