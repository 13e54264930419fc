#pragma once

#include "search/kernel.hpp"

// The accelerators. Each gives the costs that the general searches give, only sooner. Its own file
// lists the features that it handles.

namespace wayfield::detail {

/// Toward one goal.
extern const KernelType kJumpSearch;
/// Likewise, but only on a model that `suits_shaped_jumps`.
extern const KernelType kShapedJumpSearch;
[[nodiscard]] bool suits_shaped_jumps(Model& model);
extern const KernelType kCanonicalSearch;
/// Toward one goal, with 16 moves.
extern const KernelType kKnightSearch;
/// Toward one goal, with a turn cost; and only forward if it has `entries` or `every_heading`.
extern const KernelType kTurnSearch;
/// For how many expansions a general search should be tried, before one of those two.
[[nodiscard]] Budget trial_before_stops(const Task& task);
/// Forward from one start to one goal.
extern const KernelType kWaveSearch;
/// Forward to goals, with neither `entries` nor `every_heading`.
extern const KernelType kRunSearch;
/// Forward to goals, for an agent that flies.
extern const KernelType kSpaceSearch;
/// At any angle, toward goals.
extern const KernelType kTautSearch;
/// For a vehicle: forward toward goals, and for a field.
extern const KernelType kVehicleSearch;
extern const KernelType kVehicleField;
/// Only which cells a vehicle can reach: forward, with no `max_cost`, and each at a cost of 0.
extern const KernelType kVehicleReach;

// Given no goals, these leave a field in their labels.

extern const KernelType kBreadthFirstSearch;
extern const KernelType kLevelSearch;
/// At any angle among walls, and only for a field.
extern const KernelType kTautField;
/// At any angle among walls, for an agent with a radius.
extern const KernelType kDiscSearch;
/// At any angle, on any ground. It is close to the true costs, but not exact.
extern const KernelType kEikonalSearch;
/// Whether a disc's routes may pass where it has no room at a centre, though it has no wall there.
[[nodiscard]] bool may_squeeze(Model& model);
/// Only on a shape that `fits_tiles`.
extern const KernelType kTileSearch;
[[nodiscard]] bool fits_tiles(Shape shape);
/// For how many expansions a search by cells should be tried, before one by tiles.
[[nodiscard]] Budget trial_before_tiles(const Task& task);
/// The same three for an agent that flies.
extern const KernelType kBrickSearch;
[[nodiscard]] bool fits_bricks(Shape shape);
[[nodiscard]] Budget trial_before_bricks(const Task& task);

/// From what `FieldLegs::bytes` gave. Null if those do not fit the field.
[[nodiscard]] std::shared_ptr<const FieldLegs> restored_legs(const FieldData& field,
                                                             std::span<const std::uint8_t> bytes);

}  // namespace wayfield::detail
