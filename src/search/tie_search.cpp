#include "search/tie_search.hpp"

#include <algorithm>

#include "search/best_first.hpp"

namespace wayfield::detail {
namespace {

/// A way must be shorter by more than rounding, or equal ways would replace each other.
constexpr double kClearlyShorter = 1 + 0x1p-40;

}  // namespace

TieSearch::TieSearch(Terrain& terrain, CellLabels& labels)
    : terrain_(terrain),
      labels_(labels),
      shape_(terrain.shape()),
      headings_(terrain.rules().turn_cost > 0 ? std::size_t(terrain.rules().moves) : 1),
      true_lengths_(terrain.grid(), Rules{}),
      starts_(shape_),
      lengths_(std::uint64_t{shape_.cells()} * headings_),
      backs_(std::uint64_t{shape_.cells()} * headings_) {}

void TieSearch::begin(const Task& task) {
  task_ = task;
  masks_ = &terrain_.masks(task.backward);
  step_costs_ = terrain_.step_costs();
  const CellSize size = terrain_.grid().least_cell_size;
  buckets_per_length_ = (for_field() ? 1 : 8) / std::min(size.x, size.y);
  starts_.clear();
  ways_done_ = 0;
  ways_.resize(for_field() ? 0 : std::size_t(search_->arrivals()));
  if (for_field()) {
    forget();
    with_isa(terrain_.isa(), [&] { mark_tight_moves(); });
    for (const Cell start : task.starts) offer({0, start, 0}, kNoMove);
    return;
  }
  for (const Cell start : task.starts) starts_.add(start);
  estimate_ = Estimate(starts_.box(), terrain_.grid().least_cell_size, {terrain_.rules().moves});
  if (!ways_.empty()) begin_way();
}

bool TieSearch::advance(std::uint64_t& budget) {
  const auto tell = [&](const Node& node) {
    if (task_.watcher == nullptr) return;
    (*task_.watcher)({SearchEvent::Kind::expanded, node.cell, cost_at(node.cell, node.heading)});
  };
  const auto run = [&] {
    return with_isa(terrain_.isa(), [&] { return best_first(*this, budget, tell); });
  };
  if (for_field()) return run();
  while (ways_done_ < ways_.size()) {
    if (!run()) return false;
    end_way();
    if (++ways_done_ < ways_.size()) begin_way();
  }
  return true;
}

Arrival TieSearch::trace(int arrival, std::vector<Cell>& path) {
  path = ways_[std::size_t(arrival)].path;
  return ways_[std::size_t(arrival)].arrival;
}

void TieSearch::forget() {
  for (const std::size_t offered : offered_) backs_[offered] = 0;
  offered_.clear();
  queue_.clear(0);
  shortest_ = kInfinity;
}

void TieSearch::begin_way() {
  forget();
  Way& way = ways_[ways_done_];
  way.arrival = search_->trace(int(ways_done_), way.path);
  MoveSet headings = headings_ == 1 ? 1 : moves_of(terrain_.rules());
  if (task_.every_heading && headings_ > 1) headings = 1U << way.arrival.heading;
  for (const Cell goal : task_.goals->cells()) {
    if (!labels_.reached(shape_.id(goal))) continue;
    for_each_move(headings, [&](Move heading) {
      if (cost_at(goal, heading) < past_ties(way.arrival.cost)) offer({0, goal, heading}, kNoMove);
    });
  }
}

void TieSearch::end_way() {
  Way& way = ways_[ways_done_];
  way.path.assign(1, best_start_.cell);
  Move heading = best_start_.heading;
  for (Move move = 0; (move = backs_[state(way.path.back(), heading)] - 1U) != kNoMove;) {
    way.path.push_back(moved(way.path.back(), move));
    heading = move;
  }
  way.arrival.length = shortest_;
  if (headings_ == 1) return;
  way.arrival.heading = heading;
  way.arrival.departure = best_start_.heading;
}

double TieSearch::cost_at(Cell cell, Move heading) const {
  return (headings_ == 1 ? labels_.costs() : search_->heading_costs())[state(cell, heading)];
}

std::uint64_t TieSearch::key(double length) const {
  const double buckets = length * buckets_per_length_;
  return buckets < 0x1p62 ? std::uint64_t(buckets) : BucketQueue<Node>::kLastKey;
}

bool TieSearch::outdated(const Node& node) const {
  return lengths_[state(node.cell, node.heading)] < node.length ||
         (shortest_ < kInfinity &&
          (node.length + estimate_(node.cell)) * kClearlyShorter >= shortest_);
}

bool TieSearch::arrive(const Node& node) {
  if (for_field() || !starts_.contains(node.cell)) return false;
  double before = 0;
  if (headings_ > 1 && !task_.entries.empty()) {
    const auto entry = std::ranges::find(task_.entries, node.heading, &Arrival::heading);
    if (entry == task_.entries.end() || entry->cost >= past_ties(cost_at(node.cell, node.heading)))
      return false;
    before = entry->length;
  }
  if (before + node.length < shortest_) {
    shortest_ = before + node.length;
    best_start_ = node;
  }
  return true;
}

MoveSet TieSearch::legal_moves(Cell from) const {
  const MoveSet moves = masks_->at(shape_.id(from));
  return task_.obstacles == nullptr ? moves : moves & task_.obstacles->moves_left(from);
}

bool TieSearch::is_tight(Cell from, Move heading, Move move) const {
  const Cell to = moved(from, move);
  // The step that gave a label is tight, however its kernel rounded the price.
  if (headings_ == 1 && labels_.directions()[shape_.id(to)] == direction_back(move)) return true;
  const double turn = heading == move ? 0 : step_costs_.turn_cost;
  return cost_at(from, heading) + (step_costs_.searched(from, move, task_.backward) + turn) <
         past_ties(cost_at(to, move));
}

void TieSearch::expand(const Node& node) {
  const auto length_after = [&](Cell from, Move move) {
    return node.length + true_lengths_.from_row(from.y)[move];
  };
  if (for_field()) {
    for_each_move(tight_moves_[shape_.id(node.cell)], [&](Move move) {
      offer({length_after(node.cell, move), moved(node.cell, move), 0}, opposite(move));
    });
    return;
  }
  const MoveSet all = moves_of(terrain_.rules());
  for_each_move(headings_ == 1 ? all : 1U << node.heading, [&](Move move) {
    const Cell from = moved(node.cell, opposite(move));
    if (!shape_.contains(from) || !labels_.reached(shape_.id(from)) ||
        ((legal_moves(from) >> move) & 1) == 0) {
      return;
    }
    for_each_move(headings_ == 1 ? 1 : all, [&](Move heading) {
      if (is_tight(from, heading, move)) offer({length_after(from, move), from, heading}, move);
    });
  });
}

void TieSearch::mark_tight_moves() {
  if (tight_moves_.empty()) tight_moves_ = Buffer<std::uint16_t>(shape_.cells());
  const auto offsets = id_offsets(shape_);
  labels_.for_each_reached([&](Cell from) {
    const CellId id = shape_.id(from);
    const double* costs = labels_.costs();
    const double least = costs[id] * (1 - 1e-9);
    MoveSet dearer = 0;  // Only these need pricing.
    for_each_move(legal_moves(from), [&](Move move) {
      const CellId to = id + offsets[move];
      dearer |= MoveSet(labels_.reached(to) && costs[to] >= least) << move;
    });
    MoveSet tight = 0;
    for_each_move(dearer, [&](Move move) { tight |= MoveSet{is_tight(from, 0, move)} << move; });
    tight_moves_[id] = std::uint16_t(tight);
  });
}

void TieSearch::offer(const Node& node, Move back) {
  const std::size_t at = state(node.cell, node.heading);
  if (backs_[at] == 0) {
    offered_.push_back(at);
  } else if (node.length * kClearlyShorter >= lengths_[at]) {
    return;
  }
  lengths_[at] = node.length;
  backs_[at] = std::uint8_t(back + 1);
  if (for_field() && back != kNoMove) labels_.directions()[at] = std::uint8_t(back + 1);
  const double total = for_field() ? node.length : node.length + estimate_(node.cell);
  queue_.push(std::max(key(total), queue_.current()), node, total);
}

}  // namespace wayfield::detail
