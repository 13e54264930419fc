#include "index/breaches.hpp"

#include <algorithm>
#include <cstdlib>

#include "index/index_data.hpp"

namespace wayfield::detail {
namespace {

constexpr int kBlockSide = 8;

Cell block_holding(Cell cell) { return {cell.x / kBlockSide, cell.y / kBlockSide}; }

/// How far from an edit a cell can be, links aside, and still have a step that it changed.
std::int64_t reach_of_edits(const Model& model) {
  int leap = 0;
  for (Move move = kFirstLeapMove; move < model.moves().end(); ++move) {
    const Cell by = model.moves().offset(move);
    leap = std::max({leap, std::abs(by.x), std::abs(by.y)});
  }
  return model.step_reach() + leap;
}

Breach breach_within(const IndexData& index, Rect area) {
  if (linked(kLandmarksPart) && index.landmarks)
    return {{}, index.landmarks->gains_within(*index.model, area)};
  const MoveMasks& now = index.model->masks();
  Breach breach;
  for_each_cell(area, [&](Cell cell) {
    const CellId id = index.model->shape().id(cell);
    if ((now.at(id) & ~index.hierarchy->masks.at(id)) != 0) {
      breach.cells = including(breach.cells, cell);
    }
  });
  return breach;
}

}  // namespace

bool Breaches::survey(const IndexData& index, std::uint64_t& budget) {
  Model& model = *index.model;
  const Unforked unforked;
  const std::scoped_lock lock(mutex_);
  if (noted_ != model.grid().revision) note_edits(model);
  for (; !waiting_.empty() && budget != 0; waiting_.pop_back()) {
    const Cell block = blocks_.cell(waiting_.back());
    const Rect area{block.x * kBlockSide, block.y * kBlockSide, kBlockSide, kBlockSide};
    record(waiting_.back(), breach_within(index, model.shape().around(area)));
    in_doubt_[waiting_.back()] = false;
    budget -= std::min(budget, std::uint64_t{kBlockSide} * kBlockSide);
  }
  if (waiting_.empty()) surveyed_.store(noted_, std::memory_order_release);
  return waiting_.empty();
}

void Breaches::note_edits(Model& model) {
  const GridData& grid = model.grid();
  const Cell last = block_holding({grid.shape.width - 1, grid.shape.height - 1});
  blocks_ = {last.x + 1, last.y + 1};
  in_doubt_.resize(blocks_.cells());
  if (const auto edits = grid.edits_since(noted_)) {
    const std::int64_t reach = reach_of_edits(model);
    for (const Rect area : *edits) doubt(grid.around(area, reach));
  } else {
    doubt(grid.shape.whole());
  }
  // A link opens when its far end does. The ends are gathered first, so that doubt spreads no
  // further.
  std::vector<Cell> ends;
  for (const Link& link : grid.links) {
    if (in_doubt_[blocks_.id(block_holding(link.to))]) ends.push_back(link.from);
    if (in_doubt_[blocks_.id(block_holding(link.from))]) ends.push_back(link.to);
  }
  for (const Cell end : ends) doubt({end.x, end.y, 1, 1});
  noted_ = grid.revision;
}

void Breaches::doubt(Rect area) {
  if (area.empty()) return;
  const Rect first = including({}, block_holding({area.x, area.y}));
  const Cell last = block_holding({right(area) - 1, bottom(area) - 1});
  for_each_cell(including(first, last), [&](Cell block) {
    const CellId id = blocks_.id(block);
    if (in_doubt_[id]) return;
    waiting_.push_back(id);
    in_doubt_[id] = true;
  });
}

void Breaches::record(CellId block, Breach breach) {
  Breach& known = by_block_[block];
  for (std::size_t i = 0; i < known.gains.size(); ++i) gains_[i] -= known.gains[i];
  known = std::move(breach);
  for (std::size_t i = 0; i < known.gains.size(); ++i) gains_[i] += known.gains[i];
  if (known.cells.empty() && known.gains.empty()) by_block_.erase(block);
}

}  // namespace wayfield::detail
