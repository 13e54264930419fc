#include "fleet/prioritised.hpp"

#include <numeric>

namespace wayfield::detail::fleet {
namespace {

/// The delays that an agent tries to keep within: first a short one, since that search is quick.
constexpr int kShortDelay = 4;
constexpr int kLongDelay = 32;
/// Where there is room, a tick of a track takes a fifth of this effort.
constexpr int kEffortPerPlacedTick = 150;

}  // namespace

Prioritised::Prioritised(const Problem& problem, std::uint64_t seed, Budget& budget)
    : problem_(problem), plan_(problem, budget), random_(seed) {
  for (Agent agent = 0; agent < problem.agents(); ++agent) all_ticks_ += problem.alone(agent);
}

void Prioritised::start(const Tracks& guesses, Budget& budget) {
  plan_.clear(budget);
  failures_.assign(problem_.agents(), 0);
  most_failures_ = 0;
  sent_back_ = 0;
  spent_ = placed_ticks_ = 0;
  std::vector<Agent> order(problem_.agents());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](Agent one) { return std::pair(problem_.alone(one), one); });
  if (starts_++ != 0) random_.shuffle(std::span(order));
  queue_.clear();
  for (const Agent agent : order) {
    if (guesses.empty() || !plan_.admits(agent, guesses[agent], budget)) {
      queue_.push_back(agent);
      continue;
    }
    plan_.place(agent, guesses[agent], budget);
    placed_ticks_ += problem_.alone(agent);
  }
}

bool Prioritised::run(Budget& budget, std::uint64_t effort) {
  const std::uint64_t begun = budget.effort();
  while (!queue_.empty() && !budget.ended() && !goes_round() && budget.effort() - begun < effort) {
    if (plan(queue_.front(), budget)) {
      queue_.pop_front();
    } else {
      make_way(queue_.front(), budget);
    }
  }
  spent_ += budget.effort() - begun;
  return queue_.empty();
}

bool Prioritised::keeps_pace() const {
  return !goes_round() && sent_back_ <= 256 + problem_.agents() / 4 &&
         spent_ <= kEffortPerPlacedTick * (placed_ticks_ + all_ticks_ / 16 + 256);
}

bool Prioritised::goes_round() const { return most_failures_ > 15 + starts_ || plan_.is_full(); }

bool Prioritised::plan(Agent agent, Budget& budget) {
  const int earliest = plan_.earliest(agent);
  const int failures = failures_[agent];
  // A door that is seldom open may keep an agent waiting for a whole period, whatever others do.
  const int doublings = std::min(problem_.busy != nullptr ? failures : failures / 4, 20);
  const int beam = failures < 4 ? kNarrowBeam << failures : Distances::kFar;
  for (const int delay : {kShortDelay, kLongDelay << doublings}) {
    if (!plan_.find(agent, {earliest, earliest + delay, beam}, budget, random_, track_)) continue;
    plan_.place(agent, track_, budget);
    placed_ticks_ += problem_.alone(agent);
    return true;
  }
  return false;
}

const Track& Prioritised::lone_track(Agent agent) {
  if (!problem_.lone_tracks.empty()) return problem_.lone_tracks[agent];
  track_.assign(1, problem_.starts[agent]);
  while (track_.back() != problem_.goals[agent]) {
    track_.push_back(step_nearer(problem_, agent, track_.back(), random_));
  }
  return track_;
}

void Prioritised::make_way(Agent agent, Budget& budget) {
  const int failures = ++failures_[agent];
  most_failures_ = std::max(most_failures_, failures);
  const Track& lone = lone_track(agent);
  budget.spend(8 * lone.size());
  in_the_way_.clear();
  // Most often an agent has parked in a narrow place. Otherwise this one is run over on its way.
  if (failures % 4 != 0) {
    for (std::size_t tick = 0; tick < lone.size(); ++tick) {
      const Agent other = plan_.parked_at(lone[tick]);
      if (other == kNobody || plan_.arrival(other) > int(tick) + kLongDelay) continue;
      in_the_way_.push_back(other);
    }
    random_.shuffle(std::span(in_the_way_));
  }
  for (std::size_t tick = 0; tick + 1 < lone.size(); ++tick) {
    plan_.for_each_in_the_way(lone[tick], lone[tick + 1], int(tick),
                              [&](Agent other) { in_the_way_.push_back(other); });
  }
  int left = failures;
  for (const Agent other : in_the_way_) {
    if (plan_.tracks()[other].empty()) continue;
    plan_.lift(other, budget);
    placed_ticks_ -= problem_.alone(other);
    queue_.push_back(other);
    ++sent_back_;
    if (--left == 0) break;
  }
}

}  // namespace wayfield::detail::fleet
