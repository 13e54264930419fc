#include "wayfield/live_path.hpp"

#include <algorithm>
#include <utility>

#include "base/access.hpp"
#include "finder/finder.hpp"
#include "kernels/kernels.hpp"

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
  return grid.around(box, model.edit_reach());
}

/// A disc at any angle passes cells where it could not stand, and they do not tell where its legs
/// lie. So any edit that the disc could reach from within one of them may have blocked it.
std::optional<std::size_t> first_near_edit(const detail::Model& model, std::span<const Cell> cells,
                                           std::size_t from, std::uint64_t revision) {
  const auto edits = model.grid().edits_since(revision);
  for (std::size_t i = from; i < cells.size(); ++i) {
    const Rect box = box_of_steps(model, cells.subspan(i, 1));
    const auto meets = [box](Rect edit) { return !detail::intersection(edit, box).empty(); };
    if (!edits || std::ranges::any_of(*edits, meets)) return i;
  }
  return std::nullopt;
}

}  // namespace

LivePath::LivePath(const Pathfinder& pathfinder, std::vector<Cell> cells)
    : pathfinder_(pathfinder), cells_(std::move(cells)), checked_from_(cells_.size()) {
  const detail::Model& model = detail::Access::inside(pathfinder_)->model();
  revision_ = model.grid().revision;
  for (std::size_t first = 0; first < cells_.size(); first += kStepsInBox) {
    const std::size_t count = std::min(kStepsInBox + 1, cells_.size() - first);
    const Rect box = boxes_.emplace_back(box_of_steps(model, this->cells().subspan(first, count)));
    bounds_ = detail::including(bounds_, {box.x, box.y});
    bounds_ = detail::including(bounds_, {detail::right(box) - 1, detail::bottom(box) - 1});
  }
}

std::optional<std::size_t> LivePath::first_blocked(std::size_t from) {
  if (from >= cells_.size()) return std::nullopt;
  detail::Model& model = detail::Access::inside(pathfinder_)->model();
  if (model.profile().has(detail::kDiscs) || detail::may_squeeze(model)) {
    if (edited_near(0)) return first_near_edit(model, cells_, from, revision_);
    revision_ = model.grid().revision;
    checked_from_ = cells_.size();
    return std::nullopt;
  }
  // A unit that has come to the blocked cell no longer needs the step that led there.
  if (from < checked_from_ || (blocked_ && from >= *blocked_ && from != checked_from_) ||
      edited_near(from)) {
    blocked_ = pathfinder_.first_blocked(cells().subspan(from));
    if (blocked_) *blocked_ += from;
  }
  checked_from_ = from;
  revision_ = model.grid().revision;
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
