// Given the junctions, covering searches find their catchments and the districts' vicinities.

#include <algorithm>
#include <atomic>
#include <map>
#include <numeric>

#include "index/highways.hpp"
#include "index/landmarks.hpp"

namespace wayfield::detail {
namespace {

/// On a smaller map most goals are in the vicinity, and on a larger one the highways would leave
/// too little room for landmarks.
constexpr std::size_t kFewestCells = 150'000;
constexpr std::size_t kMostCells = 2'200'000;
/// What the searches may expand for each cell of the map. Where they need more, cheapest ways do
/// not gather, and the highways would be vast and slow.
constexpr Budget kEffortOfCatchments = 300;
constexpr Budget kEffortOfVicinities = 900;

class HighwayPlanner {
 public:
  HighwayPlanner(Model& model, const Table<CellId>& junctions, StepScale scale, Effort& effort)
      : model_(model), effort_(effort), shape_(model.shape()), plane_(shape_) {
    for (const CellId id : junctions) {
      junctions_.push_back(shape_.cell(id));
      plane_.set(junctions_.back(), true);
    }
    searches_ = std::vector(effort.threads(shape_.cells()), CoveringSearch(model, plane_, scale));
  }

  bool find_catchments(bool inward, Catchments& catchments) {
    std::vector<Patches> patches(junctions_.size());
    const auto note = [&](std::size_t junction, const CoveringSearch& search) {
      patches[junction] = patches_of(search, junctions_[junction]);
    };
    if (!search_from_each(junctions_, inward, kEffortOfCatchments, note)) return false;

    Table<std::uint32_t>& first = catchments.first_patch;
    first.assign(blocks_of<Catchments::kSide>(shape_).cells() + 1, 0);
    for (const Patches& own : patches) {
      for (const auto& entry : own) ++first[entry.first];
      if (!effort_.report(1)) return false;
    }
    std::partial_sum(first.begin(), first.end(), first.begin());
    catchments.owners.resize(first.back());
    catchments.patches.resize(first.back());
    for (auto junction = std::uint32_t(patches.size()); junction-- > 0;) {
      for (const auto& [block, patch] : std::exchange(patches[junction], {})) {
        catchments.owners[--first[block]] = junction;
        catchments.patches[first[block]] = patch;
      }
      if (!effort_.report(1)) return false;
    }
    return true;
  }

  /// A way out of a district meets the lines between districts. If it passes no junction, its end
  /// is not covered from there either.
  bool find_vicinities(Table<Rect>& vicinities) {
    constexpr int kSide = HighwayPlan::kDistrictSide;
    std::vector<Cell> lines;
    for_each_cell(shape_.whole(), [&](Cell cell) {
      const bool on_line =
          (cell.x != 0 && cell.x % kSide == 0) || (cell.y != 0 && cell.y % kSide == 0);
      if (on_line && model_.footing().test(cell) && !plane_.test(cell)) lines.push_back(cell);
    });
    std::vector<Rect> boxes(lines.size());
    const auto note = [&](std::size_t root, const CoveringSearch& search) {
      for (const auto& visit : search.visits()) boxes[root] = including(boxes[root], visit.cell);
    };
    if (!search_from_each(lines, false, kEffortOfVicinities, note)) return false;

    for_each_cell(blocks_of<kSide>(shape_).whole(), [&](Cell district) {
      vicinities.push_back(shape_.around({district.x * kSide, district.y * kSide, kSide, kSide}));
    });
    for (std::size_t root = 0; root < lines.size(); ++root) {
      const Rect box = boxes[root];
      for_each_cell(shape_.around({lines[root].x - 1, lines[root].y - 1, 2, 2}), [&](Cell beside) {
        Rect& vicinity = vicinities[block_of<kSide>(shape_, beside)];
        vicinity =
            including(including(vicinity, {box.x, box.y}), {right(box) - 1, bottom(box) - 1});
      });
    }
    return true;
  }

 private:
  using Patches = std::map<CellId, Catchments::Patch>;  ///< By block.

  /// Whether the total is too much does not depend on the order, so threads change nothing.
  bool search_from_each(const std::vector<Cell>& roots, bool backward, Budget per_cell,
                        const auto& note) {
    std::atomic<Budget> allowed = Budget(shape_.cells()) * per_cell;
    const auto job = [&](unsigned thread, std::size_t root) {
      const Budget before = allowed;
      if (before <= 0) return;
      CoveringSearch& search = searches_[thread];
      search.begin(roots[root], backward);
      Budget left = before;
      const bool ended = search.advance(left) == Progress::ended;
      allowed -= ended ? before - left : before;
      if (ended) note(root, search);
    };
    return effort_.share_out(roots.size(), 0, 1, job) && allowed > 0;
  }

  [[nodiscard]] Patches patches_of(const CoveringSearch& search, Cell junction) const {
    Patches patches;
    const auto patch_at = [&](Cell cell) -> Catchments::Patch& {
      return patches[block_of<Catchments::kSide>(shape_, cell)];
    };
    patch_at(junction).set(junction, 0);
    for (const CoveringSearch::Visit& visit : search.visits()) {
      if (!search.stands(visit)) continue;
      // A cell on the way may have been covered since, by a tie that rounding hid from this one.
      for (Cell cell = visit.cell; patch_at(cell).at(cell) == kNoMove;) {
        patch_at(cell).set(cell, search.way_back(cell));
        cell = moved(cell, search.way_back(cell));
      }
    }
    return patches;
  }

  Model& model_;
  Effort& effort_;
  Shape shape_;
  BitPlane plane_;
  std::vector<Cell> junctions_;
  std::vector<CoveringSearch> searches_;  ///< One for each thread.
};

/// They must serve most routes, and leave room for the fewest landmarks.
bool worth_keeping(const Highways& highways, std::size_t cells) {
  const Table<Rect>& vicinities = highways.plan.vicinities;
  std::uint64_t near = 0;
  for (const Rect box : vicinities) near += std::uint64_t(box.width) * std::uint64_t(box.height);
  return near / vicinities.size() <= cells / 2 &&
         highways.bytes() + cells * kFewestLandmarks * sizeof(std::int32_t) <= kMostIndexBytes;
}

}  // namespace

std::unique_ptr<Highways> build_highways(Model& model, Table<CellId> junctions, StepScale scale,
                                         Effort& effort) {
  HighwayPlanner planner(model, junctions, scale, effort);
  HighwayPlan plan;
  effort.begin_stage(0.15);
  if (!planner.find_catchments(true, plan.inward)) return {};
  effort.begin_stage(0.15);
  if (!planner.find_catchments(false, plan.outward)) return {};
  effort.begin_stage(0.6);
  if (!planner.find_vicinities(plan.vicinities)) return {};
  plan.junctions = std::move(junctions);
  effort.begin_stage(0.1);
  return Highways::from_plan(model, std::move(plan), effort);
}

std::unique_ptr<Highways> build_highways(Model& model, Effort& effort) {
  const std::size_t cells = model.shape().cells();
  if (cells < kFewestCells || cells > kMostCells || !model.profile().has(kCosts) ||
      !only(model.profile().features, kHighwaySearch.handles)) {
    return {};
  }
  const StepScale scale = StepScale::of(model);
  effort.begin_stage(0.45);
  Table<CellId> junctions = choose_junctions(model, scale, effort);
  if (junctions.empty()) return {};
  auto highways = build_highways(model, std::move(junctions), scale, effort);
  return highways && worth_keeping(*highways, cells) ? std::move(highways) : nullptr;
}

}  // namespace wayfield::detail
