// The order in which a guide's tiles are swept. As in A*, only those count whose cost and estimate
// are under a limit, which rises in steps. Under it they go by cost alone, so that a tile seldom
// comes before those that feed it.

#include "kernels/vehicle/guide.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace wayfield::detail {

Guide::Guide(Roadway& roadway)
    : roadway_(roadway),
      margin_((roadway.vehicle().stride() + 15) / 16 * 16),
      pitch_(roadway.tiles().width * kSide + 2 * margin_),
      cells_(std::uint64_t(pitch_) * std::uint64_t(roadway.tiles().height * kSide + 2 * margin_)),
      news_(roadway.tiles().cells()) {
  const std::span<const Drive> drives = roadway.vehicle().drives();
  for (unsigned number = 0; number < drives.size(); ++number) {
    const Cell offset = drives[number].offset;
    if (offset == Cell{}) continue;
    const auto hop = std::size_t(std::ranges::find(hops_, offset, &Hop::offset) - hops_.begin());
    if (hop == hops_.size()) {
      hops_.push_back({offset, -(offset.y * pitch_ + offset.x)});
      if (offset.y >= 0) downward_.push_back(hop);
      if (offset.y <= 0) upward_.push_back(hop);
      if (offset.y == 0 && std::abs(offset.x) == 1) sideways_[offset.x < 0 ? 1 : 0] = hop;
    }
    hops_[hop].drives.push_back(number);
  }
}

void Guide::begin(const PoseLabels& seeds, double floor, Rect goals) {
  for (const Cell place : used_) {
    news_[roadway_.tiles().id(place)] = {};
    for (int y = place.y * kSide; y < (place.y + 1) * kSide; ++y) {
      std::fill_n(cells_.data() + index_of({place.x * kSide, y}), kSide, 0);
    }
  }
  used_.clear();
  due_.clear();
  goals_ = goals;
  // The margins cover the rounding of prices, and of estimates in 32 bits.
  rate_ = std::max(0.0, std::min(roadway_.least_charge(), 16.0) / kTick * 0.999 - 1);
  const auto held = [](double cost) {
    return kNoTicks - std::int32_t(std::min<double>(cost / kTick, kMostTicks));
  };
  ceiling_ = held(floor);
  seeds.for_each([&](const PoseNode& seed) {
    if (seed.cost > floor) return;
    use(Roadway::place_of(seed.cell));
    std::int32_t& cell = cells_[std::size_t(index_of(seed.cell))];
    cell = std::max(cell, held(seed.cost));
  });
  settled_ = wanted_ = first_total_ = 0;
  if (floor == kInfinity) {
    settled_ = 2.0 * kMostTicks;
    rate_ = 0;
  }
  before_ = {};
  for (std::size_t i = 0, seeded = used_.size(); i < seeded; ++i) {
    spread(used_[i]);
    wake(used_[i], 0, 1);
  }
}

Guide::News& Guide::use(Cell place) {
  News& news = news_[roadway_.tiles().id(place)];
  if (!news.used) used_.push_back(place);
  news.used = true;
  return news;
}

void Guide::wake(Cell place, float cost, float total) {
  News& news = use(place);
  const bool sooner = cost < news.least_cost;
  news.least_cost = std::min(news.least_cost, cost);
  news.least_total = std::min(news.least_total, total);
  if (news.least_total > wanted_ || (news.due && !sooner)) return;
  news.due = true;
  due_.emplace_back(news.least_cost, roadway_.tiles().id(place));
  std::ranges::push_heap(due_, std::greater());
}

bool Guide::widen() {
  float least = kNothing;
  for (const Cell place : used_) least = std::min(least, use(place).least_total);
  if (least == kNothing) return false;
  if (first_total_ <= 1) first_total_ = least;
  wanted_ = least + std::max(12 / kTick, (least - first_total_) / 3);
  // Costs that were cut short tell nothing of the order.
  if (wanted_ >= kMostTicks) wanted_ = 4.0 * kMostTicks;
  for (const Cell place : used_) wake(place, kNothing, kNothing);
  return true;
}

void Guide::grow() {
  while (!due_.empty()) {
    std::ranges::pop_heap(due_, std::greater());
    const CellId id = due_.back().second;
    due_.pop_back();
    if (!news_[id].due) continue;
    news_[id] = {.used = true};
    const Cell place = roadway_.tiles().cell(id);
    return with_isa(roadway_.isa(), [&] {
      sweep(place);
      spread(place);
    });
  }
  settled_ = wanted_ * (1 - 0x1p-20);
  if (!widen()) settled_ = kInfinity;
}

void Guide::spread(Cell place) {
  const Rect cells{place.x * kSide, place.y * kSide, kSide, kSide};
  const int stride = roadway_.vehicle().stride();
  std::array<float, kSide> across{};
  for (int x = 0; x < kSide; ++x)
    across[std::size_t(x)] = float(gap_to(goals_, {cells.x + x, 0}).x);
  // For each column, the least among the rows that reach upward, all rows, and those that reach
  // down.
  std::array<Line, 3> costs;
  std::array<Line, 3> totals;
  for (std::size_t band = 0; band < 3; ++band) {
    costs[band].fill(kNoTicks);
    totals[band].fill(kNoTicks);
  }
  const auto rate = float(rate_);
  for (int y = 0; y < kSide; ++y) {
    const std::int32_t* row = cells_.data() + index_of({cells.x, cells.y + y});
    const Line& old = before_[std::size_t(y)];
    if (std::equal(old.begin(), old.end(), row)) continue;
    const auto down = float(gap_to(goals_, {0, cells.y + y}).y);
    Line cost;
    Line total;
    for (std::size_t x = 0; x < kSide; ++x) {
      const float rest = std::min(rate * std::sqrt(across[x] * across[x] + down * down), 1e9F);
      const std::int32_t same = row[x] == old[x] ? kNoTicks : 0;
      cost[x] = (kNoTicks - row[x]) | same;
      total[x] = (std::min(cost[x], kMostTicks) + std::int32_t(rest)) | same;
    }
    for (std::size_t band = y < stride ? 0 : 1; band < (y >= kSide - stride ? 3 : 2); ++band) {
      for (std::size_t x = 0; x < kSide; ++x) {
        costs[band][x] = std::min(costs[band][x], cost[x]);
        totals[band][x] = std::min(totals[band][x], total[x]);
      }
    }
  }
  for_each_cell(roadway_.tiles_around(cells, stride), [&](Cell other) {
    if (other == place) return;
    const auto band = std::size_t(1 + std::clamp(other.y - place.y, -1, 1));
    const auto count = std::size_t(other.x == place.x ? kSide : std::min(stride, kSide));
    const std::size_t first = other.x > place.x ? kSide - count : 0;
    const std::int32_t cost = std::ranges::min(std::span(costs[band]).subspan(first, count));
    if (cost == kNoTicks) return;
    wake(other, float(cost),
         float(std::ranges::min(std::span(totals[band]).subspan(first, count))));
  });
}

}  // namespace wayfield::detail
