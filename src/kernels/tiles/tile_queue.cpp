#include "kernels/tiles/tile_queue.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace wayfield::detail {
namespace {

constexpr auto later = [](const auto& a, const auto& b) {
  return std::tie(a.least, a.to_go, a.tile) > std::tie(b.least, b.to_go, b.tile);
};

/// Routes mostly cross a tile away from the cheapest side that improved all along.
bool leads(const Wake& one, const Wake& other) {
  constexpr int kAllAlong = kTileSide * 3 / 4;
  if (std::min(one.cells, other.cells) >= kAllAlong) return one.mean < other.mean;
  return one.cells > other.cells;
}

}  // namespace

void TileQueue::clear(const Heuristic* estimate) {
  estimate_ = estimate;
  for (const CellId tile : listed_) states_[tile] = {};
  listed_.clear();
  heap_.clear();
  waiting_ = 0;
}

void TileQueue::wake_cell(Cell cell, double total) {
  Wake news{.least = total};
  const Tile tile = tiling_.mark(cell, news);
  wake(tile, news);
}

void TileQueue::wake_neighbours(Tile tile, const Settled& settled) {
  for (unsigned bit = 0; bit < kCubeBits; ++bit) {
    if (settled.rim[bit].cells == 0) continue;
    Wake news = settled.rim[bit];
    const Tile next = tiling_.pass_on(tile, cube_offset(bit), news);
    if (next != tile || bit == kMiddleBit) wake(next, news);
  }
}

void TileQueue::wake(Tile tile, const Wake& news) {
  State& known = state(tile);
  Wake& wake = known.wake;
  if (!std::exchange(known.listed, true)) listed_.push_back(tiling_.number(tile));
  if (wake.lines == Wake{}.lines) ++waiting_;
  if (!known.popped && news.least < wake.least) {
    const double to_go = estimate_ == nullptr ? 0 : estimate_->on_the_level(tiling_.middle(tile));
    heap_.push_back({news.least, to_go, tiling_.number(tile)});
    std::ranges::push_heap(heap_, later);
  }
  for (std::size_t i = 0; i < wake.lines.size(); ++i) wake.lines[i] |= news.lines[i];
  wake.least = std::min(wake.least, news.least);
  if (tiling_.bricks() ? news.mean < wake.mean : leads(news, wake)) {
    std::tie(wake.cells, wake.mean, wake.side) = std::tie(news.cells, news.mean, news.side);
  }
}

bool TileQueue::pop(double bound, Tile& tile) {
  while (!heap_.empty() && heap_.front().least < bound) {
    std::ranges::pop_heap(heap_, later);
    const Entry entry = heap_.back();
    heap_.pop_back();
    State& known = states_[entry.tile];
    if (known.popped || known.wake.least != entry.least) continue;
    known.popped = true;
    --waiting_;
    tile = tiling_.tile(entry.tile);
    return true;
  }
  return false;
}

Wake TileQueue::take(Tile tile) {
  state(tile).popped = false;
  return std::exchange(state(tile).wake, {});
}

}  // namespace wayfield::detail
