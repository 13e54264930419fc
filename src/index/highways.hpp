#pragma once

#include <cstdint>
#include <memory>

#include "index/catchments.hpp"
#include "index/covering_search.hpp"
#include "index/effort.hpp"

namespace wayfield::detail {

/// What a file holds of highways. It has no costs: they are measured on the map itself.
struct HighwayPlan {
  static constexpr int kDistrictSide = 64;

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(junctions, inward.first_patch, inward.owners, inward.patches,
                    outward.first_patch, outward.owners, outward.patches, vicinities);
  }

  Table<CellId> junctions;
  Catchments inward;   ///< The ways to each junction.
  Catchments outward;  ///< The ways from each.
  /// By district of 64 x 64 cells. From it to any cell outside this box, some cheapest way passes a
  /// junction.
  Table<Rect> vicinities;
};

/// The index of a large map with costs. Junctions are cells that many cheapest ways pass, and a
/// road leads from each to those that it reaches without passing another. Any junctions would give
/// exact routes; good ones give quick ones.
struct Highways {
  struct Road {
    double cost;
    std::uint32_t to;
  };
  /// A junction's costs to some others, which serve as landmarks, in whole units and rounded down.
  using Bearings = std::array<std::int16_t, 256>;
  /// Any greater cost is given as this, and so is no route.
  static constexpr std::int16_t kFar = 0x7FFF;

  /// Null if it was cancelled, and unless every part of the plan is in range, and every road can be
  /// walked.
  [[nodiscard]] static std::unique_ptr<Highways> from_plan(Model& model, HighwayPlan plan,
                                                           Effort& effort);

  [[nodiscard]] std::span<const Road> roads_from(std::uint32_t junction) const {
    return {roads.data() + first_road[junction], roads.data() + first_road[junction + 1]};
  }
  [[nodiscard]] std::size_t bytes() const {
    return plan.bytes() + bytes_of(cells, first_road, roads, bearings);
  }

  HighwayPlan plan;
  Table<Cell> cells;                ///< By junction.
  Table<std::uint32_t> first_road;  ///< By junction, and a last entry marks the end.
  Table<Road> roads;
  Table<Bearings> bearings;  ///< By junction.
  double unit = 0;           ///< Of the bearings.
};

/// False if it was cancelled.
[[nodiscard]] bool take_bearings(Highways& highways, Effort& effort);

/// In the order of their ids. None if it was cancelled.
[[nodiscard]] Table<CellId> choose_junctions(Model& model, StepScale scale, Effort& effort);
/// Null if it was cancelled, or if the searches from these junctions go too far or cost too much.
[[nodiscard]] std::unique_ptr<Highways> build_highways(Model& model, Table<CellId> junctions,
                                                       StepScale scale, Effort& effort);
/// Null if it was cancelled, or where highways would not pay.
[[nodiscard]] std::unique_ptr<Highways> build_highways(Model& model, Effort& effort);

/// For a few starts and goals, on a grid that has not been edited. It gives up if a goal lies in
/// the vicinity of a start.
extern const KernelType kHighwaySearch;

}  // namespace wayfield::detail
