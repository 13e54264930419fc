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
  starts_.clear();
  ways_done_ = 0;
  ways_.resize(for_field() ? 0 : std::size_t(search_->arrivals()));
  if (for_field()) {
    estimate_ = {};
    forget();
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
  const auto run = [&] { return best_first(*this, budget, tell); };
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
  const CellSize size = terrain_.grid().least_cell_size;
  const double buckets = length / std::min(size.x, size.y) * (for_field() ? 1 : 8);
  return buckets < 0x1p62 ? std::uint64_t(buckets) : BucketQueue<Node>::kLastKey;
}

bool TieSearch::outdated(const Node& node) const {
  return lengths_[state(node.cell, node.heading)] < node.length ||
         (node.length + estimate_(node.cell)) * kClearlyShorter >= shortest_;
}

bool TieSearch::arrive(const Node& node) {
  if (!starts_.contains(node.cell)) return false;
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

void TieSearch::expand(const Node& node) {
  labels_.surround(shape_.id(node.cell));
  if (for_field()) {
    for_each_move(masks_->at(shape_.id(node.cell)),
                  [&](Move move) { try_step(node, node.cell, move); });
    return;
  }
  for_each_move(headings_ == 1 ? moves_of(terrain_.rules()) : 1U << node.heading, [&](Move move) {
    const Cell from = moved(node.cell, opposite(move));
    if (shape_.contains(from) && ((masks_->at(shape_.id(from)) >> move) & 1) != 0) {
      try_step(node, from, move);
    }
  });
}

void TieSearch::try_step(const Node& node, Cell from, Move move) {
  const Cell to = moved(from, move);
  const Cell other = for_field() ? to : from;
  const double limit = past_ties(cost_at(to, move));
  if (labels_.costs()[shape_.id(other)] == kInfinity || labels_.costs()[shape_.id(from)] >= limit ||
      (task_.obstacles != nullptr && ((task_.obstacles->moves_left(from) >> move) & 1) == 0)) {
    return;
  }
  // The step that gave a label is tight, however its kernel rounded the price.
  const bool labelled =
      headings_ == 1 && labels_.directions()[shape_.id(to)] == direction_back(move);
  const double step = labelled ? 0 : step_costs_.searched(from, move, task_.backward);
  const double length = node.length + true_lengths_.from_row(from.y)[move];
  for_each_move(headings_ == 1 ? 1 : moves_of(terrain_.rules()), [&](Move heading) {
    const double turn = heading == move ? 0 : step_costs_.turn_cost;
    if (cost_at(from, heading) + (step + turn) >= limit) return;
    offer({length, other, heading}, for_field() ? opposite(move) : move);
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
  const double total = node.length + estimate_(node.cell);
  queue_.push(std::max(key(total), queue_.current()), node, total);
}

}  // namespace wayfield::detail
