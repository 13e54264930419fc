#include "wayfield/live_path.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/access.hpp"
#include "finder/route_check.hpp"
#include "lattice/swath.hpp"

namespace wayfield {
namespace {

using detail::operator+;

constexpr std::size_t kStepsInBox = 32;

/// Where an edit could change the steps or the straight legs between some cells.
Rect box_of_steps(const detail::Model& model, std::span<const Cell> cells) {
  const detail::GridData& grid = model.grid();
  Rect box;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    // No edit opens a step to or from a cell outside the grid.
    if (!grid.shape.contains(cells[i])) continue;
    box = detail::including(box, cells[i]);
    if (i == 0 || !grid.wraps() || !grid.shape.contains(cells[i - 1])) continue;
    box = detail::including(box, cells[i - 1] + grid.offset(cells[i - 1], cells[i]));
  }
  if (const Rules& rules = model.given_rules(); model.drives()) {
    const detail::Outline outline(rules.footprint, rules.radius, grid.cell_size(0).x);
    return grid.around(box, std::int64_t(outline.reach) + 2);
  }
  // A leg feels the heights round its cells, and a missing one is carried on from two cells away.
  return model.around(box, model.edit_reach() + (model.any_angle() ? 2 : 0));
}

void widen(Rect& box, Rect other) {
  box = detail::including(box, {other.x, other.y});
  box = detail::including(box, {detail::right(other) - 1, detail::bottom(other) - 1});
}

}  // namespace

LivePath::LivePath(const Pathfinder& pathfinder, std::vector<Cell> cells)
    : pathfinder_(pathfinder), route_{.path = std::move(cells)} {
  lay_boxes();
}

void LivePath::lay_boxes() {
  const detail::Model& model = detail::Access::inside(pathfinder_)->model();
  revision_ = model.grid().revision;
  checked_from_ = cells().size();
  for (std::size_t first = 0; first < cells().size(); first += kStepsInBox) {
    const std::size_t count = std::min(kStepsInBox + 1, cells().size() - first);
    boxes_.push_back(box_of_steps(model, cells().subspan(first, count)));
  }
  // A smoothed leg counts until the unit has taken the last of the steps that it replaces.
  detail::for_each_shortcut(route_, [&](std::size_t start, std::size_t end) {
    widen(boxes_[(end - 1) / kStepsInBox],
          box_of_steps(model, std::array{cells()[start], cells()[end]}));
  });
  for (const Rect box : boxes_) widen(bounds_, box);
}

std::optional<std::size_t> LivePath::first_blocked(std::size_t from) {
  if (from >= cells().size()) return std::nullopt;
  detail::Finder& finder = *detail::Access::inside(pathfinder_);
  // A unit that has come to the blocked cell no longer needs the step that led there. A turn or a
  // run that is barred begins some steps earlier, so any move may leave it behind.
  const bool left_behind = blocked_ && from != checked_from_ &&
                           (from >= *blocked_ || detail::limits_turns_or_runs(finder.model()));
  if (from < checked_from_ || left_behind || edited_near(from)) {
    blocked_ = detail::first_blocked(finder, route_, from, {});
  }
  checked_from_ = from;
  revision_ = finder.model().grid().revision;
  return blocked_;
}

bool LivePath::edited_near(std::size_t from) const {
  const auto edits = detail::Access::inside(pathfinder_)->model().grid().edits_since(revision_);
  return !edits || std::ranges::any_of(*edits, [&](Rect edit) {
    const auto meets = [edit](Rect box) { return !detail::intersection(edit, box).empty(); };
    return meets(bounds_) &&
           std::ranges::any_of(std::span(boxes_).subspan(from / kStepsInBox), meets);
  });
}

}  // namespace wayfield
