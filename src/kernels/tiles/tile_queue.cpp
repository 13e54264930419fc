#include "kernels/tiles/tile_queue.hpp"

#include <bit>
#include <tuple>
#include <utility>

namespace wayfield::detail {
namespace {

constexpr auto later = [](const auto& a, const auto& b) {
  return std::tie(a.least, a.to_go, a.tile) > std::tie(b.least, b.to_go, b.tile);
};

/// The same lines, counted from a corner that is so much further on.
Lines from_corner(Lines lines, int further) {
  return further >= 0 ? lines >> further : lines << -further;
}

/// Routes mostly cross a tile away from the cheapest side that improved all along.
bool leads(const Wake& one, const Wake& other) {
  constexpr int kAllAlong = kTileSide * 3 / 4;
  if (std::min(one.cells, other.cells) >= kAllAlong) return one.mean < other.mean;
  return one.cells > other.cells;
}

}  // namespace

TileQueue::TileQueue(Shape shape) : shape_(shape) {
  const auto count = [](int side) { return (side - kTileSide + kSpacing - 1) / kSpacing + 1; };
  tiles_ = {count(shape.width), count(shape.height)};
  states_.resize(tiles_.cells());
}

void TileQueue::clear(const Heuristic* estimate) {
  estimate_ = estimate;
  for (const CellId tile : listed_) states_[tile] = {};
  listed_.clear();
  heap_.clear();
  waiting_ = 0;
}

void TileQueue::wake_cell(Cell cell, double total) {
  const Tile tile{std::min(std::max(cell.x - 1, 0) / kSpacing, tiles_.width - 1),
                  std::min(std::max(cell.y - 1, 0) / kSpacing, tiles_.height - 1)};
  const Cell first = corner(tile);
  wake(tile,
       {.rows = line_bit(cell.y - first.y), .columns = line_bit(cell.x - first.x), .least = total});
}

void TileQueue::wake_neighbours(Tile tile, const Settled& settled) {
  const Cell from = corner(tile);
  for (Move move = 0; move < settled.rim.size(); ++move) {
    Wake news = settled.rim[move];
    // The grid's edge is no rim: a cell there has no neighbours beyond it.
    const Tile next{std::clamp(moved(tile, move).x, 0, tiles_.width - 1),
                    std::clamp(moved(tile, move).y, 0, tiles_.height - 1)};
    if (news.cells == 0 || next == tile) continue;
    const Cell to = corner(next);
    news.rows = from_corner(news.rows, to.y - from.y);
    news.columns = from_corner(news.columns, to.x - from.x);
    news.mean /= news.cells;
    news.side = opposite(move) & ~1U;
    wake(next, news);
  }
}

void TileQueue::wake(Tile tile, const Wake& news) {
  State& known = state(tile);
  Wake& wake = known.wake;
  if (!std::exchange(known.listed, true)) listed_.push_back(tiles_.id(tile));
  if (wake.rows == 0) ++waiting_;
  if (!known.popped && news.least < wake.least) {
    const Cell middle{corner(tile).x + kTileSide / 2, corner(tile).y + kTileSide / 2};
    const double to_go = estimate_ == nullptr ? 0 : estimate_->on_the_level(middle);
    heap_.push_back({news.least, to_go, tiles_.id(tile)});
    std::ranges::push_heap(heap_, later);
  }
  wake.rows |= news.rows;
  wake.columns |= news.columns;
  wake.least = std::min(wake.least, news.least);
  if (leads(news, wake)) {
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
    tile = tiles_.cell(entry.tile);
    return true;
  }
  return false;
}

Wake TileQueue::take(Tile tile) {
  state(tile).popped = false;
  return std::exchange(state(tile).wake, {});
}

}  // namespace wayfield::detail
