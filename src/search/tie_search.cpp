#include "search/tie_search.hpp"

#include <algorithm>

#include "search/forks.hpp"

namespace wayfield::detail {
namespace {

Rules with_true_lengths(const Rules& rules) {
  Rules moves{.moves = rules.moves, .leaps = rules.leaps};
  for (Leap& leap : moves.leaps) leap.length.reset();
  return moves;
}

}  // namespace

TieSearch::TieSearch(Model& model, CellLabels& labels)
    : BestFirst(model, labels),
      true_rules_(with_true_lengths(model.rules())),
      true_moves_(model.grid(), true_rules_),
      starts_(shape_),
      seen_(shape_),
      wanted_(shape_),
      lengths_(model) {}

void TieSearch::begin(const Task& task) {
  task_ = task;
  graph_ = StepGraph(model_, runs_backward(), task.obstacles, task.own_rule);
  states_ = search_->states();
  lengths_.begin(states_ == nullptr ? TurnStates() : states_->turns());
  ways_done_ = 0;
  ways_wanted_ = for_field() ? 0 : std::size_t(search_->arrivals());
  ways_.resize(std::max(ways_.size(), ways_wanted_));
  if (for_field()) {
    heuristic_ = {};
    if (!model_.spans_floors()) with_isa(model_.isa(), [&] { mark_tight_moves(); });
    narrowed_ = narrow_to_forks();
    open_at(task.starts);
    for (std::size_t i = 0; i < task.starts.size(); ++i) {
      // A start that another undercuts is a cell like the rest.
      if (task.start_cost(i) >= past_ties(cost_at(task.starts[i], {}))) continue;
      labels_.directions()[shape_.id(task.starts[i])] = 0;
      offer({}, {task.starts[i], kNoMove});
    }
    return;
  }
  starts_.clear();
  for (const Cell start : task.starts) starts_.add(start);
  const double per_length = model_.profile().has(kLinks) ? 0 : 1;  // A link has no length.
  heuristic_ = Heuristic(model_.grid(), starts_, metric_of(model_.grid(), true_rules_, per_length));
  if (model_.flies()) heuristic_.fly({model_.voxel_moves(), per_length, 0}, starts_, false);
  if (model_.walks()) heuristic_.look_from_above(starts_);
  if (ways_wanted_ != 0) begin_way();
}

Progress TieSearch::advance(Budget& budget) {
  if (for_field()) return run(budget);
  while (ways_done_ < ways_wanted_) {
    if (run(budget) == Progress::running) return Progress::running;
    if (frontier_.bound() == kInfinity) {  // Only a step rule that changes its mind can do this.
      if (task_.own_rule != nullptr) task_.own_rule->broken = true;
      break;
    }
    const double cost = ways_[ways_done_].arrival.cost;
    Way& way = ways_[ways_done_];
    way.clear();
    way.arrival = {cost, lengths_.trace_back(arrival_, way), arrival_.state, frontier_.bound()};
    if (++ways_done_ < ways_wanted_) begin_way();
  }
  return Progress::ended;
}

void TieSearch::open_at(std::span<const Cell> roots) {
  const CellSize size = model_.grid().least_cell_size;
  seen_.clear();
  open(roots, {(for_field() ? 1 : 8) / std::min(size.x, size.y)}, kInfinity);
}

void TieSearch::begin_way() {
  open_at(task_.goals->cells());
  ways_[ways_done_].clear();
  search_->trace(int(ways_done_), ways_[ways_done_]);
  const Arrival& found = ways_[ways_done_].arrival;
  for (const Cell goal : task_.goals->cells()) {
    if (!labels_.reached(shape_.id(goal))) continue;
    const TurnStates& turns = lengths_.turns();
    turns.for_each([&](TurnState state) {
      const bool wanted = task_.every_heading && states_ != nullptr ? state == found.state
                                                                    : turns.ending(state) == 0;
      if (wanted && cost_at(goal, state) < past_ties(found.cost)) offer({}, {goal, kNoMove}, state);
    });
  }
}

double TieSearch::cost_at(Cell cell, TurnState state) const {
  return states_ == nullptr ? labels_.costs()[shape_.id(cell)] : states_->cost(cell, state);
}

void TieSearch::tell(SearchEvent::Kind kind, const Node& node) const {
  if (kind == SearchEvent::Kind::expanded)
    (*task_.watcher)({kind, node.cell, cost_at(node.cell, node.state)});
}

bool TieSearch::arrive(const Node& node) {
  if (for_field() || !starts_.contains(node.cell)) return false;
  double length = node.cost;
  const bool entered = states_ != nullptr && !task_.entries.empty();
  if (entered) {
    const auto entry = std::ranges::find(task_.entries, node.state, &Arrival::state);
    if (entry == task_.entries.end() || entry->cost >= past_ties(cost_at(node.cell, node.state)))
      return false;
    length += entry->length;
  } else {
    bool is_first = false;
    lengths_.turns().for_each_first([&](TurnState state) { is_first |= state == node.state; });
    if (!is_first) return false;
  }
  if (length < frontier_.bound()) arrival_ = node;
  frontier_.lower_bound_to(length);
  // A loop may lead back to an entry that is shorter by more than the loop's length.
  return !entered;
}

bool TieSearch::is_tight(Cell from, Edge edge, double price) const {
  // The step that gave a label is tight, however its kernel rounded the price.
  return labels_.did_come_by(shape_.id(edge.to), edge) ||
         cost_at(from, {}) + price < past_ties(cost_at(edge.to, {}));
}

void TieSearch::for_each_tight_edge_back(const StepGraph& graph, Cell cell,
                                         const auto& visit) const {
  graph.for_each_edge(cell, [&](Edge back) {
    if (labels_.reached(shape_.id(back.to)) &&
        is_tight(back.to, {cell, reversed(back.move), back.link}, graph.price(cell, back))) {
      visit(back);
    }
  });
}

bool TieSearch::narrow_to_forks() {
  wanted_.clear();
  if (!list_forks(model_, task_, labels_, wanted_)) return false;
  graph_.far().for_each_gate(shape_.whole(), [&](Cell gate) {
    if (labels_.reached(shape_.id(gate))) wanted_.add(gate);
  });
  const StepGraph against(model_, !task_.backward, task_.obstacles);
  const std::size_t forks = wanted_.cells().size();
  for (std::size_t i = 0; i < wanted_.cells().size(); ++i) {
    const Cell cell = wanted_.cells()[i];
    if (i < forks) {
      for_each_tight_edge_back(against, cell, [&](Edge back) { wanted_.add(back.to); });
    } else if (labels_.direction(shape_.id(cell)) != 0) {
      wanted_.add(labels_.before(model_, cell));
    }
  }
  return true;
}

void TieSearch::expand(const Node& node) {
  if (!for_field()) return expand_back(node);
  const CellId id = shape_.id(node.cell);
  const MoveSet long_moves = tight_long_moves_.empty() ? 0 : tight_long_moves_[id];
  for_each_move(tight_moves_.empty() ? 0 : tight_moves_[id] | long_moves << kFirstLong,
                [&](Move move) { offer(node, {moved(node.cell, move), move}); });
  if (graph_.far().may_leave(node.cell)) expand_far(node);
}

void TieSearch::expand_far(Node node) {
  graph_.far().for_each(node.cell, [&](Edge edge) {
    if ((narrowed_ ? wanted_.contains(edge.to) : labels_.reached(shape_.id(edge.to))) &&
        is_tight(node.cell, edge, graph_.price(node.cell, edge))) {
      offer(node, edge);
    }
  });
}

void TieSearch::expand_back(Node node) {
  if (states_ == nullptr)
    return for_each_tight_edge_back(graph_, node.cell, [&](Edge back) { offer(node, back); });
  graph_.for_each_edge(node.cell, [&](Edge back) {
    if (labels_.reached(shape_.id(back.to))) offer_earlier(node, back);
  });
}

void TieSearch::offer_earlier(const Node& node, Edge back) {
  const bool by_link = back.move == kLinkMove;
  if (by_link ? node.state.run != 0 : graph_.heading(node.cell, back) != node.state.heading) return;
  const double price = graph_.price(node.cell, back);
  const double too_dear = past_ties(cost_at(node.cell, node.state));
  const TurnStates& turns = states_->turns();
  turns.for_each([&](TurnState earlier) {
    const auto [state, turn] =
        by_link ? TurnStates::Next{node.state, turns.may_stop(earlier) ? 0 : kInfinity}
                : turns.after(earlier, node.state.heading);
    if (state == node.state && cost_at(back.to, earlier) + (price + turn) < too_dear) {
      offer(node, back, earlier);
    }
  });
}

void TieSearch::mark_tight_moves() {
  if (tight_moves_.empty()) tight_moves_ = Buffer<std::uint16_t>(shape_.cells());
  if (tight_long_moves_.empty() && model_.profile().has(kLongSteps)) {
    tight_long_moves_ = Buffer<std::uint16_t>(shape_.cells());
  }
  const auto offsets = id_offsets<kMoves.size()>(shape_);
  labels_.for_each_reached([&](Cell from) {
    const CellId id = shape_.id(from);
    const double* costs = labels_.costs();
    const double least = costs[id] * (1 - 1e-9);
    MoveSet dearer = 0;  // Only these need pricing.
    for_each_move(graph_.moves_from(from), [&](Move move) {
      const CellId to = id + offsets[move];
      dearer |= MoveSet(labels_.reached(to) && costs[to] >= least) << move;
    });
    MoveSet tight = 0;
    for_each_move(dearer, [&](Move move) {
      const Edge edge{moved(from, move), move};
      tight |= MoveSet{is_tight(from, edge, graph_.price(from, edge))} << move;
    });
    tight_moves_[id] = std::uint16_t(tight);
    if (!tight_long_moves_.empty()) tight_long_moves_[id] = std::uint16_t(tight >> kFirstLong);
  });
}

double TieSearch::true_length(Cell from, Edge edge) const {
  if (is_vertical(edge.move) && model_.walks()) edge.move = Stair::of(edge.move, edge.link).across;
  if (edge.move < kFirstLeapMove) return true_moves_.lengths_from(from.y)[edge.move];
  return runs_backward() ? true_moves_.length(edge.to, reversed(edge.move))
                         : true_moves_.length(from, edge.move);
}

void TieSearch::offer(const Node& from, Edge edge, TurnState state) {
  // A way must be shorter by more than rounding, or equal ways would replace each other.
  constexpr double kClearlyShorter = 1 + 0x1p-40;
  const bool root = edge.move == kNoMove;
  const Node next{root ? 0 : from.cost + true_length(from.cell, edge), edge.to, state};
  if (seen_.add(next.cell)) lengths_.clear(next.cell);
  if (next.cost * kClearlyShorter >= lengths_.cost(next.cell, state)) return;
  lengths_.set(next, edge, from.state);
  if (for_field() && !root) labels_.came_by(shape_.id(next.cell), edge);
  frontier_.push(next, for_field() ? next.cost : next.cost + estimate(next.cell));
}

}  // namespace wayfield::detail
