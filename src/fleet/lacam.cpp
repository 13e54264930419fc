#include "fleet/lacam.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace wayfield::detail::fleet {
namespace {

constexpr std::uint64_t kPatienceWithAdvice = 10;
/// Beside its two lists. A `sizeof` would make the plan depend on the platform.
constexpr std::size_t kBytesPerNode = 224;

}  // namespace

Lacam::Lacam(const Problem& problem, std::uint64_t seed, std::size_t memory)
    : problem_(problem),
      by_distance_(problem.agents()),
      random_(seed),
      pibt_(problem.graph, random_.next()),
      most_nodes_(memory / (8 * problem.agents() + kBytesPerNode)) {
  distances_.reserve(problem.agents());
  for (const Distances& distances : problem.distances) distances_.push_back(&distances);
  std::iota(by_distance_.begin(), by_distance_.end(), 0);
  std::ranges::sort(by_distance_, std::less{}, [&](Agent agent) {
    return std::pair(-problem.distances[agent][problem.starts[agent]], agent);
  });
  start();
}

void Lacam::branch_from(const Lacam& trunk) {
  root_ = &trunk.open_.back();
  outcome_ = Outcome::not_yet;
  start();
}

Lacam::Outcome Lacam::run(Budget& budget, std::uint64_t effort) {
  const std::uint64_t before = budget.effort();
  while (outcome_ == Outcome::not_yet && !budget.ended() && budget.effort() - before < effort) {
    if (stalled_ > patience_ || known_.size() > most_nodes_) {
      if (stalled_ > patience_) patience_ *= 2;
      restarted_ = true;
      start();
    }
    expand(budget);
    budget.spend(pibt_.take_effort() + problem_.agents() + 10);
  }
  return outcome_;
}

Tracks Lacam::tracks() const {
  std::vector<const Node*> nodes;
  for (const Node* node = &open_.back(); node != nullptr; node = node->parent) {
    nodes.push_back(node);
  }
  std::ranges::reverse(nodes);
  Tracks tracks(problem_.agents());
  for (Agent agent = 0; agent < tracks.size(); ++agent) {
    std::size_t arrival = nodes.size() - 1;
    while (arrival > 0 && nodes[arrival - 1]->at[agent] == problem_.goals[agent]) --arrival;
    tracks[agent].resize(arrival + 1);
    for (std::size_t tick = 0; tick <= arrival; ++tick)
      tracks[agent][tick] = nodes[tick]->at[agent];
  }
  return tracks;
}

void Lacam::start() {
  known_.clear();
  open_.clear();
  exhausted_.clear();
  salt_ = random_.next();
  nearest_ = std::numeric_limits<Tick>::max();
  next_ = root_ != nullptr ? root_->at : problem_.starts;
  visit(root_ != nullptr ? root_->parent : nullptr);
}

void Lacam::expand(Budget& budget) {
  ++stalled_;
  Node& node = open_.back();
  // Advice can hold agents in a stand-off, which plain PIBT then breaks.
  const bool advised = guide_ && node.dictated == 0 && stalled_ < kPatienceWithAdvice;
  const auto advice =
      advised ? guide_->advise(node.at, node.order, budget) : std::span<const Vertex>();
  if (budget.ended()) return;
  const bool hopeful = dictate(node);
  if (node.exhausted) exhausted_.splice(exhausted_.end(), open_, std::prev(open_.end()));
  if (hopeful && pibt_.step({node.at, distances_, node.order, advice}, next_)) visit(&node);
  if (open_.empty()) outcome_ = Outcome::impossible;
}

/// Puts the node's next choice of steps in `next_`. Returns false if one of them is a step from
/// which there is no way to the goal.
bool Lacam::dictate(Node& node) {
  std::ranges::fill(next_, kNoVertex);
  bool hopeful = true;
  bool last = true;
  std::uint64_t digits = node.choice++;
  for (const Agent agent : std::span(node.order).first(node.dictated)) {
    const Vertex from = node.at[agent];
    const std::span<const Vertex> steps = problem_.graph.successors(from);
    const std::size_t ways = steps.size() + 1;
    const std::size_t digit = digits % ways;
    digits /= ways;
    last = last && digit == steps.size();
    const std::size_t way = (digit + Random(salt_ + from).below(ways)) % ways;
    next_[agent] = way < steps.size() ? steps[way] : from;
    hopeful = hopeful && problem_.distances[agent][next_[agent]] != Distances::kFar;
  }
  if (last) {
    node.choice = 0;
    node.exhausted = node.dictated++ == problem_.agents();
  }
  return hopeful;
}

/// Makes `next_` the configuration from which the search goes on, unless it is exhausted.
void Lacam::visit(const Node* parent) {
  std::uint64_t hash = 0;
  for (const Vertex vertex : next_) hash = (hash ^ hash >> 32 ^ vertex) * 0x9e3779b97f4a7c15 + 1;
  for (auto [same, end] = known_.equal_range(hash); same != end; ++same) {
    if (same->second->at != next_) continue;
    if (!same->second->exhausted) open_.splice(open_.end(), open_, same->second);
    return;
  }

  Node& node = open_.emplace_back();
  known_.emplace(hash, std::prev(open_.end()));
  node.at = next_;
  node.parent = parent;
  node.order.reserve(next_.size());
  Tick remaining = 0;
  for (const Agent agent : parent != nullptr ? parent->order : by_distance_) {
    if (next_[agent] == problem_.goals[agent]) continue;
    node.order.push_back(agent);
    remaining += problem_.distances[agent][next_[agent]];
  }
  for (const Agent agent : by_distance_) {
    if (next_[agent] == problem_.goals[agent]) node.order.push_back(agent);
  }
  if (remaining < nearest_) stalled_ = 0;
  nearest_ = std::min(nearest_, remaining);
  if (remaining == 0) outcome_ = Outcome::found;
}

}  // namespace wayfield::detail::fleet
