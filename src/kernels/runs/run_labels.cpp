#include "kernels/runs/run_labels.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace wayfield::detail {
namespace {

int blocks_in(int cells) { return (cells + kBlockCells - 1) / kBlockCells; }

}  // namespace

RunLabels::RunLabels(Model& model, RunLengths lengths)
    : model_(model),
      lengths_(lengths),
      // With an odd number of blocks, rows do not compete for the same lines of the cache.
      padded_{(blocks_in(model.shape().width) | 1) * kBlockCells, model.shape().height},
      plane_(padded_.cells()),
      patches_{blocks_in(model.shape().width), blocks_in(model.shape().height)},
      prepared_in_(patches_.cells()) {
  // A run from beyond the left or right edge is read like any other, before its price bars it.
  const auto margin = std::uint64_t(blocks_in(lengths.most)) * kBlockCells;
  std::uint64_t size = margin;
  for_each_move(model.moves().moves, [&](Move move) {
    first_[move] = std::size_t(size);
    size += 2 * std::uint64_t{plane_};
  });
  values_ = Buffer<double>(size + margin);
}

void RunLabels::begin(const Obstacles* obstacles) {
  ++search_;
  entries_ = StepGraph(model_, true, obstacles);
  costs_ = &model_.step_costs();
  legal_ = model_.masks(true).near();
  obstacles_ = obstacles;
}

int RunLabels::prepare(Rect area) {
  int blocks = 0;
  const Cell first{area.x / kBlockCells, area.y / kBlockCells};
  const Cell size = Cell{blocks_in(right(area)), blocks_in(bottom(area))} - first;
  for_each_cell({first.x, first.y, size.x, size.y}, [&](Cell patch) {
    if (std::exchange(prepared_in_[patches_.id(patch)], search_) == search_) return;
    const Rect cells = model_.shape().around(
        {patch.x * kBlockCells, patch.y * kBlockCells, kBlockCells, kBlockCells});
    const bool level =
        !costs_->heights && !costs_->friction &&
        (obstacles_ == nullptr || intersection(obstacles_->nearby().box(), cells).empty());
    with_isa(model_.isa(), [&] {
      for_each_move(model_.moves().moves, [&](Move move) {
        for (int y = cells.y; y < bottom(cells); ++y) {
          double* block = labels({cells.x, y}, move);
          std::fill_n(block, kBlockCells, kInfinity);
          std::fill_n(block + plane_, kBlockCells, kInfinity);
          if (level) {
            price_on_the_level({cells.x, y, cells.width, 1}, move, block + plane_);
          } else {
            price({cells.x, y, cells.width, 1}, move, block + plane_);
          }
        }
      });
    });
    blocks += cells.height;
  });
  return blocks;
}

void RunLabels::price(Rect block, Move move, double* prices) const {
  const Move back = opposite(move);
  for_each_cell(block, [&](Cell cell) {
    if (holds(entries_.moves_from(cell), back))
      prices[cell.x - block.x] = entries_.price(cell, {moved(cell, back), back});
  });
}

void RunLabels::price_on_the_level(Rect block, Move move, double* prices) const {
  const Shape shape = costs_->shape;
  const Cell by = kMoves[move];
  const Rect left = shape.around({block.x - by.x, block.y - by.y, block.width, 1});
  if (left.empty()) return;
  const std::size_t from = shape.id({left.x, left.y});
  const std::size_t to = shape.id(Cell{left.x, left.y} + by);
  const double length = model_.moves().lengths_from(left.y)[move];
  const Shares shares = costs_->shares(false);
  const auto fill = [&](const auto& charge_at) {
    const std::uint8_t* WAYFIELD_RESTRICT legal = legal_ + to;
    double* WAYFIELD_RESTRICT written = prices + (left.x + by.x - block.x);
    const Move back = opposite(move);
    for (std::size_t i = 0; i < std::size_t(left.width); ++i) {
      const double cost = length * shares(charge_at(from + i), charge_at(to + i));
      // A choice between bits turns into vectors, where one between numbers would not.
      const std::uint64_t allowed = 0 - ((std::uint64_t{legal[i]} >> back) & 1);
      written[i] = std::bit_cast<double>((std::bit_cast<std::uint64_t>(cost) & allowed) |
                                         (std::bit_cast<std::uint64_t>(kInfinity) & ~allowed));
    }
  };
  if (!costs_->charges) fill([](std::size_t /*id*/) { return 1.0; });
  costs_->charges.visit(
      [&](const auto* charges) { fill([=](std::size_t id) { return double{charges[id]}; }); });
}

RunEnd RunLabels::cheapest_run(Cell cell, Move move) {
  RunEnd best;
  double price = 0;
  for (int steps = 1; steps <= lengths_.most; ++steps) {
    price += *prices(cell, move);
    if (price == kInfinity) break;
    cell = moved(cell, move, -1);
    const double cost = *labels(cell, move) + price;
    if (steps >= lengths_.least && cost <= best.cost) best = {cost, move, steps};
  }
  return best;
}

}  // namespace wayfield::detail
