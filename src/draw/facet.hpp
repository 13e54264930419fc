#pragma once

// A volume is drawn as flat maps: one for each floor, or three projections.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "wayfield/pictures.hpp"

namespace wayfield::draw {

/// How a volume falls on a plane. Axes 0, 1 and 2 are x, y and z.
struct Projection {
  int across = 0;
  int down = 1;
  int top_floor = 0;  ///< Floors are counted down from this one, so that z is up.
  /// Along each axis, 2 to this power of a vast volume's cells fall on one.
  std::array<int, 3> shifts{};

  [[nodiscard]] Cell cell_of(Voxel at) const {
    const std::array place{at.x, at.y, top_floor - at.z};
    return {place[across] >> shifts[across], place[down] >> shifts[down]};
  }
};

/// A flat map that stands for a floor of a volume, or for all of it as seen from one side.
struct Facet {
  std::string label;
  Grid grid;
  Rules rules{};
  std::optional<int> floor{};  ///< None for a projection.
  Projection projection{};
  /// For each cell of a projection, how much wall lies in the line of sight: from 0 for the least
  /// to 1 for the most. It is empty where that does not vary.
  std::vector<float> haze{};

  /// None for a voxel of another floor.
  [[nodiscard]] std::optional<Cell> find(Voxel voxel) const {
    return floor && *floor != voxel.z ? std::nullopt : std::optional(projection.cell_of(voxel));
  }
};

/// None for a flat map. The floors, from the lowest, if the agent keeps to them and they are not
/// too many. Else the projections.
[[nodiscard]] std::vector<Facet> facets_of(MapView map);

/// From above, from the front and from the side.
[[nodiscard]] std::vector<Facet> projections_of(MapView map);
/// For each cell of a projection, the least of the volume's costs in the line of sight.
[[nodiscard]] std::vector<double> least_in_sight(const Facet& facet, const Grid& volume,
                                                 const CostPatch& patch);

}  // namespace wayfield::draw
