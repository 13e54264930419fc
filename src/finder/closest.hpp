#pragma once

#include <span>
#include <vector>

#include "finder/nearest.hpp"
#include "finder/reach_flood.hpp"
#include "search/cell_labels.hpp"

namespace wayfield::detail {

/// The regions that hold some of a set of cells.
class RegionSet {
 public:
  void assign(const Regions& regions, std::span<const Cell> cells);
  void assign(const VolumeRegions& regions, std::span<const Cell> cells);
  /// For an open cell.
  [[nodiscard]] bool holds(Cell cell) const;

 private:
  void gather(std::span<const Cell> cells);
  [[nodiscard]] std::uint32_t region_at(Cell cell) const {
    return regions_ != nullptr ? regions_->at(cell) : in_volume_->at(cell);
  }

  const Regions* regions_ = nullptr;
  const VolumeRegions* in_volume_ = nullptr;
  std::vector<std::uint32_t> sorted_;
};

/// Both put in `closest` the reachable cells that are nearest to any goal in a straight line. On
/// walls alone that needs no search: only the ends of runs around each goal are looked at.
void closest_in_regions(Model& model, const RegionSet& reachable, Aims goals, Places& closest);
void closest_in_field(const Model& model, const CellLabels& reachable, Aims goals, Places& closest);

/// Puts in `closest` the nearest cells where the agent can stand, of those that have not been
/// proven out of reach. If a search reaches any of them, no other cell need be looked at. Either
/// proof may be null.
void closest_candidates(Model& model, const Obstacles& obstacles, const ReachFlood* out_of_reach,
                        const RegionSet* reachable, Aims goals, Places& closest,
                        const CellTest& also = {});

}  // namespace wayfield::detail
