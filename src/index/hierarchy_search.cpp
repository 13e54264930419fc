// A query on a hierarchy: a `Meeting` of the corners in view of either end.
//
// After edits it still answers for the old walls. That answer holds if it can still be walked, and
// no way through a breach could be shorter.

#include <algorithm>

#include "index/index_data.hpp"
#include "index/meeting.hpp"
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
        meeting_(hierarchy_, model.shape()) {}

  void begin(const Task& task) override {
    ends_[0] = task.starts;
    ends_[1] = task.goals->cells();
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
  [[nodiscard]] bool may_be_beaten() const {
    const auto nearest = [&](std::span<const Cell> end, Rect box) {
      Ticks least = kNoBound;
      for (const Cell cell : end) {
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
    if (!meeting_.found()) {
      for (const Stretch stretch : open_way_) append(hops_, stretch);
      return;
    }
    start_ = unpack(0);
    const std::size_t half = hops_.size();
    unpack(1);
    turn_round(std::span(hops_).subspan(half));
  }

  Budget search() {
    best_ = too_long_;
    const bool single = ends_[0].size() + ends_[1].size() == 2;
    if (!single || !index_.current()) try_open_ground();
    for (const std::size_t side : {0U, 1U}) look_around(ends_[side], meeting_.visits(side));
    if (single) {
      meeting_.drop_detours([&](std::size_t side, Cell corner) {
        return hierarchy_.corners.length(corner, ends_[1 - side].front());
      });
    }
    const Budget visited = meeting_.search(best_);
    best_ = meeting_.length();
    return visited;
  }

  void try_open_ground() {
    for (const Cell start : ends_[0]) {
      for (const Cell goal : ends_[1]) {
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

  void look_around(std::span<const Cell> end, Meeting::Visits& visits) const {
    const Corners& corners = hierarchy_.corners;
    visits.clear();
    for (std::uint32_t which = 0; which < end.size(); ++which) {
      const Cell from = end[which];
      hierarchy_.views->for_each(from, [&](std::uint32_t corner) {
        const Cell cell = corners.cells()[corner];
        visits.push_back(
            {corners.length(from, cell), hierarchy_.nodes[corner], kNone, which, cell});
      });
    }
  }

  /// Adds the hops from one of the end's cells to the meeting, and returns that cell.
  Cell unpack(std::size_t side) {
    const Meeting::Visit& visit = meeting_.unpack(side, arcs_);
    const Cell from = ends_[side][visit.by];
    for (const Stretch stretch : across_open_ground(from, visit.corner, model_.rules().moves)) {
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
  std::array<std::span<const Cell>, 2> ends_;
  Ticks too_long_;
  Meeting meeting_;

  Ticks best_ = kNoBound;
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
