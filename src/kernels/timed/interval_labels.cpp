#include "kernels/timed/interval_labels.hpp"

#include <bit>
#include <utility>

namespace wayfield::detail {

void IntervalLabels::begin(const Timetable& table, double wait_cost, const TurnStates& turns,
                           double margin) {
  labels_.clear();
  slots_.assign(1024, IntervalLabel::kNone);
  states_ = 0;
  horizon_ = table.horizon();
  period_ = table.period().value_or(1);
  wait_cost_ = wait_cost;
  turns_ = turns;
  margin_ = margin;
}

IntervalLabels::Number& IntervalLabels::slot_for(const IntervalLabel& label) {
  constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15;
  const Tick until = folded(label.safe_until);
  const bool by_turn = margin_ == kInfinity;
  const std::uint64_t state =
      std::uint64_t{label.leg} << 32 | (by_turn ? turns_.number(label.turn) : 0);
  const std::uint64_t hash = (std::bit_cast<std::uint64_t>(label.cell) +
                              (state * kMixer + std::uint64_t(until)) * kMixer) *
                             kMixer;
  for (auto at = std::size_t(hash >> (64 - std::countr_zero(slots_.size())));; ++at) {
    Number& slot = slots_[at & (slots_.size() - 1)];
    if (slot == IntervalLabel::kNone) return slot;
    const IntervalLabel& first = labels_[slot];
    if (first.cell == label.cell && first.leg == label.leg &&
        (!by_turn || first.turn == label.turn) && folded(first.safe_until) == until) {
      return slot;
    }
  }
}

void IntervalLabels::grow() {
  const auto old = std::exchange(slots_, std::vector(4 * slots_.size(), IntervalLabel::kNone));
  for (const Number first : old) {
    if (first != IntervalLabel::kNone) slot_for(labels_[first]) = first;
  }
}

bool IntervalLabels::covers(const IntervalLabel& one, const IntervalLabel& other) const {
  Tick then = other.tick;
  if (then >= horizon_) {
    const Tick soonest = std::max(one.tick, horizon_);
    then = period_ == 1 ? soonest : soonest + ((then - soonest) % period_ + period_) % period_;
  }
  if (then < one.tick || then > one.safe_until) return false;
  // Of equals, the sooner is the better.
  const int worst = then > other.tick ? -1 : 0;
  if (one.turn != other.turn && turns_.faces_goal(other.turn)) return false;
  const double turn = one.turn == other.turn ? 0 : margin_;
  if (one.at(then, wait_cost_).plus({turn, turn}).against(other.outlay) > worst) return false;
  if (other.paces_until == kForever) {
    return one.paces_until == kForever && one.pace.against(other.pace) <= 0;
  }
  // Paces come before waits and cost less, so what is no dearer at both ends is none between.
  const Tick paced = 2 * other.paces_by(other.paces_until);
  return paced == 0 ||
         one.at(then + paced, wait_cost_).against(other.at(other.tick + paced, wait_cost_)) <=
             worst;
}

IntervalLabels::Number IntervalLabels::add(const IntervalLabel& label) {
  if (2 * states_ >= slots_.size()) grow();
  Number& slot = slot_for(label);
  for (Number other = slot; other != IntervalLabel::kNone; other = labels_[other].next) {
    if (covers(labels_[other], label)) return IntervalLabel::kNone;
  }
  if (slot == IntervalLabel::kNone) ++states_;
  IntervalLabel& added = labels_.emplace_back(label);
  added.next = std::exchange(slot, Number(labels_.size() - 1));
  for (Number* link = &added.next; *link != IntervalLabel::kNone;) {
    IntervalLabel& other = labels_[*link];
    other.beaten = covers(added, other);
    if (other.beaten) {
      *link = other.next;
    } else {
      link = &other.next;
    }
  }
  return slot;
}

void IntervalLabels::trace(Number last, Tick start_time, Way& way) const {
  Tick then = labels_[last].tick;
  way.path.resize(std::size_t(then - start_time + 1));
  const auto at = [&](Tick tick) { return way.path.begin() + std::ptrdiff_t(tick - start_time); };
  for (Number number = last; number != IntervalLabel::kNone; number = labels_[number].parent) {
    const IntervalLabel& label = labels_[number];
    const Tick paced_until = label.tick + 2 * label.paces_by(then);
    const Tick arrival = label.paces_here ? label.tick : paced_until;
    std::fill(at(arrival), at(then + 1), label.cell);
    for (Tick out = arrival + 1; out < paced_until; out += 2) *at(out) = label.edge.to;
    then = label.paces_here ? arrival : arrival - 1;
    if (label.edge.move == kLinkMove) {
      way.links.push_back({std::size_t(then - start_time), label.edge.link});
    }
  }
  std::ranges::reverse(way.links);
}

}  // namespace wayfield::detail
