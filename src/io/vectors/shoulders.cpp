// Lets a road that has blocked cells on both sides be followed by diagonal steps. It opens only
// simple points, which change no connection: Rosenfeld, "Connectivity in digital pictures" (1970).

#include <algorithm>
#include <array>

#include "io/vectors/reopened.hpp"

namespace wayfield::io {
namespace {

/// The cells in which a line ends, or crosses a row or a column of centres, in its order. They are
/// a chain of straight and diagonal steps, but for repeats and for gaps off the map.
std::vector<Cell> thin_chain(const Polyline& line, const Layers& layers) {
  std::vector<Cell> chain;
  const auto add = [&](Point point) {
    chain.push_back({static_cast<int>(std::floor(std::clamp<double>(point.x, -9, kMaxSide))),
                     static_cast<int>(std::floor(std::clamp<double>(point.y, -9, kMaxSide)))});
  };
  add(line.front());
  std::vector<double> shares;
  const auto cross_centres = [&](double from, double to, double count) {
    const double last = std::min(std::max(from, to), count);
    const double first = std::clamp(std::ceil(std::min(from, to) - 0.5), 0.0, count);
    for (auto i = static_cast<int>(first); from != to && i + 0.5 <= last; ++i) {
      shares.push_back((i + 0.5 - from) / (to - from));
    }
  };
  for (std::size_t i = 1; i < line.size(); ++i) {
    shares.clear();
    cross_centres(line[i - 1].x, line[i].x, layers.width);
    cross_centres(line[i - 1].y, line[i].y, layers.height);
    std::ranges::sort(shares);
    for (const double share : shares) add(part_way(line[i - 1], line[i], share));
  }
  add(line.back());
  return chain;
}

struct Shoulders {
  const std::function<bool(std::size_t)>& may_open;
  FenceSet& fences;
  BurntCells& cells;

  [[nodiscard]] bool is_open(Cell cell) const {
    return cells.contains(cell) && !cells.is_blocked(cells.index_of(cell));
  }
  [[nodiscard]] bool are_joined(Cell one, Cell other) const {
    return is_open(one) && is_open(other) &&
           !fences.has(cells.index_of(one), cells.index_of(other));
  }
  [[nodiscard]] bool leads_round(Cell from, Cell side, Cell to) const {
    return are_joined(from, side) && are_joined(side, to);
  }

  /// Whether the open cells round it are joined to each other already.
  [[nodiscard]] bool is_simple(Cell cell) const {
    int arcs = 0;
    Cell before = cell + kCellsRound.back();
    for (const Cell way : kCellsRound) {
      const Cell next = cell + way;
      if (!cells.contains(next) && cells.layers().wrap != Wrap::none) return false;
      arcs += int(is_open(next) && !are_joined(before, next));
      before = next;
    }
    return arcs <= 1;
  }

  void open_beside(Cell from, Cell side, Cell to, double price) const {
    const std::size_t index = cells.index_of(side);
    if (is_open(side) || !may_open(index) || !is_simple(side)) return;
    // The wall within a hairpin bend would go cell by cell, from its tip.
    if (is_open(side + (side - from)) && is_open(side + (side - to))) return;
    cells.price({side.y, side.x, side.x + 1}, price);
    cells.set_height(index,
                     (cells.height(cells.index_of(from)) + cells.height(cells.index_of(to))) / 2);
    for (const Cell way : kCellsRound) {
      if (cells.contains(side + way)) fences.remove(index, cells.index_of(side + way));
    }
  }

  /// Returns the cell on the one way round a diagonal step, if the other stays shut.
  std::optional<Cell> ease(Cell from, Cell to, double price) const {
    for (const auto& [own, other] : {std::pair{Cell{from.x, to.y}, Cell{to.x, from.y}},
                                     std::pair{Cell{to.x, from.y}, Cell{from.x, to.y}}}) {
      if (!leads_round(from, own, to)) continue;
      open_beside(from, other, to, price);
      return leads_round(from, other, to) ? std::nullopt : std::optional(own);
    }
    return std::nullopt;
  }
};

}  // namespace

void open_shoulders(const Polyline& road, const std::function<bool(std::size_t)>& may_open,
                    FenceSet& fences, BurntCells& cells) {
  const Shoulders shoulders{may_open, fences, cells};
  const std::vector<Cell> chain = thin_chain(road, cells.layers());
  for (std::size_t i = 1; i < chain.size(); ++i) {
    const Cell from = chain[i - 1];
    const Cell to = chain[i];
    const Cell step = to - from;
    if (std::abs(step.x) != 1 || std::abs(step.y) != 1) continue;
    if (!shoulders.is_open(from) || !shoulders.is_open(to)) continue;
    const double price = std::max(cells.cost(cells.index_of(from)), cells.cost(cells.index_of(to)));
    // The road's other cells give the same diagonals, with shoulders on its other side.
    if (const std::optional<Cell> own = shoulders.ease(from, to, price)) {
      shoulders.ease(*own - step, *own, price);
      shoulders.ease(*own, *own + step, price);
    }
  }
}

}  // namespace wayfield::io
