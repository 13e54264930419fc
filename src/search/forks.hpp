#pragma once

#include "grid/places.hpp"
#include "search/cell_labels.hpp"

namespace wayfield::detail {

/// A fork is a cell of a field that more than one step reaches at its least cost. This adds every
/// fork that the moves of a flying agent make to `forks`, and perhaps some other cells that were
/// reached. It is false, and leaves the work undone, where they are too many to be worth listing or
/// the task has prices that it cannot work out by rows.
[[nodiscard]] bool list_forks(Model& model, const Task& task, CellLabels& labels, Places& forks);

}  // namespace wayfield::detail
