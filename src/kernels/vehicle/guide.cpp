// The order in which a guide's tiles are swept. As in A*, only those count whose cost and estimate
// are under a limit, which rises in steps. Under it they go by cost alone, so that a tile seldom
// comes before those that feed it.

#include "kernels/vehicle/guide.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <tuple>

namespace wayfield::detail {

Guide::Guide(Roadway& roadway, Heading layers)
    : roadway_(roadway),
      layers_(layers),
      passes_(layers),
      leads_(layers),
      creeps_(layers),
      near_{kSide + 2 * roadway.vehicle().stride(), kSide + 2 * roadway.vehicle().stride()},
      slots_{roadway.tiles().width + 1, roadway.tiles().height},
      blank_(std::uint64_t(row_in_page(layers, 0))),
      pages_(slots_.cells(), blank_.data()),
      news_(roadway.tiles().cells()) {
  const auto order = [](const Hop& hop) {
    const auto [x, y] = hop.offset;
    return std::tuple(hop.to, -std::clamp(y, -1, 1), x * x + y * y, y, x, hop.from);
  };
  const std::span<const Drive> drives = roadway.vehicle().drives();
  for (unsigned number = 0; number < drives.size(); ++number) {
    std::vector<Term>& terms = terms_.emplace_back();
    terms.reserve(drives[number].passings.size());
    for (const auto [cell, length] : drives[number].passings) {
      terms.push_back(
          {int(near_.offset(cell)), float(std::min(length * drives[number].gear, 1e9))});
    }
    const Hop own{drives[number].offset, drives[number].from % layers, drives[number].to % layers};
    if (own.offset == Cell{} && own.from == own.to) continue;
    auto hop = std::ranges::lower_bound(hops_, order(own), {}, order);
    if (hop == hops_.end() || order(*hop) != order(own)) hop = hops_.insert(hop, own);
    hop->drives.push_back(number);
  }
  legal_.resize(hops_.size());
  words_ = (hops_.size() + 63) / 64;
  stale_.resize(words_ * 3 * kSide);
  for (unsigned number = 0; number < hops_.size(); ++number) {
    const Hop& hop = hops_[number];
    const auto join = [&](std::vector<Sheaf>& sheaves, int down) {
      auto sheaf = std::ranges::find_if(
          sheaves, [&](const Sheaf& one) { return one.word == number / 64 && one.down == down; });
      if (sheaf == sheaves.end()) sheaf = sheaves.insert(sheaf, {number / 64, 0, down});
      sheaf->hops |= std::uint64_t{1} << number % 64;
    };
    if (hop.offset.y >= 0) join(passes_[hop.to][0], 0);
    if (hop.offset.y <= 0) join(passes_[hop.to][1], 0);
    if (std::abs(hop.offset.y) < kSide) join(leads_[hop.from], hop.offset.y);
    if (hop.from == hop.to && hop.offset.y == 0 && std::abs(hop.offset.x) == 1) {
      creeps_[hop.to].push_back(number);
    }
  }
}

std::int32_t* Guide::own_page(Cell place) {
  std::int32_t*& page = pages_[slot_of(place)];
  if (page != blank_.data()) return page;
  if (paged_.size() == pool_.size()) pool_.emplace_back(blank_.size());
  paged_.push_back(slot_of(place));
  page = pool_[paged_.size() - 1].data();
  std::fill_n(page, blank_.size(), 0);
  return page;
}

void Guide::begin(const PoseLabels& seeds, double floor, Rect goals) {
  for (const std::size_t slot : paged_) pages_[slot] = blank_.data();
  for (const Cell place : used_) news_[roadway_.tiles().id(place)] = {};
  paged_.clear();
  priced_charge_ = -1;
  used_.clear();
  due_.clear();
  goals_ = goals;
  // The margins cover the rounding of prices, and of estimates in 32 bits.
  rate_ = std::max(0.0, std::min(roadway_.least_charge(), 16.0) / kTick * 0.999 - 1);
  slope_ = rate_ * roadway_.vehicle().stride() * 1.5;
  const auto held = [](double cost) {
    return kNoTicks - std::int32_t(std::min<double>(cost / kTick, kMostTicks));
  };
  ceiling_ = held(floor);
  // Those above the floor count too: one may be a start, which no other seed leads to as cheaply.
  seeds.for_each([&](const PoseNode& seed) {
    const Cell place = Roadway::place_of(seed.cell);
    use(place);
    std::int32_t& pose = own_page(place)[within_page(seed)];
    pose = std::max(pose, held(seed.cost));
    own_page({place.x - 1, place.y})[within_page(seed) + kSide] = pose;
  });
  settled_ = wanted_ = first_total_ = 0;
  if (floor == kInfinity) {
    settled_ = 2.0 * kMostTicks;
    rate_ = 0;
  }
  const std::vector<Cell> seeded = used_;  // Waking adds to those.
  changes_.fill(~Row{0});
  for (const Cell place : seeded) {
    gains_ = {};
    for (Heading layer = 0; layer < layers_; ++layer) {
      for (int y = 0; y < kSide; ++y) {
        Line& gains = gains_[std::size_t(y)];
        std::transform(gains.begin(), gains.end(), own_page(place) + row_in_page(layer, y),
                       gains.begin(), std::ranges::max);
      }
    }
    spread(place);
    mark(place, place);
    wake(place, 0, 1);
  }
}

Guide::News& Guide::use(Cell place) {
  News& news = news_[roadway_.tiles().id(place)];
  if (!news.stale.empty()) return news;
  used_.push_back(place);
  news.stale.resize(hops_.size());
  return news;
}

bool Guide::mark(Cell changed, Cell other) {
  const Cell apart{(other.x - changed.x) * kSide, (other.y - changed.y) * kSide};
  const std::span<Row> stale = use(other).stale;
  Row any = 0;
  for (std::size_t hop = 0; hop < hops_.size(); ++hop) {
    const Cell shift = hops_[hop].offset - apart;
    const Row rows = std::abs(shift.x) < kSide ? moved(changes_[hops_[hop].from], shift.y) : 0;
    stale[hop] |= rows;
    any |= rows;
  }
  return any != 0;
}

void Guide::wake(Cell place, float cost, float total) {
  News& news = use(place);
  // A tile that the front has passed seldom changes, so it waits to hear from all its neighbours.
  if (news.swept) cost += float(1.0 * kSide / kTick);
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
    News& news = news_[id];
    news = {.swept = true, .stale = std::move(news.stale)};
    const Cell place = roadway_.tiles().cell(id);
    return with_isa(roadway_.isa(), [&] {
      if (sweep(place, news.stale)) spread(place);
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
    const Line& row = gains_[std::size_t(y)];
    if (row == Line{}) continue;
    const auto down = float(gap_to(goals_, {0, cells.y + y}).y);
    Line cost;
    Line total;
    for (std::size_t x = 0; x < kSide; ++x) {
      const float rest = std::min(rate * std::sqrt(across[x] * across[x] + down * down), 1e9F);
      const std::int32_t same = row[x] == 0 ? kNoTicks : 0;
      cost[x] = kNoTicks - row[x];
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
    if (cost == kNoTicks || !mark(place, other)) return;
    const std::int32_t total = std::ranges::min(std::span(totals[band]).subspan(first, count));
    wake(other, float(cost), float(total));
  });
}

}  // namespace wayfield::detail
