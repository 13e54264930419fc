#include "fleet/joint_search.hpp"

#include <bit>

#include "fleet/busy_cells.hpp"

namespace wayfield::detail::fleet {

JointSearch::JointSearch(const Ends& ends, std::uint64_t seed)
    : ends_(ends), random_(seed), owners_(ends.graph.size(), kNobody) {
  for (Agent agent = 0; agent < ends.agents(); ++agent) {
    if (ends.goals[agent] != kNoVertex) owners_[ends.goals[agent]] = agent;
  }
}

JointSearch::Outcome JointSearch::run(std::span<const Agent> group, std::span<const int> deadlines,
                                      std::size_t limit, Budget& budget, const Avoid* avoid) {
  group_ = group;
  deadlines_ = deadlines;
  avoid_ = avoid;
  proven_.assign(ends_.agents(), kNever);
  nodes_.clear();
  slots_.assign(256, {});
  for (std::vector<std::uint32_t>& stack : open_) stack.clear();
  budget.spend(50 + (ends_.agents() + open_.size()) / 8);

  horizon_ = 0;
  int farthest = 0;
  for (const Agent agent : group) {
    const auto moves = std::uint32_t(nodes_.size());
    nodes_.push_back({moves - 1, ends_.starts[agent], moves + 1, 0, 0});
    farthest = std::max(farthest, ends_.distance(agent, ends_.starts[agent]));
    if (busy_ != nullptr) farthest = std::max(farthest, ends_.earliest[agent]);
    // Nothing keeps others from the goal that an agent chooses, so it must look out for them.
    const bool chooses = ends_.goals[agent] == kNoVertex;
    horizon_ = std::max(horizon_, chooses ? std::ranges::max(deadlines) : deadlines[agent]);
  }
  Node root = nodes_.back();
  nodes_.pop_back();
  root.rank = avoid != nullptr ? 0 : farthest;
  push(root);

  const std::uint64_t effort =
      (avoid != nullptr ? 14 : 9) + (busy_ != nullptr ? 12 : 0) + group.size();
  for (auto rank = std::size_t(root.rank); rank < open_.size(); ++rank) {
    while (!open_[rank].empty()) {
      answer_ = open_[rank].back();
      open_[rank].pop_back();
      if (nodes_[answer_].rank < 0) continue;
      if (!expand(answer_)) return Outcome::possible;
      if (!budget.spend(effort + choices_.size()) || nodes_.size() > limit) return Outcome::unknown;
    }
  }
  return Outcome::impossible;
}

bool JointSearch::expand(std::uint32_t index) {
  const Node node = nodes_[index];
  const std::size_t size = group_.size();
  const std::size_t member = node.moves % size;
  const int tick = int(node.moves / size) - 1;
  places_.resize(size + member);
  for (std::size_t place = places_.size(), at = index; place-- > 0; at = nodes_[at].parent) {
    places_[place] = nodes_[at].vertex;
  }
  if (member == 0 && (avoid_ == nullptr || tick >= horizon_) && is_home(tick)) return false;

  const Agent agent = group_[member];
  const Vertex from = places_[member];
  choices_.clear();
  const auto offer = [&](Vertex to) {
    if (busy_ != nullptr && busy_->bars(from, to, tick)) return;
    if (!is_in_time(agent, from, to, tick + 1)) return;
    // The nearest to the goal comes last, and so is taken first.
    const std::pair choice(ends_.distance(agent, to), to);
    const bool early = (random_.next() & 1) != 0;
    const auto is_nearer = [&](auto other) { return other.first < choice.first + int{early}; };
    choices_.insert(std::ranges::find_if(choices_, is_nearer), choice);
  };
  offer(from);
  for (const Vertex to : ends_.graph.successors(from)) offer(to);

  constexpr std::uint64_t kMix = 0x9e3779b97f4a7c15;
  std::uint64_t hash = stage(node.moves + 1);
  for (const Vertex place : std::span(places_).last(size - 1)) hash = (hash * kMix >> 7) + place;
  for (const auto& [distance, to] : choices_) {
    Node move{index, to, node.moves + 1, node.rank, member == 0 ? 0 : node.bound};
    if (!fits(move, member)) continue;
    if (avoid_ == nullptr) {
      move.rank = std::max(move.rank, tick + 1 + distance);
    } else {
      avoid_->draft.for_each_collision(from, to, tick,
                                       [&](Agent other) { move.rank += avoid_->prices[other]; });
    }
    // While a move hinders one that is still to come, the places do not tell the whole state.
    if (move.bound > member + 1 || is_best_yet(move, ((hash * kMix >> 7) + to) * kMix)) push(move);
  }
  return true;
}

bool JointSearch::is_home(int tick) const {
  for (std::size_t member = 0; member < group_.size(); ++member) {
    if (ends_.distance(group_[member], places_[member]) != 0) return false;
    if (busy_ != nullptr && busy_->free_from(places_[member]) > tick) return false;
  }
  return true;
}

bool JointSearch::is_in_time(Agent agent, Vertex from, Vertex to, int arrival) {
  const int distance = ends_.distance(agent, to);
  if (distance == Distances::kFar) return false;
  if (arrival + distance > deadlines_[agent] && (distance != 0 || to != from)) {
    proven_[agent] = std::min(proven_[agent], arrival + distance - 1);
    return false;
  }
  const Agent owner = owners_[to];
  if (owner == kNobody || owner == agent || arrival < deadlines_[owner]) return true;
  proven_[owner] = std::min(proven_[owner], arrival);
  return false;
}

bool JointSearch::fits(Node& move, std::size_t member) const {
  const std::size_t size = group_.size();
  const Vertex from = places_[member];
  bool clear = true;
  const auto bar = [&](Vertex one, Vertex next) {
    for (std::size_t other = 0; other < size; ++other) {
      if (places_[other] != one) continue;
      if (other < member && places_[size + other] == next) clear = false;
      if (other > member) move.bound = std::max(move.bound, std::uint32_t(other + 1));
    }
  };
  for (std::size_t other = 0; other < member; ++other) {
    if (places_[size + other] == move.vertex) return false;
  }
  if (size == 1 || move.vertex == from) return true;
  bar(move.vertex, from);
  ends_.graph.for_each_crossing(from, move.vertex, bar);
  return clear;
}

bool JointSearch::is_best_yet(const Node& move, std::uint64_t hash) {
  if (nodes_.size() * 2 > slots_.size()) {
    std::vector<Slot> old(std::bit_ceil(nodes_.size() * 2));
    old.swap(slots_);
    for (const Slot slot : old) {
      if (slot.node == kNobody) continue;
      std::size_t at = slot.hash;
      while (slots_[at & (slots_.size() - 1)].node != kNobody) ++at;
      slots_[at & (slots_.size() - 1)] = slot;
    }
  }
  const Slot fresh{std::uint32_t(hash >> 32), std::uint32_t(nodes_.size())};
  for (std::size_t at = fresh.hash;; ++at) {
    Slot& slot = slots_[at & (slots_.size() - 1)];
    if (slot.node != kNobody) {
      if (slot.hash != fresh.hash || !same_state(move, nodes_[slot.node])) continue;
      Node& known = nodes_[slot.node];
      if (std::pair(known.moves, known.rank) <= std::pair(move.moves, move.rank)) return false;
      known.rank = -1;
    }
    slot = fresh;
    return true;
  }
}

// With nobody to avoid, to be in the same places sooner is never worse, at the same phase of any
// busy cells: the group can make the same moves sooner, and goals only ever close. So the states do
// not grow in number with the deadlines.
std::uint32_t JointSearch::stage(std::uint32_t moves) const {
  if (avoid_ != nullptr) return moves;
  const auto size = std::uint32_t(group_.size());
  const int phase = busy_ != nullptr ? busy_->phase(int(moves / size) - 1) : 0;
  return std::uint32_t(phase) * size + moves % size;
}

bool JointSearch::same_state(const Node& one, const Node& other) const {
  if (one.moves != other.moves && stage(one.moves) != stage(other.moves)) return false;
  const Node* a = &one;
  const Node* b = &other;
  for (std::size_t left = group_.size(); a->vertex == b->vertex;) {
    if (--left == 0) return true;
    a = &nodes_[a->parent];
    b = &nodes_[b->parent];
  }
  return false;
}

void JointSearch::push(const Node& node) {
  const auto rank = std::size_t(node.rank);
  if (rank >= open_.size()) open_.resize(rank + 1);
  open_[rank].push_back(std::uint32_t(nodes_.size()));
  nodes_.push_back(node);
}

Tracks JointSearch::tracks() const {
  const std::size_t size = group_.size();
  Tracks tracks(size, Track(nodes_[answer_].moves / size));
  for (std::uint32_t at = answer_; at != kNobody; at = nodes_[at].parent) {
    const std::size_t move = nodes_[at].moves - 1;
    tracks[move % size][move / size] = nodes_[at].vertex;
  }
  for (Track& track : tracks) {
    while (track.size() > 1 && track.end()[-2] == track.back()) track.pop_back();
  }
  return tracks;
}

}  // namespace wayfield::detail::fleet
