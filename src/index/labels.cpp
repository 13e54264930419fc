// A node's hubs are those of the nodes that its arcs lead to, less each that is no nearer than by
// way of a higher one. Abraham, Delling, Goldberg and Werneck, "Hierarchical Hub Labelings for
// Shortest Paths" (2012).

#include <algorithm>

#include "base/sort.hpp"
#include "index/hierarchy.hpp"

namespace wayfield::detail {
namespace {

constexpr std::size_t kUsualMostHubs = 128;

class Labeller {
 public:
  explicit Labeller(RankedGraph& hierarchy)
      : hierarchy_(hierarchy),
        plan_(hierarchy.plan),
        offers_(hierarchy.nodes.size()),
        kept_(hierarchy.nodes.size(), kNoBound) {}

  /// All higher nodes have their labels.
  void label(std::uint32_t node) {
    gather_offers(node);
    const std::uint32_t arcs = plan_.first_arc[node + 1] - plan_.first_arc[node];
    for (const std::uint32_t hub : offered_) {
      // A higher hub on the way would have kept this one out of the label at some arc's end.
      if (offers_[hub].times != arcs && served_by_another(hub)) continue;
      kept_[hub] = offers_[hub].length;
      add(hub, offers_[hub]);
    }
    add(node, {.length = 0});
    plan_.first_hub.push_back(std::uint32_t(hierarchy_.hubs.size()));
    for (const std::uint32_t hub : offered_) {
      kept_[hub] = kNoBound;
      offers_[hub] = {};
    }
  }

 private:
  struct Offer {
    Ticks length = kNoBound;
    std::uint32_t arc = kNone;
    std::uint32_t next = kNone;
    std::uint32_t times = 0;  ///< How many arcs made one.
  };

  void gather_offers(std::uint32_t node) {
    offered_.clear();
    for (std::uint32_t arc = plan_.first_arc[node]; arc < plan_.first_arc[node + 1]; ++arc) {
      const auto [length, to] = hierarchy_.arcs[arc];
      for (std::uint32_t next = plan_.first_hub[to]; next < plan_.first_hub[to + 1]; ++next) {
        Offer& offer = offers_[hierarchy_.hubs[next]];
        if (offer.times++ == 0) offered_.push_back(hierarchy_.hubs[next]);
        const Ticks total = length + hierarchy_.hub_lengths[next];
        if (total < offer.length) offer = {total, arc, next, offer.times};
      }
    }
    sort_by(offered_);
  }

  [[nodiscard]] bool served_by_another(std::uint32_t hub) const {
    for (std::uint32_t at = plan_.first_hub[hub + 1]; at-- > plan_.first_hub[hub];) {
      if (kept_[hierarchy_.hubs[at]] + hierarchy_.hub_lengths[at] <= offers_[hub].length) {
        return true;
      }
    }
    return false;
  }

  void add(std::uint32_t hub, const Offer& offer) {
    hierarchy_.hubs.push_back(hub);
    hierarchy_.hub_lengths.push_back(offer.length);
    plan_.onward.push_back(offer.arc);
    plan_.onward.push_back(offer.next);
  }

  RankedGraph& hierarchy_;
  HierarchyPlan& plan_;
  std::vector<Offer> offers_;
  std::vector<Ticks> kept_;
  std::vector<std::uint32_t> offered_;
};

}  // namespace

Ticks RankedGraph::between(std::uint32_t from, std::uint32_t to) const {
  Ticks best = kNoBound;
  for (std::uint32_t one = plan.first_hub[from], other = plan.first_hub[to];
       one < plan.first_hub[from + 1] && other < plan.first_hub[to + 1];) {
    const std::uint32_t mine = hubs[one];
    const std::uint32_t theirs = hubs[other];
    best =
        std::min(best, (hub_lengths[one] + hub_lengths[other]) | Ticks{mine != theirs} * kNoBound);
    one += std::uint32_t{mine <= theirs};
    other += std::uint32_t{theirs <= mine};
  }
  return best;
}

bool add_labels(RankedGraph& hierarchy, Shape shape, Effort& effort) {
  // Labels only save climbing, so they stop at a size that follows the map's.
  const std::size_t most_hubs = std::clamp<std::size_t>(shape.cells(), 3'000'000, kNone / 4);
  effort.begin_stage(1);
  hierarchy.plan.first_hub = {0};
  Labeller labeller(hierarchy);
  const std::size_t nodes = hierarchy.nodes.size();
  // Room that stays untouched takes no memory, whereas growing would copy the tables many times.
  const std::size_t room = std::min(most_hubs + nodes, nodes * kUsualMostHubs);
  hierarchy.hubs.reserve(room);
  hierarchy.hub_lengths.reserve(room);
  hierarchy.plan.onward.reserve(2 * room);
  for (std::uint32_t node = 0; node < nodes && hierarchy.hubs.size() < most_hubs; ++node) {
    const double filled = double(hierarchy.hubs.size()) / double(most_hubs);
    if (!effort.report(std::max(double(node) / double(nodes), filled))) return false;
    labeller.label(node);
  }
  return true;
}

}  // namespace wayfield::detail
