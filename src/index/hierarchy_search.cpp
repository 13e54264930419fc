// A query on a hierarchy. From either end it looks for the corners in view, climbs from those until
// it reaches nodes with labels, and spreads the labels over their hubs. The shortest way is through
// the node that is nearest to both ends together.

#include <algorithm>

#include "index/hierarchy.hpp"
#include "search/open_ground.hpp"

namespace wayfield::detail {
namespace {

class HierarchySearch final : public Kernel {
 public:
  HierarchySearch(Terrain& terrain, const Hierarchy& hierarchy)
      : terrain_(terrain),
        hierarchy_(hierarchy),
        plan_(hierarchy.plan),
        lengths_(hierarchy.nodes.size(), {kNoBound, kNoBound}),
        visit_of_(hierarchy.nodes.size() - hierarchy.labelled(), kNone) {}

  void begin(const Task& task) override {
    ends_[0].cells = task.starts;
    ends_[1].cells = task.goals->cells();
    unpaid_.reset();
  }

  /// It is over in a moment, so it does all in the first slice, and counts it over the next.
  bool advance(std::uint64_t& budget) override {
    if (!unpaid_) unpaid_ = with_isa(terrain_.isa(), [&] { return search(); });
    const std::uint64_t paid = std::min(budget, *unpaid_);
    budget -= paid;
    *unpaid_ -= paid;
    return *unpaid_ == 0;
  }

  [[nodiscard]] int arrivals() const override { return best_ < kNoBound ? 1 : 0; }

  Arrival trace(int /*arrival*/, std::vector<Cell>& path) override {
    strides_.clear();
    if (meeting_ == kNone) {
      for (const Stretch stretch : open_way_) append(strides_, stretch);
    } else {
      start_ = spell(ends_[0], meeting_lengths_[0]);
      const std::size_t half = strides_.size();
      spell(ends_[1], meeting_lengths_[1]);
      turn_round(std::span(strides_).subspan(half));
    }
    unroll(start_, strides_, terrain_.isa(), path);
    const Ticks steps = path.size() - 1;
    const Ticks diagonals =
        (best_ - steps * kStraightTicks) / (diagonal_ticks(terrain_.rules()) - kStraightTicks);
    const std::array<Stretch, 2> counts{{{kEast, int(steps - diagonals)}, {1, int(diagonals)}}};
    return {terrain_.step_costs().of(counts)};
  }

 private:
  struct Visit {
    Ticks length;
    std::uint32_t node;
    std::uint32_t parent;  ///< Among the visits; `kNone` for a corner in view.
    std::uint32_t by;      ///< The arc from the parent; or which of the end's cells sees it.
  };
  struct End {
    std::span<const Cell> cells;
    std::vector<Visit> visits;
    std::vector<std::uint32_t> spread;  ///< The visits whose labels were used.
  };

  std::uint64_t search() {
    best_ = kNoBound;
    meeting_ = kNone;
    if (std::exchange(interrupted_, true)) {
      std::ranges::fill(lengths_, std::array{kNoBound, kNoBound});
      std::ranges::fill(visit_of_, kNone);
      climbing_.clear();
    }
    if (ends_[0].cells.size() + ends_[1].cells.size() > 2) try_open_ground();
    look_around(ends_[0]);
    look_around(ends_[1]);
    climb<0>();
    climb<1>();
    if (meeting_ != kNone) meeting_lengths_ = lengths_[meeting_];
    for (const End& end : ends_) forget(end);
    interrupted_ = false;
    return ends_[0].visits.size() + ends_[1].visits.size();
  }

  void try_open_ground() {
    for (const Cell start : ends_[0].cells) {
      for (const Cell goal : ends_[1].cells) {
        const Ticks length = hierarchy_.corners.length(start, goal);
        if (length >= best_) continue;
        const auto way =
            unblocked_way(terrain_.masks(), terrain_.shape(), start, goal, terrain_.rules().moves);
        if (!way) continue;
        best_ = length;
        start_ = start;
        open_way_ = *way;
      }
    }
  }

  void look_around(End& end) {
    end.visits.clear();
    for (std::uint32_t which = 0; which < end.cells.size(); ++which) {
      const Cell from = end.cells[which];
      hierarchy_.corners.for_each_in_view(from, [&](std::uint32_t corner, Cell cell) {
        end.visits.push_back(
            {hierarchy_.corners.length(from, cell), hierarchy_.nodes[corner], kNone, which});
      });
    }
  }

  template <std::size_t kSide>
  void reach(std::uint32_t node, Ticks length) {
    auto& lengths = lengths_[node];
    lengths[kSide] = std::min(lengths[kSide], length);
    if (kSide == 1 && lengths[0] + length < best_) {
      best_ = lengths[0] + length;
      meeting_ = node;
    }
  }

  /// Arcs lead only upward, so a node's length is final once all below it have been left.
  template <std::size_t kSide>
  void climb() {
    auto& [cells, visits, spread] = ends_[kSide];
    const std::uint32_t labelled = hierarchy_.labelled();
    spread.clear();
    const auto arrive = [&](std::uint32_t visit) {
      const std::uint32_t node = visits[visit].node;
      reach<kSide>(node, visits[visit].length);
      if (node < labelled) {
        spread.push_back(visit);
      } else if (std::exchange(visit_of_[node - labelled], visit) == kNone) {
        climbing_.push_back(node);
        std::ranges::push_heap(climbing_);
      }
    };
    for (std::uint32_t visit = 0; visit < visits.size(); ++visit) {
      if (visits[visit].length < lengths_[visits[visit].node][kSide]) arrive(visit);
    }
    while (!climbing_.empty()) {
      std::ranges::pop_heap(climbing_);
      const std::uint32_t node = climbing_.back();
      climbing_.pop_back();
      const std::uint32_t visit = std::exchange(visit_of_[node - labelled], kNone);
      for (std::uint32_t arc = plan_.first_arc[node]; arc < plan_.first_arc[node + 1]; ++arc) {
        const auto [length, to] = hierarchy_.arcs[arc];
        if (visits[visit].length + length >= lengths_[to][kSide]) continue;
        visits.push_back({visits[visit].length + length, to, visit, arc});
        arrive(std::uint32_t(visits.size() - 1));
      }
    }
    spread_labels<kSide>();
  }

  template <std::size_t kSide>
  void spread_labels() {
    End& end = ends_[kSide];
    std::erase_if(end.spread, [&](std::uint32_t visit) {
      const std::uint32_t node = end.visits[visit].node;
      const Ticks length = end.visits[visit].length;
      if (lengths_[node][kSide] < length) return true;
      for (std::uint32_t at = plan_.first_hub[node], stop = plan_.first_hub[node + 1]; at < stop;
           ++at) {
        reach<kSide>(hierarchy_.hubs[at], length + hierarchy_.hub_lengths[at]);
      }
      return false;
    });
  }

  [[nodiscard]] std::span<const std::uint32_t> hubs_of(std::uint32_t node) const {
    const std::uint32_t* hubs = hierarchy_.hubs.data();
    return {hubs + plan_.first_hub[node], hubs + plan_.first_hub[node + 1]};
  }

  void forget(const End& end) {
    for (const Visit& visit : end.visits) lengths_[visit.node] = {kNoBound, kNoBound};
    for (const std::uint32_t visit : end.spread) {
      for (const std::uint32_t hub : hubs_of(end.visits[visit].node)) {
        lengths_[hub] = {kNoBound, kNoBound};
      }
    }
  }

  /// The visit on the way to the meeting, and the meeting's place in its label if it is a hub.
  [[nodiscard]] std::pair<const Visit*, std::uint32_t> last_visit(const End& end,
                                                                  Ticks length) const {
    for (const std::uint32_t index : end.spread) {
      const Visit& visit = end.visits[index];
      const auto hubs = hubs_of(visit.node);
      const auto hub = std::ranges::lower_bound(hubs, meeting_);
      if (hub == hubs.end() || *hub != meeting_) continue;
      const auto place = std::uint32_t(&*hub - hierarchy_.hubs.data());
      if (visit.length + hierarchy_.hub_lengths[place] == length) return {&visit, place};
    }
    const auto is_it = [&](const Visit& visit) {
      return visit.node == meeting_ && visit.length == length;
    };
    return {&*std::ranges::find_if(end.visits, is_it), kNone};
  }

  /// Adds the strides from one of the end's cells to the meeting, and returns that cell.
  Cell spell(const End& end, Ticks length) {
    auto [visit, place] = last_visit(end, length);
    arcs_.clear();
    for (; visit->parent != kNone; visit = &end.visits[visit->parent]) arcs_.push_back(visit->by);
    std::ranges::reverse(arcs_);
    while (place != kNone && plan_.onward[2 * std::size_t{place}] != kNone) {
      arcs_.push_back(plan_.onward[2 * std::size_t{place}]);
      place = plan_.onward[2 * std::size_t{place} + 1];
    }
    const Cell from = end.cells[visit->by];
    const Cell corner = hierarchy_.corners.cells()[plan_.corners[visit->node]];
    for (const Stretch stretch : across_open_ground(from, corner, terrain_.rules().moves)) {
      append(strides_, stretch);
    }
    for (const std::uint32_t arc : arcs_) {
      strides_.insert(strides_.end(), plan_.strides.begin() + plan_.first_stride[arc],
                      plan_.strides.begin() + plan_.first_stride[arc + 1]);
    }
    return from;
  }

  Terrain& terrain_;
  const Hierarchy& hierarchy_;
  const HierarchyPlan& plan_;
  std::array<End, 2> ends_;
  std::optional<std::uint64_t> unpaid_;

  Table<std::array<Ticks, 2>> lengths_;  ///< From either end to each node.
  Table<std::uint32_t> visit_of_;        ///< For the nodes that are being climbed.
  std::vector<std::uint32_t> climbing_;
  bool interrupted_ = false;  ///< Memory ran out before those three were put back.

  Ticks best_ = kNoBound;
  std::uint32_t meeting_ = kNone;  ///< `kNone` where the best way is across open ground.
  std::array<Ticks, 2> meeting_lengths_{};
  Cell start_;
  std::array<Stretch, 2> open_way_{};
  std::vector<std::uint32_t> arcs_;
  std::vector<Stride> strides_;
};

}  // namespace

std::unique_ptr<Kernel> make_hierarchy_search(Terrain& terrain, const Hierarchy& hierarchy) {
  return std::make_unique<HierarchySearch>(terrain, hierarchy);
}

}  // namespace wayfield::detail
