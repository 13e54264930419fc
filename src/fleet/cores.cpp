#include "fleet/cores.hpp"

#include <algorithm>

namespace wayfield::detail::fleet {

void Cores::add(Core core) {
  for (const Delay delay : core) cores_of_[delay.agent].push_back(std::uint32_t(cores_.size()));
  joined_ = {core.front().agent};
  cores_.push_back(std::move(core));

  unmet_.clear();
  sum_ = 0;
  std::vector<bool> seen(delays_.size());
  seen[joined_[0]] = true;
  for (std::size_t next = 0; next < joined_.size(); ++next) {
    const Agent agent = joined_[next];
    sum_ += delays_[agent];
    for (const std::uint32_t number : cores_of_[agent]) {
      if (cores_[number].front().agent == agent) unmet_.push_back(number);
      for (const Delay delay : cores_[number]) {
        if (!seen[delay.agent]) joined_.push_back(delay.agent);
        seen[delay.agent] = true;
      }
    }
  }
  // The bound in `meet` is higher if short cores take their shares first.
  std::ranges::sort(unmet_, {},
                    [&](std::uint32_t number) { return std::pair(cores_[number].size(), number); });
}

void Cores::settle(Budget& budget, std::uint64_t effort) {
  stop_ = budget.effort() + effort;
  while (true) {
    for (const Agent agent : joined_) trial_[agent] = {0, sum_};
    if (meet(0, sum_, budget)) break;
    if (budget.effort() > stop_ || budget.ended()) return;
    ++sum_;
    ++bound_;
  }
  for (const Agent agent : joined_) delays_[agent] = trial_[agent].least;
  joined_.clear();
}

bool Cores::meet(std::size_t first, int spare, Budget& budget) {
  const std::size_t last = unmet_.size();
  if (!budget.spend(10 + 2 * (last - first)) || budget.effort() > stop_) return false;
  const auto is_open = [&](Delay delay) {
    const Range range = trial_[delay.agent];
    return delay.ticks <= range.most && delay.ticks - range.least <= spare;
  };

  // Each core claims ticks from all of its agents that no other core has claimed. Whichever agent
  // meets it pays for those, so the claims add up to a lower bound.
  for (const Agent agent : joined_) shares_[agent] = trial_[agent].least;
  int claimed = 0;
  const Core* tightest = nullptr;
  std::pair<int, int> fewest(0, 0);
  for (std::size_t at = first; at < last && claimed <= spare; ++at) {
    const Core& core = cores_[unmet_[at]];
    const auto is_met = [&](Delay delay) { return delay.ticks <= trial_[delay.agent].least; };
    if (std::ranges::any_of(core, is_met)) continue;
    unmet_.push_back(std::uint32_t{unmet_[at]});
    int claim = spare + 1;
    std::pair<int, int> ways(0, -spare);
    for (const Delay delay : core) {
      if (!is_open(delay)) continue;
      claim = std::min(claim, std::max(0, delay.ticks - shares_[delay.agent]));
      ways = {ways.first + 1, std::max(ways.second, trial_[delay.agent].least - delay.ticks)};
    }
    for (const Delay delay : core) shares_[delay.agent] += is_open(delay) ? claim : 0;
    claimed += claim;
    if (tightest == nullptr || ways < fewest) {
      tightest = &core;
      fewest = ways;
    }
  }

  bool met = tightest == nullptr;
  if (!met && claimed <= spare) {
    // The delays that stood before come first, so that few tracks have to change.
    Core ways = *tightest;
    std::erase_if(ways, std::not_fn(is_open));
    std::ranges::sort(
        ways, {}, [&](Delay way) { return std::pair(way.ticks - delays_[way.agent], way.agent); });
    std::vector<Range> before;
    for (std::size_t way = 0; way < ways.size() && !met; ++way) {
      const auto [agent, ticks] = ways[way];
      const Range range = before.emplace_back(trial_[agent]);
      trial_[agent].least = ticks;
      met = meet(last, spare - (ticks - range.least), budget);
      if (!met) trial_[agent] = {range.least, ticks - 1};
    }
    for (std::size_t way = 0; way < ways.size() && !met; ++way)
      trial_[ways[way].agent] = before[way];
  }
  unmet_.resize(last);
  return met;
}

}  // namespace wayfield::detail::fleet
