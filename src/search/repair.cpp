#include "search/repair.hpp"

#include <utility>

namespace wayfield::detail {

Repair::Repair(Model& model, CellLabels& labels)
    : model_(model),
      labels_(labels),
      shape_(model.shape()),
      inland_(shape_.around(shape_.whole(), -reach_of(model.rules()))),
      offsets_(id_offsets<kMoves.size()>(shape_)),
      rim_(shape_) {}

void Repair::clear() {
  due_ = false;
  areas_.clear();
  forgotten_.clear();
  rim_.clear();
  woken_.clear();
  cells_in_areas_ = followed_ = surrounded_ = 0;
}

bool Repair::add(std::span<const Rect> edits, const Task& task, StartCost start_cost) {
  const GridData& grid = model_.grid();
  const auto add_area = [&](Rect area) {
    areas_.push_back(area);
    cells_in_areas_ += Shape{area.width, area.height}.cells();
  };
  for (const Rect edit : edits) {
    if (cells_in_areas_ > shape_.cells()) return false;
    if (model_.spans_floors()) {
      grid.for_each_slice(grid.block_around(edit, model_.step_reach(), model_.floors_of_steps()),
                          add_area);
    } else {
      add_area(grid.around(edit, model_.step_reach()));
    }
  }
  start_cost_ = std::move(start_cost);
  graph_ = StepGraph(model_, task.backward, task.obstacles, task.own_rule);
  if (model_.walks()) steps_back_ = FarSteps(model_, !task.backward, task.obstacles);
  return due_ = true;
}

void Repair::for_each_neighbour(Cell cell, const auto& visit) {
  const GridData& grid = model_.grid();
  const MoveTable& moves = model_.moves();
  const CellId id = shape_.id(cell);
  const auto offer = [&](Edge edge) {
    if (shape_.contains(edge.to) && labels_.reached(shape_.id(edge.to))) {
      visit(edge, shape_.id(edge.to));
    }
  };
  const auto offer_move = [&](Move move) {
    offer({grid.wrapped(cell + moves.offset(move)), move});
  };
  if (inland_.contains(cell)) {
    labels_.surround(id);
    const std::uint8_t* directions = labels_.directions();
    for_each_move(moves.moves, [&](Move move) {
      const CellId next = id + offsets_[move];
      if (directions[next] != kNoDirection) visit(Edge{moved(cell, move), move}, next);
    });
  } else {
    for_each_move(moves.moves, offer_move);
  }
  if (!graph_.far().may_leave(cell)) return;
  for (Move move = kFirstLeapMove; move < moves.end(); ++move) offer_move(move);
  for (Move i = 0; model_.spans_floors() && i < kVerticalMoves.size(); ++i) {
    offer_move(kFirstVertical + i);
  }
  if (model_.walks()) {
    // A walker could have too many high steps to try. Both ends of one that is gone are examined.
    const auto offer_high = [&](Edge edge) {
      if (is_high(edge.move)) offer(edge);
    };
    graph_.far().for_each(cell, offer_high);
    steps_back_.for_each(cell, offer_high);
  }
  for (auto end = grid.link_ends.lower_bound({id, 0});
       end != grid.link_ends.end() && end->first == id; ++end) {
    const Link& link = grid.links[end->second];
    offer({link.from == cell ? link.to : link.from, kLinkMove, end->second});
  }
}

bool Repair::advance(Budget& budget) {
  while (budget > 0) {
    if (!areas_.empty()) {
      Rect& area = areas_.back();
      budget -= examine_row({area.x, area.y + --area.height, area.width, 1});
      cells_in_areas_ -= std::size_t(area.width);
      if (area.empty()) areas_.pop_back();
    } else if (followed_ < forgotten_.size()) {
      --budget;
      const Cell cell = forgotten_[followed_++];
      for_each_neighbour(cell, [&](Edge edge, CellId id) {
        if (labels_.did_come_by(id, edge)) forget(edge.to, id);
      });
      label_start(cell);
    } else if (surrounded_ < forgotten_.size()) {
      --budget;
      for_each_neighbour(forgotten_[surrounded_++], [&](Edge edge, CellId) { rim_.add(edge.to); });
    } else {
      for (const Cell cell : rim_.cells()) {
        if (labels_.reached(shape_.id(cell))) woken_.push_back(cell);
      }
      return true;
    }
  }
  return false;
}

Budget Repair::examine_row(Rect row) {
  constexpr int kLooksForEachVisit = 16;
  Budget work = row.width / kLooksForEachVisit;
  for_each_cell(row, [&](Cell cell) {
    // A far step may have changed though only one of its ends is near the edit.
    if (graph_.far().may_leave(cell)) {
      for_each_neighbour(cell, [&](Edge edge, CellId) { examine(edge.to); });
    }
    label_start(cell);
    if (!labels_.reached(shape_.id(cell))) return;
    examine(cell);
    ++work;
  });
  return work;
}

void Repair::examine(Cell cell) {
  if (step_holds(cell)) {
    rim_.add(cell);
  } else {
    forget(cell, shape_.id(cell));
  }
}

bool Repair::step_holds(Cell cell) const {
  const CellId id = shape_.id(cell);
  const std::uint8_t direction = labels_.directions()[id];
  if (direction == 0) return graph_.far().stands(cell);
  // A link may have been moved, and then its number no longer tells where the way came from.
  if (direction == kByLink) return false;
  const Cell from = labels_.before(model_, cell);
  bool holds = false;
  graph_.for_each_edge(from, [&](Edge edge) {
    if (direction_back(edge.move) != direction || edge.to != cell) return;
    const double cost = labels_.costs()[shape_.id(from)] + graph_.price(from, edge);
    holds = cost < past_ties(labels_.costs()[id]);
  });
  return holds;
}

void Repair::label_start(Cell cell) {
  const double cost = start_cost_(cell);
  if (cost == kInfinity) return;
  const CellId id = shape_.id(cell);
  labels_.make_valid(id);
  if (labels_.costs()[id] <= cost) return;
  labels_.costs()[id] = cost;
  labels_.directions()[id] = 0;
  rim_.add(cell);
}

void Repair::forget(Cell cell, CellId id) {
  labels_.costs()[id] = kInfinity;
  labels_.directions()[id] = kNoDirection;
  forgotten_.push_back(cell);
}

}  // namespace wayfield::detail
