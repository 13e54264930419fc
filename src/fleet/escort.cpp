#include "fleet/escort.hpp"

#include <unordered_map>

namespace wayfield::detail::fleet {
namespace {

/// The side of a vertex that holds its parent in the depth-first search.
constexpr int kSideAbove = -1;
/// These bound a tick's work, however many links meet.
constexpr std::size_t kMostEscortSteps = 32;
constexpr std::size_t kMostEscortStates = std::size_t{1} << 16;

void for_each_plain_step(const FleetGraph& graph, Vertex from, const auto& visit) {
  const std::span<const Vertex> all = graph.successors(from);
  for (const Vertex to : all.first(std::min(all.size(), kMostEscortSteps))) {
    const std::span<const Vertex> back = graph.successors(to);
    bool plain = std::ranges::count(back.first(std::min(back.size(), kMostEscortSteps)), from) != 0;
    graph.for_each_crossing(from, to, [&](Vertex one, Vertex other) {
      plain = plain && !std::ranges::binary_search(graph.predecessors(other), one);
    });
    if (plain) visit(to);
  }
}

}  // namespace

Escort::Escort(const FleetGraph& graph, Vertex centre, std::size_t size,
               const std::function<Content(Vertex)>& content)
    : vertices_{centre} {
  constexpr Place kUnplaced = -1;
  std::unordered_map<Vertex, Place> places{{centre, kUnplaced}};
  for (std::size_t next = 0; next < vertices_.size(); ++next) {
    for_each_plain_step(graph, vertices_[next], [&](Vertex to) {
      if (vertices_.size() == size || content(to) == Content::fixed) return;
      if (places.emplace(to, kUnplaced).second) vertices_.push_back(to);
    });
  }

  std::vector<std::pair<Vertex, Place>> stack{{centre, kUnplaced}};
  std::vector<Place> parents;
  while (!stack.empty()) {
    const auto [vertex, parent] = stack.back();
    stack.pop_back();
    if (places[vertex] != kUnplaced) continue;
    const Place place = places[vertex] = Place(nodes_.size());
    nodes_.push_back({vertex, content(vertex) == Content::free});
    nodes_.back().low = place;
    parents.push_back(parent);
    for_each_plain_step(graph, vertex, [&](Vertex to) {
      const auto known = places.find(to);
      if (known == places.end()) return;
      if (known->second == kUnplaced) return void(stack.emplace_back(to, place));
      nodes_[known->second].around.push_back(place);
      nodes_.back().around.push_back(known->second);
      nodes_.back().low = std::min(nodes_.back().low, known->second);
    });
  }

  // Hopcroft and Tarjan's cut vertices: a child that touches nothing above its parent is a side.
  for (Node& node : nodes_) {
    node.rest = int(nodes_.size()) - 1;
    free_ += int{node.free};
  }
  for (auto place = Place(nodes_.size()) - 1; place > 0; --place) {
    Node& parent = nodes_[parents[place]];
    parent.descendants += nodes_[place].descendants;
    parent.low = std::min(parent.low, nodes_[place].low);
    if (nodes_[place].low >= parents[place]) parent.rest -= nodes_[place].descendants;
  }
  effort_ = 40 * nodes_.size();
}

/// Which part of the window a place is in, were another taken out.
Escort::Place Escort::side(Place cut, Place other) const {
  if (other < cut || other >= cut + nodes_[cut].descendants) return kSideAbove;
  Place child = cut + 1;
  while (other >= child + nodes_[child].descendants) child += nodes_[child].descendants;
  return nodes_[child].low >= cut ? child : kSideAbove;
}

int Escort::size_of(Place cut, Place other) const {
  const Place part = side(cut, other);
  return part == kSideAbove ? nodes_[cut].rest : nodes_[part].descendants;
}

int Escort::free_on(Place cut, Place other) const {
  int count = 0;
  for (Place place = 0; place < Place(nodes_.size()); ++place) {
    count += int{nodes_[place].free && side(cut, place) == side(cut, other)};
  }
  return count;
}

Escort::Fork Escort::fork(const State& state, Place next) const {
  const bool back = side(state.to, next) == side(state.to, state.from);
  const int entered = size_of(state.to, next);
  const int ahead = back ? int(nodes_.size()) - 1 - entered : entered;
  return {back, ahead, size_of(state.from, state.to) - 1 - ahead};
}

/// The states of a way with the fewest steps, the last first.
std::vector<Escort::State> Escort::search(Place from, Place to) {
  std::vector<State> states;
  std::unordered_map<std::size_t, std::vector<Range>> seen;
  const auto offer = [&](State state) {
    state.free.least = std::max(state.free.least, 1);
    if (state.free.least > state.free.most) return;
    std::vector<Range>& known = seen[std::size_t(state.from) * nodes_.size() + state.to];
    effort_ += 8 + known.size() / 4;
    for (const Range range : known) {
      if (range.least <= state.free.least && state.free.most <= range.most) return;
    }
    known.push_back(state.free);
    states.push_back(state);
  };
  for (const Place next : nodes_[from].around) {
    const int free = free_on(from, next);
    offer({from, next, {free, free}, states.size()});
  }
  for (std::size_t at = 0; at < std::min(states.size(), kMostEscortStates); ++at) {
    const State state = states[at];
    if (state.to == to) {
      std::vector<State> way{state};
      for (; states[at].parent != at; at = states[at].parent)
        way.push_back(states[states[at].parent]);
      return way;
    }
    for (const Place next : nodes_[state.to].around) {
      const Fork split = fork(state, next);
      const Range ahead{std::max(0, state.free.least - 1 - split.beside),
                        std::min(state.free.most - 1, split.ahead)};
      offer({state.to, next, split.back ? Range{free_ - ahead.most, free_ - ahead.least} : ahead,
             at});
    }
  }
  return {};
}

std::vector<Escort::Move> Escort::moves(Vertex from, Vertex to) {
  const auto place_of = [&](Vertex vertex) {
    return Place(std::ranges::find(nodes_, vertex, &Node::vertex) - nodes_.begin());
  };
  const std::vector<State> way = search(place_of(from), place_of(to));
  if (way.empty()) return {};
  // Back from the end: how many free vertices must be left ahead at each step, and no more is done.
  Range needed = way.front().free;
  Range ahead{0, free_};
  for (std::size_t at = 1; at < way.size(); ++at) {
    const Fork split = fork(way[at], way[at - 1].to);
    ahead = split.back ? Range{free_ - needed.most, free_ - needed.least} : needed;
    needed = {std::max(way[at].free.least, ahead.least + 1),
              std::min(way[at].free.most, ahead.most + 1 + split.beside)};
  }
  return arrange(way.back(), way.size() > 1 ? way[way.size() - 2].to : way.back().from, ahead);
}

/// Frees the vertex of the agent's step, and passes others through it until the `wanted` number of
/// free vertices lie ahead. Then the agent takes the step.
std::vector<Escort::Move> Escort::arrange(const State& state, Place next, Range wanted) {
  const bool back = fork(state, next).back;
  const auto is_ahead = [&](Place place) {
    return (side(state.to, place) == side(state.to, next)) != back;
  };
  std::vector<Place> order{state.to};
  std::vector<Place> inward(nodes_.size(), -1);
  inward[state.from] = inward[state.to] = state.to;
  int free_ahead = 0;
  for (std::size_t at = 0; at < order.size(); ++at) {
    for (const Place place : nodes_[order[at]].around) {
      if (inward[place] >= 0) continue;
      inward[place] = order[at];
      order.push_back(place);
      free_ahead += int{nodes_[place].free && is_ahead(place)};
    }
  }
  const std::span<const Place> outward = std::span(order).subspan(1);

  std::vector<Move> moves;
  const auto move = [&](Place from, Place to) {
    moves.push_back({nodes_[from].vertex, nodes_[to].vertex});
    std::swap(nodes_[from].free, nodes_[to].free);
  };
  if (!nodes_[state.to].free) {
    Place gap = *std::ranges::find_if(outward, [&](Place place) {
      return nodes_[place].free &&
             (is_ahead(place) ? free_ahead > wanted.least : free_ahead <= wanted.most);
    });
    free_ahead -= int{is_ahead(gap)};
    for (; gap != state.to; gap = inward[gap]) move(inward[gap], gap);
  }
  const bool too_few = free_ahead < wanted.least;
  int to_pass = too_few ? wanted.least - free_ahead : free_ahead - wanted.most;
  if (to_pass <= 0) move(state.from, state.to);
  for (const Place place : outward) {
    if (to_pass <= 0 || nodes_[place].free || is_ahead(place) != too_few) continue;
    --to_pass;
    if (nodes_[inward[place]].free) move(place, inward[place]);
  }
  return moves;
}

}  // namespace wayfield::detail::fleet
