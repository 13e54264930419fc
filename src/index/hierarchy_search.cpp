// A query on a hierarchy. From either end it takes the corners in view, and climbs from those until
// it reaches nodes with labels. The start's labels are spread over their hubs, and the goal's are
// held against them: the shortest way is through the node that is nearest to both ends together.
//
// After edits it still answers for the old walls. That answer holds if it can still be walked, and
// no way through a breach could be shorter.

#include <algorithm>
#include <utility>

#include "index/index_data.hpp"
#include "kernels/walls/open_ground.hpp"

namespace wayfield::detail {
namespace {

class HierarchySearch final : public Kernel {
 public:
  HierarchySearch(Model& model, const IndexData& index)
      : model_(model),
        index_(index),
        hierarchy_(*index.hierarchy),
        plan_(hierarchy_.plan),
        too_long_(too_long(model.shape())),
        from_start_(hierarchy_.nodes.size(), kNoBound),
        visit_of_(hierarchy_.labelled() < hierarchy_.nodes.size() ? hierarchy_.nodes.size() : 0,
                  kNone) {}

  void begin(const Task& task) override {
    ends_[0].cells = task.starts;
    ends_[1].cells = task.goals->cells();
  }

  /// It is over in a moment, so it does all in the first slice.
  Progress advance(Budget& budget) override {
    budget -= with_isa(model_.isa(), [&] { return search(); });
    const bool edited = !index_.current();
    if (edited && may_be_beaten()) return Progress::gave_up;
    if (arrivals() == 0) return Progress::ended;
    gather_hops();
    return edited && !walkable() ? Progress::gave_up : Progress::ended;
  }

  [[nodiscard]] int arrivals() const override { return best_ < too_long_ ? 1 : 0; }

  void trace(int /*arrival*/, Way& way) override {
    unroll(start_, hops_, model_.isa(), way.path);
    way.arrival.cost = cost_of_ticks(model_, best_, way.path.size() - 1);
  }

 private:
  struct Visit {
    Ticks length;
    std::uint32_t node;
    std::uint32_t parent;  ///< Among the visits; `kNone` for a corner in view.
    std::uint32_t by;      ///< The arc from the parent; or which of the end's cells sees it.
    Cell corner{};         ///< Only of one in view.
  };
  struct End {
    std::span<const Cell> cells;
    std::vector<Visit> visits;
  };

  [[nodiscard]] bool may_be_beaten() const {
    const auto nearest = [&](const End& end, Rect box) {
      Ticks least = kNoBound;
      for (const Cell cell : end.cells) {
        least = std::min(least, hierarchy_.corners.length({}, gap_to(box, cell)));
      }
      return least;
    };
    return std::ranges::any_of(index_.breaches.by_block(), [&](const auto& entry) {
      return nearest(ends_[0], entry.second.cells) + nearest(ends_[1], entry.second.cells) < best_;
    });
  }

  [[nodiscard]] bool walkable() const {
    const MoveMasks& masks = model_.masks();
    const auto offsets = id_offsets(model_.shape());
    CellId id = model_.shape().id(start_);
    for (const Hop hop : hops_) {
      for (int step = 0; step < steps_of(hop); ++step, id += offsets[move_of(hop)]) {
        if (!holds(masks.at(id), move_of(hop))) return false;
      }
    }
    return true;
  }

  void gather_hops() {
    hops_.clear();
    if (meeting_ == kNone) {
      for (const Stretch stretch : open_way_) append(hops_, stretch);
      return;
    }
    start_ = unpack(ends_[0], start_to_meeting_);
    const std::size_t half = hops_.size();
    unpack(ends_[1], best_ - start_to_meeting_);
    turn_round(std::span(hops_).subspan(half));
  }

  Budget search() {
    best_ = too_long_;
    meeting_ = kNone;
    if (ends_[0].cells.size() + ends_[1].cells.size() > 2 || !index_.current()) try_open_ground();
    for (End& end : ends_) look_around(end);
    if (ends_[0].cells.size() + ends_[1].cells.size() == 2) drop_detours();
    for (const End& end : ends_) {
      for (const Visit& visit : end.visits) prefetch_label(visit.node);
    }
    if (!visit_of_.empty()) {
      for (End& end : ends_) climb(end.visits);
    }
    meet();
    return std::ssize(ends_[0].visits) + std::ssize(ends_[1].visits);
  }

  /// Lengths are stored plus a base that falls with each query, so an old one is always too long.
  void meet() {
    if (base_ < too_long_) {
      std::ranges::fill(from_start_, kNoBound);
      base_ = kNoBound;
    }
    const Ticks base = base_ -= too_long_;
    Ticks* const from_start = from_start_.data();
    for_each_hub(ends_[0], [=](std::uint32_t hub, Ticks length) {
      from_start[hub] = std::min(from_start[hub], base + length);
    });
    Ticks best = base + best_;
    std::uint32_t meeting = kNone;
    for_each_hub(ends_[1], [&](std::uint32_t hub, Ticks length) {
      if (from_start[hub] + length < best) [[unlikely]] {
        best = from_start[hub] + length;
        meeting = hub;
      }
    });
    best_ = best - base;
    meeting_ = meeting;
    if (meeting != kNone) start_to_meeting_ = from_start[meeting] - base;
  }

  void try_open_ground() {
    for (const Cell start : ends_[0].cells) {
      for (const Cell goal : ends_[1].cells) {
        const Ticks length = hierarchy_.corners.length(start, goal);
        if (length >= best_) continue;
        const auto way =
            unblocked_way(hierarchy_.masks, model_.shape(), start, goal, model_.rules().moves);
        if (!way) continue;
        best_ = length;
        start_ = start;
        open_way_ = *way;
      }
    }
  }

  void look_around(End& end) {
    const Corners& corners = hierarchy_.corners;
    end.visits.clear();
    for (std::uint32_t which = 0; which < end.cells.size(); ++which) {
      const Cell from = end.cells[which];
      hierarchy_.views->for_each(from, [&](std::uint32_t corner) {
        const Cell cell = corners.cells()[corner];
        end.visits.push_back(
            {corners.length(from, cell), hierarchy_.nodes[corner], kNone, which, cell});
      });
    }
  }

  /// The corners that lie most nearly in line with the ends give a good way. Many others could not
  /// match it even across open ground, and their labels need not be read.
  void drop_detours() {
    constexpr std::size_t kFew = 4;
    if (std::min(ends_[0].visits.size(), ends_[1].visits.size()) < kFew) return;
    const auto least_through = [&](std::size_t side) {
      return [this, far = ends_[1 - side].cells.front()](const Visit& visit) {
        return visit.length + hierarchy_.corners.length(visit.corner, far);
      };
    };
    const Visit one = std::ranges::min(ends_[0].visits, {}, least_through(0));
    const Visit other = std::ranges::min(ends_[1].visits, {}, least_through(1));
    if (std::max(one.node, other.node) >= hierarchy_.labelled()) return;
    prefetch_label(one.node);
    prefetch_label(other.node);
    const Ticks known = one.length + hierarchy_.between(one.node, other.node) + other.length;
    for (const std::size_t side : {0U, 1U}) {
      std::erase_if(ends_[side].visits,
                    [&](const Visit& visit) { return least_through(side)(visit) > known; });
    }
  }

  /// Each label is somewhere else, so the waits for them had better overlap.
  void prefetch_label(std::uint32_t node) const {
    if (node >= hierarchy_.labelled()) return;
    constexpr std::size_t kInALine = 8;
    for (std::size_t at = plan_.first_hub[node]; at < plan_.first_hub[node + 1]; at += kInALine) {
      prefetch_inner(&hierarchy_.hubs[at]);
      prefetch_inner(&hierarchy_.hub_lengths[at]);
    }
  }

  /// Arcs lead only upward, so a node's length is final once all below it have been left.
  void climb(std::vector<Visit>& visits) {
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
        if (visit.node < hierarchy_.labelled()) return;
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
        const auto [length, to] = hierarchy_.arcs[arc];
        reach({visits[parent].length + length, to, parent, arc}, std::uint32_t(visits.size()));
      }
    }
    for (const Visit& visit : visits) visit_of_[visit.node] = kNone;
    interrupted_ = false;
  }

  /// Calls `use(hub, length)` for each hub of each visit. A node with no label is its own one hub.
  template <class Use>
  void for_each_hub(const End& end, const Use& use) const {
    const std::uint32_t* hubs = hierarchy_.hubs.data();
    const Ticks* lengths = hierarchy_.hub_lengths.data();
    for (const Visit visit : end.visits) {
      if (visit.node >= hierarchy_.labelled()) {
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
  [[nodiscard]] std::pair<const Visit*, std::uint32_t> last_visit(const End& end,
                                                                  Ticks length) const {
    const std::uint32_t* hubs = hierarchy_.hubs.data();
    for (const Visit* visit = end.visits.data();; ++visit) {
      if (visit->node == meeting_ && visit->length == length) return {visit, kNone};
      if (visit->node < meeting_ || visit->node >= hierarchy_.labelled()) continue;
      std::uint32_t place = plan_.first_hub[visit->node];
      while (hubs[place] < meeting_) ++place;
      if (hubs[place] == meeting_ && visit->length + hierarchy_.hub_lengths[place] == length) {
        return {visit, place};
      }
    }
  }

  /// Adds the hops from one of the end's cells to the meeting, and returns that cell.
  Cell unpack(const End& end, Ticks length) {
    auto [visit, place] = last_visit(end, length);
    arcs_.clear();
    for (; visit->parent != kNone; visit = &end.visits[visit->parent]) arcs_.push_back(visit->by);
    std::ranges::reverse(arcs_);
    while (place != kNone && plan_.onward[2 * std::size_t{place}] != kNone) {
      arcs_.push_back(plan_.onward[2 * std::size_t{place}]);
      prefetch_inner(&plan_.first_hop[arcs_.back()]);
      place = plan_.onward[2 * std::size_t{place} + 1];
    }
    const Cell from = end.cells[visit->by];
    for (const Stretch stretch : across_open_ground(from, visit->corner, model_.rules().moves)) {
      append(hops_, stretch);
    }
    for (const std::uint32_t arc : arcs_) prefetch_inner(&plan_.hops[plan_.first_hop[arc]]);
    for (const std::uint32_t arc : arcs_) {
      hops_.insert(hops_.end(), plan_.hops.begin() + plan_.first_hop[arc],
                   plan_.hops.begin() + plan_.first_hop[arc + 1]);
    }
    return from;
  }

  Model& model_;
  const IndexData& index_;
  const Hierarchy& hierarchy_;
  const HierarchyPlan& plan_;
  std::array<End, 2> ends_;

  Ticks too_long_;
  Ticks base_ = kNoBound;
  Table<Ticks> from_start_;        ///< By node.
  Table<std::uint32_t> visit_of_;  ///< By node, during a climb.
  std::vector<std::uint32_t> climbing_;
  bool interrupted_ = false;  ///< Memory ran out during a climb.

  Ticks best_ = kNoBound;
  std::uint32_t meeting_ = kNone;  ///< `kNone` where the best way is across open ground.
  Ticks start_to_meeting_ = 0;
  Cell start_;
  std::array<Stretch, 2> open_way_{};
  std::vector<std::uint32_t> arcs_;
  std::vector<Hop> hops_;
};

std::unique_ptr<Kernel> make_hierarchy_search(Model& model, CellLabels& /*labels*/,
                                              const IndexData* index) {
  return std::make_unique<HierarchySearch>(model, *index);
}

}  // namespace

const KernelType kHierarchySearch{kCountedSteps, make_hierarchy_search, true};

}  // namespace wayfield::detail
