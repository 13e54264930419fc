#include "finder/workspace.hpp"

#include <utility>

#include "search/kernels.hpp"

namespace wayfield::detail {
namespace {

std::unique_ptr<Kernel> make_kernel(KernelKind kind, Workspace& space) {
  Terrain& terrain = *space.terrain;
  CellLabels& labels = space.labels;
  switch (kind) {
    case KernelKind::jumps:
      return make_jump_search(terrain);
    case KernelKind::canonical:
      return make_canonical_search(terrain);
    case KernelKind::breadth_first:
      return make_breadth_first_search(terrain, labels);
    case KernelKind::costs:
      return make_cost_search(terrain, labels);
    case KernelKind::tiles:
      return make_tile_search(terrain, labels, space.kernel(KernelKind::costs));
    case KernelKind::waves:
      return make_wave_search(
          terrain, space.kernel(suits_tiles(terrain) ? KernelKind::tiles : KernelKind::costs));
    case KernelKind::turns:
      return make_turn_search(terrain, labels);
    case KernelKind::hierarchy:
      return make_hierarchy_search(terrain, *space.index->hierarchy);
  }
  return nullptr;
}

}  // namespace

Workspace::Workspace(std::shared_ptr<Terrain> shared_terrain,
                     std::shared_ptr<const IndexData> shared_index)
    : terrain(std::move(shared_terrain)),
      index(std::move(shared_index)),
      labels(terrain->shape(), terrain->rules().moves == 16 ? 2 : 1),
      obstacles(*terrain),
      starts(terrain->shape()),
      goals(terrain->shape()) {}

Kernel& Workspace::kernel(KernelKind kind) {
  std::unique_ptr<Kernel>& slot = kernels_[std::size_t(kind)];
  if (!slot) slot = make_kernel(kind, *this);
  return *slot;
}

Kernel& Workspace::break_ties(Kernel& search, const Task& task) {
  if (!tie_search_) tie_search_ = std::make_unique<TieSearch>(*terrain, labels);
  tie_search_->follow(search);
  tie_search_->begin(task);
  return *tie_search_;
}

}  // namespace wayfield::detail
