#include "grid/grid_volume.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/parts.hpp"
#include "grid/grid_data.hpp"

namespace wayfield {

std::optional<std::string> detail::refuse_volume(const Layers& layers) {
  if (!layers.depth) return std::nullopt;
  if (!linked(kVolumesPart)) return left_out("volumes, which a `depth` makes");
  if (layers.rows() > kMaxRows) {
    return "a volume of " + text(*layers.depth) + " floors with " + text(layers.height) +
           " rows each is too large: the limit is " + text(kMaxRows) +
           " rows in all, so make x its longest axis";
  }
  if (!(layers.cell_depth >= 1 / kMaxAmount && layers.cell_depth <= kMaxAmount)) {
    return "the depth in `cell_size` is " + text(layers.cell_depth) + ", but must be from " +
           text(1 / kMaxAmount) + " to " + text(kMaxAmount);
  }
  if (layers.cell_sizes.size() > 1) return "a volume has one `cell_size` for all its rows";
  return std::nullopt;
}

Grid::Grid(std::int32_t width, std::int32_t height, std::int32_t depth)
    : Grid(Layers{.width = width, .height = height, .depth = depth}) {}

std::int32_t Grid::depth() const { return data_->floors; }
std::int32_t Grid::rows() const { return data_->shape.height; }
bool Grid::is_volume() const { return data_->volume; }
double Grid::cell_depth() const { return data_->cell_depth; }
Cell Grid::cell(Voxel voxel) const { return data_->cell_or_outside(voxel); }
Voxel Grid::voxel(Cell cell) const { return data_->voxel_of(cell); }

Voxel Grid::offset(Voxel from, Voxel to) const {
  const Cell by = offset(Cell{from.x, from.y}, Cell{to.x, to.y});
  return {by.x, by.y, to.z - from.z};
}

double Grid::distance(Voxel from, Voxel to) const {
  const auto [x, y, z] = offset(from, to);
  return std::hypot(data_->step_length({from.x, from.y}, {x, y}), z * cell_depth());
}

std::vector<Cell> Grid::cells(const std::vector<Voxel>& voxels) const {
  std::vector<Cell> all(voxels.size());
  std::ranges::transform(voxels, all.begin(), [this](Voxel one) { return cell(one); });
  return all;
}

std::vector<Voxel> Grid::voxels(std::span<const Cell> cells) const {
  std::vector<Voxel> all(cells.size());
  std::ranges::transform(cells, all.begin(), [this](Cell one) { return voxel(one); });
  return all;
}

void Grid::set_blocked(Cuboid block, bool blocked) {
  data_->for_each_slice(block, [&](Rect area) { set_blocked(area, blocked); });
}

void Grid::set_cost(Cuboid block, double cost) {
  data_->for_each_slice(block, [&](Rect area) { set_cost(area, cost); });
}

void Grid::set_class(Cuboid block, std::uint16_t cell_class) {
  data_->for_each_slice(block, [&](Rect area) { set_class(area, cell_class); });
}

void Grid::set_friction(Cuboid block, double friction) {
  data_->for_each_slice(block, [&](Rect area) { set_friction(area, friction); });
}

}  // namespace wayfield
