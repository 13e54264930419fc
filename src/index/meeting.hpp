#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "index/hierarchy.hpp"

namespace wayfield::detail {

/// The shortest way through a hierarchy, from the corners in view of one end to those of the other.
/// From both sides it climbs until it reaches nodes with labels. The start's labels are spread over
/// their hubs, and the goal's are held against them: the shortest way is through the node that is
/// nearest to both ends together. Side 0 is the start's.
class Meeting {
 public:
  struct Visit {
    Ticks length;
    std::uint32_t node;
    std::uint32_t parent;  ///< Among the visits; `kNone` for a corner in view.
    std::uint32_t by;  ///< The arc from the parent; or else the caller's note of how it is seen.
    Cell corner{};     ///< Only of one in view.
  };
  using Visits = std::vector<Visit>;

  Meeting(const RankedGraph& graph, Shape shape)
      : graph_(graph),
        plan_(graph.plan),
        too_long_(too_long(shape)),
        from_start_(graph.nodes.size(), kNoBound),
        visit_of_(graph.labelled() < graph.nodes.size() ? graph.nodes.size() : 0, kNone) {}

  /// The caller lists the corners in view here.
  [[nodiscard]] Visits& visits(std::size_t side) { return visits_[side]; }

  /// The corners that lie most nearly in line with the ends give a good way. Many others could not
  /// match it even across open ground, and their labels need not be read. `rest(side, corner)` is
  /// the length across open ground to the other end.
  template <class Rest>
  void drop_detours(const Rest& rest) {
    constexpr std::size_t kFew = 4;
    if (std::min(visits_[0].size(), visits_[1].size()) < kFew) return;
    const auto least_through = [&](std::size_t side) {
      return [&rest, side](const Visit& visit) { return visit.length + rest(side, visit.corner); };
    };
    const Visit one = std::ranges::min(visits_[0], {}, least_through(0));
    const Visit other = std::ranges::min(visits_[1], {}, least_through(1));
    if (std::max(one.node, other.node) >= graph_.labelled()) return;
    prefetch_label(one.node);
    prefetch_label(other.node);
    const Ticks known = one.length + graph_.between(one.node, other.node) + other.length;
    for (const std::size_t side : {0U, 1U}) {
      std::erase_if(visits_[side],
                    [&](const Visit& visit) { return least_through(side)(visit) > known; });
    }
  }

  /// Looks for a way that is shorter than `known`, and returns how many nodes it visited.
  Budget search(Ticks known) {
    best_ = known;
    for (const Visits& visits : visits_) {
      for (const Visit& visit : visits) prefetch_label(visit.node);
    }
    if (!visit_of_.empty()) {
      for (Visits& visits : visits_) climb(visits);
    }
    meet();
    return std::ssize(visits_[0]) + std::ssize(visits_[1]);
  }
  [[nodiscard]] bool found() const { return hub_ != kNone; }
  /// Of that way, or else the known one.
  [[nodiscard]] Ticks length() const { return best_; }

  /// Lists the arcs by which one side climbs that way, and returns the corner in view below them.
  const Visit& unpack(std::size_t side, std::vector<std::uint32_t>& arcs) const {
    auto [visit, place] =
        last_visit(visits_[side], side == 0 ? start_to_hub_ : best_ - start_to_hub_);
    arcs.clear();
    for (; visit->parent != kNone; visit = &visits_[side][visit->parent]) arcs.push_back(visit->by);
    std::ranges::reverse(arcs);
    while (place != kNone && plan_.onward[2 * std::size_t{place}] != kNone) {
      arcs.push_back(plan_.onward[2 * std::size_t{place}]);
      prefetch_inner(&plan_.first_hop[arcs.back()]);
      place = plan_.onward[2 * std::size_t{place} + 1];
    }
    return *visit;
  }

 private:
  /// Lengths are stored plus a base that falls with each query, so an old one is always too long.
  void meet() {
    if (base_ < too_long_) {
      std::ranges::fill(from_start_, kNoBound);
      base_ = kNoBound;
    }
    const Ticks base = base_ -= too_long_;
    Ticks* const from_start = from_start_.data();
    for_each_hub(visits_[0], [=](std::uint32_t hub, Ticks length) {
      from_start[hub] = std::min(from_start[hub], base + length);
    });
    Ticks best = base + best_;
    std::uint32_t meeting = kNone;
    for_each_hub(visits_[1], [&](std::uint32_t hub, Ticks length) {
      if (from_start[hub] + length < best) [[unlikely]] {
        best = from_start[hub] + length;
        meeting = hub;
      }
    });
    best_ = best - base;
    hub_ = meeting;
    if (meeting != kNone) start_to_hub_ = from_start[meeting] - base;
  }

  /// Each label is somewhere else, so the waits for them had better overlap.
  void prefetch_label(std::uint32_t node) const {
    if (node >= graph_.labelled()) return;
    constexpr std::size_t kInALine = 8;
    for (std::size_t at = plan_.first_hub[node]; at < plan_.first_hub[node + 1]; at += kInALine) {
      prefetch_inner(&graph_.hubs[at]);
      prefetch_inner(&graph_.hub_lengths[at]);
    }
  }

  /// Arcs lead only upward, so a node's length is final once all below it have been left.
  void climb(Visits& visits) {
    if (std::exchange(interrupted_, true)) {
      std::ranges::fill(visit_of_, kNone);
      climbing_.clear();
    }
    const std::size_t in_view = visits.size();
    const auto reach = [&](Visit visit, std::uint32_t place) {
      std::uint32_t& known = visit_of_[visit.node];
      if (known == kNone) {
        known = place;
        if (place == visits.size()) visits.push_back(visit);
        if (visit.node < graph_.labelled()) return;
        climbing_.push_back(visit.node);
        std::ranges::push_heap(climbing_);
      } else if (visit.length < visits[known].length) {
        visits[known] = visit;
      }
    };
    for (std::uint32_t place = 0; place < in_view; ++place) reach(visits[place], place);
    while (!climbing_.empty()) {
      std::ranges::pop_heap(climbing_);
      const std::uint32_t node = climbing_.back();
      climbing_.pop_back();
      const std::uint32_t parent = visit_of_[node];
      for (std::uint32_t arc = plan_.first_arc[node]; arc < plan_.first_arc[node + 1]; ++arc) {
        const auto [length, to] = graph_.arcs[arc];
        reach({visits[parent].length + length, to, parent, arc}, std::uint32_t(visits.size()));
      }
    }
    for (const Visit& visit : visits) visit_of_[visit.node] = kNone;
    interrupted_ = false;
  }

  /// Calls `use(hub, length)` for each hub of each visit. A node with no label is its own one hub.
  template <class Use>
  void for_each_hub(const Visits& visits, const Use& use) const {
    const std::uint32_t* hubs = graph_.hubs.data();
    const Ticks* lengths = graph_.hub_lengths.data();
    for (const Visit visit : visits) {
      if (visit.node >= graph_.labelled()) {
        use(visit.node, visit.length);
        continue;
      }
      const std::size_t stop = plan_.first_hub[visit.node + 1];
      for (std::size_t at = plan_.first_hub[visit.node]; at < stop; ++at) {
        use(hubs[at], visit.length + lengths[at]);
      }
    }
  }

  /// The visit that leads to the meeting, and the meeting's place in its label if it has one.
  [[nodiscard]] std::pair<const Visit*, std::uint32_t> last_visit(const Visits& visits,
                                                                  Ticks length) const {
    const std::uint32_t* hubs = graph_.hubs.data();
    for (const Visit* visit = visits.data();; ++visit) {
      if (visit->node == hub_ && visit->length == length) return {visit, kNone};
      if (visit->node < hub_ || visit->node >= graph_.labelled()) continue;
      std::uint32_t place = plan_.first_hub[visit->node];
      while (hubs[place] < hub_) ++place;
      if (hubs[place] == hub_ && visit->length + graph_.hub_lengths[place] == length) {
        return {visit, place};
      }
    }
  }

  const RankedGraph& graph_;
  const HierarchyPlan& plan_;
  std::array<Visits, 2> visits_;

  Ticks too_long_;
  Ticks base_ = kNoBound;
  Table<Ticks> from_start_;        ///< By node.
  Table<std::uint32_t> visit_of_;  ///< By node, during a climb.
  std::vector<std::uint32_t> climbing_;
  bool interrupted_ = false;  ///< Memory ran out during a climb.

  Ticks best_ = kNoBound;
  std::uint32_t hub_ = kNone;  ///< Where the sides meet.
  Ticks start_to_hub_ = 0;
};

}  // namespace wayfield::detail
