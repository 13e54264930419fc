#include "kernels/timed/interval_search.hpp"

#include <cmath>

namespace wayfield::detail {

void IntervalSearch::begin(const TimedTask& task, const TimeBound* bound) {
  task_ = task;
  bound_ = bound;
  by_time_ = false;
  open();
}

void IntervalSearch::begin_by_time(TimedTask task) {
  task.wait_cost = task.least_step = 1;
  task.whole.max_cost = kInfinity;
  task.whole.watcher = nullptr;
  task_ = task;
  bound_ = nullptr;
  by_time_ = true;
  open();
}

void IntervalSearch::open() {
  const Task& whole = task_.whole;
  const Timetable& table = task_.traffic->table();
  graph_ = StepGraph(model_, false, whole.obstacles, whole.own_rule);
  has_turns_ = model_.profile().has(kTurns) || whole.start_heading || whole.goal_heading;
  turns_ = has_turns_ ? TurnStates(model_, false, whole.start_heading, whole.goal_heading)
                      : TurnStates();
  // A pace turns the agent round, so under rules about turns it is searched step by step.
  may_pace_ = !has_turns_ && clearly_less(task_.least_step, task_.wait_cost);
  lengths_are_costs_ = by_time_ || (!model_.profile().has(kTies) && whole.own_rule == nullptr);
  horizon_ = table.horizon();
  period_ = table.period().value_or(1);
  arrival_ = IntervalLabel::kNone;
  overran_ = false;
  const double margin = has_turns_ ? turns_.margin() : 0;
  labels_.begin(table, task_.wait_cost, turns_, by_time_ && margin < kInfinity ? 0 : margin);
  frontier_.begin({}, 0, std::nextafter(whole.max_cost, kInfinity));
  for (const Cell start : whole.starts) {
    turns_.for_each_first([&](TurnState turn) {
      offer({.tick = task_.start_time,
             .safe_until = task_.traffic->free_from(start, task_.start_time).last,
             .cell = start,
             .leg = task_.leg_at(start, 0),
             .turn = turn});
    });
  }
}

Progress IntervalSearch::advance(Budget& budget) {
  return best_first(
      frontier_, budget,
      [&](const Node& node) { return labels_[node.label].beaten || is_hopeless(node); },
      [&](const Node& node) { expand(node); });
}

bool IntervalSearch::may_end(const IntervalLabel& label) const {
  return label.leg == task_.via.size() && turns_.ending(label.turn) == 0 &&
         task_.traffic->ends_from(label.cell, label.tick) == label.tick;
}

IntervalSearch::Node IntervalSearch::node_for(const IntervalLabel& label, Tick tick) const {
  const auto total_at = [&](Tick then) {
    Outlay rest = bound_ == nullptr ? Outlay{} : bound_->at(label.leg, label.cell, then);
    if (!lengths_are_costs_) rest.length = 0;
    return label.at(then, task_.wait_cost).plus(rest);
  };
  Outlay total = total_at(tick);
  // One tick later, a pace may have taken the place of a wait and cost less.
  if (label.paces_until > tick && (tick - label.tick) % 2 == 1) {
    if (const Outlay paced = total_at(tick + 1); paced.against(total) < 0) total = paced;
  }
  return {total.cost, total.length, tick, IntervalLabel::kNone};
}

bool IntervalSearch::is_hopeless(const Node& node) const {
  if (node.cost >= frontier_.bound()) return true;
  if (arrival_ == IntervalLabel::kNone) return false;
  const int order = Outlay{node.cost, node.length}.against({best_.cost, best_.length});
  // Where waits are free, routes of one cost and length may still differ in their ticks.
  return order > 0 || (order == 0 && (task_.wait_cost > 0 || node.tick >= best_.tick));
}

void IntervalSearch::push(const Node& node) {
  // Lengths that differ only by rounding share a rank, so that the search follows one of them.
  const bool soonest_first = by_time_ || (task_.wait_cost == 0 && lengths_are_costs_);
  frontier_.push_ranked(node, node.cost,
                        soonest_first ? double(node.tick) : double(FineBuckets{}(node.length)));
}

void IntervalSearch::offer(const IntervalLabel& label) {
  if (label.tick > kLastCountedTick) {
    overran_ = true;
    return;
  }
  Node node = node_for(label, label.tick);
  if (is_hopeless(node)) return;
  node.label = labels_.add(label);
  if (node.label == IntervalLabel::kNone) return;
  tell(SearchEvent::Kind::reached, label, node);
  push(node);
}

void IntervalSearch::tell(SearchEvent::Kind kind, const IntervalLabel& label,
                          const Node& node) const {
  if (task_.whole.watcher == nullptr) return;
  (*task_.whole.watcher)({kind, label.cell, label.outlay.cost, node.cost - label.outlay.cost});
}

void IntervalSearch::expand(const Node& node) {
  const IntervalLabel label = labels_[node.label];  // New labels may move it.
  if (node.tick == label.tick) {
    tell(SearchEvent::Kind::expanded, label, node);
    const Places* goals = task_.whole.goals;
    if (goals != nullptr && goals->contains(label.cell) && may_end(label)) {
      arrival_ = node.label;
      best_ = node;
      return frontier_.lower_bound_to(past_rounding(node.cost));
    }
    if (may_pace_ && !label.paces_here) offer_pace(label, node.label);
    if (labels_[node.label].beaten) return;
  }
  Tick next = kForever;
  due_.clear();
  graph_.for_each_edge(label.cell,
                       [&](Edge edge) { next = std::min(next, try_edge(label, node, edge)); });
  // Past the horizon the windows repeat after a period, and the paces after two.
  if (next <= std::max(label.tick, horizon_) + 2 * period_) {
    Node later = node_for(label, next);
    later.label = node.label;
    if (!is_hopeless(later)) push(later);
  }
  // Of equal nodes the last comes out first. Were that the wait, the search would find the latest
  // arrivals first, and then beat them one by one.
  for (const auto& [edge, window] : due_) step(label, node.label, edge, window);
}

Tick IntervalSearch::try_edge(const IntervalLabel& from, const Node& node, Edge edge) {
  // A window that was open a tick ago has been taken already.
  for (Tick tick = std::max(node.tick - 1, from.tick);;) {
    const StepWindow window = task_.traffic->window(from.cell, edge.to, {tick, from.safe_until});
    if (window.leaving.first > node.tick) return window.leaving.first;
    if (window.leaving.first == node.tick) due_.emplace_back(edge, window);
    tick = later_by(window.leaving.last, 1);
  }
}

Outlay IntervalSearch::outlay_of(Cell from, Edge edge, double turn) const {
  const double cost = turn == kInfinity ? turn : graph_.price(from, edge) + turn;
  if (by_time_) return {cost == kInfinity ? cost : 1, 0};
  return {cost, lengths_are_costs_ ? cost : model_.grid().distance(from, edge.to)};
}

void IntervalSearch::step(const IntervalLabel& from, Number number, Edge edge,
                          const StepWindow& window) {
  const bool by_link = edge.move == kLinkMove;
  TurnStates::Next turned{from.turn, turns_.may_stop(from.turn) ? 0 : kInfinity};
  if (has_turns_ && !by_link) turned = turns_.after(from.turn, graph_.heading(from.cell, edge));
  const Outlay price = outlay_of(from.cell, edge, turned.cost);
  if (price.cost == kInfinity) return;

  const Tick paces_until = std::min(window.leaving.last, from.paces_until);
  const auto leave_at = [&](Tick tick) {
    // Once nothing changes any more, there is no reason to pace.
    const bool paces = paces_until - tick >= 2 && (tick + 1 < horizon_ || period_ > 1);
    IntervalLabel next{.outlay = from.at(tick, task_.wait_cost).plus(price),
                       .tick = tick + 1,
                       .safe_until = window.safe_until,
                       .pace = from.pace,
                       .paces_until = later_by(paces ? paces_until : tick, 1),
                       .cell = edge.to,
                       .leg = task_.leg_at(edge.to, from.leg),
                       .turn = turned.state,
                       .parent = number,
                       .edge = edge};
    if (!by_link) return offer(next);
    turns_.for_each_free([&](TurnState turn) {
      next.turn = turn;
      offer(next);
    });
  };
  const Tick first = window.leaving.first;
  leave_at(first);
  if ((first - from.tick) % 2 == 1 && first < paces_until) leave_at(first + 1);
}

void IntervalSearch::offer_pace(const IntervalLabel& label, Number number) {
  if (label.tick >= horizon_ && period_ == 1) return;
  // Only a pace that is cheaper than the label's, or lasts longer, is of use.
  const bool lasts = label.paces_until >= later_by(label.safe_until, -1);
  IntervalLabel paced = label;
  paced.pace = lasts ? label.pace : Outlay{2 * task_.wait_cost, 0};
  paced.paces_until = kForever;
  const auto improves = [&](double cost, Tick until) {
    return clearly_less(cost, paced.pace.cost) ||
           (!clearly_less(paced.pace.cost, cost) && until > paced.paces_until);
  };
  if (label.safe_until - label.tick < 2 || !improves(2 * task_.least_step, label.safe_until))
    return;
  graph_.for_each_edge(label.cell, [&](Edge out) {
    if (out.move == kLinkMove) return;
    const Outlay there = outlay_of(label.cell, out);
    if (!improves(there.cost + task_.least_step, label.safe_until)) return;
    const Traffic& traffic = *task_.traffic;
    const TickSpan leaving =
        traffic.window(label.cell, out.to, {label.tick, label.safe_until}).leaving;
    if (leaving.first != label.tick) return;
    const TickSpan returning =
        traffic.window(out.to, label.cell, {label.tick + 1, later_by(leaving.last, 1)}).leaving;
    if (returning.first != label.tick + 1) return;
    graph_.for_each_edge(out.to, [&](Edge back) {
      if (back.to != label.cell || back.move == kLinkMove) return;
      const Outlay pace = there.plus(outlay_of(out.to, back));
      if (!improves(pace.cost, later_by(returning.last, 1))) return;
      paced.pace = pace;
      paced.paces_until = later_by(returning.last, 1);
      paced.edge = out;
      paced.paces_here = true;
    });
  });
  paced.parent = number;
  if (paced.paces_here) offer(paced);
}

}  // namespace wayfield::detail
