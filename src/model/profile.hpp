#pragma once

#include <cstdint>

#include "base/parts.hpp"
#include "grid/grid_data.hpp"
#include "lattice/move_table.hpp"
#include "lattice/voxel_moves.hpp"
#include "model/charges.hpp"

namespace wayfield::detail {

/// The ways in which a problem can differ from the plainest: walls on square cells, and 4 moves.
/// A kernel lists those that it handles, so it never meets one that is added later.
using Features = std::uint64_t;
enum Feature : Features {
  kCosts = 1ULL << 0,           ///< Cells differ in their charge.
  kSlopes = 1ULL << 1,          ///< Heights change what steps cost.
  kHeightLimits = 1ULL << 2,    ///< Heights forbid some steps, perhaps only one way.
  kOblongCells = 1ULL << 3,     ///< Cells are not all one square.
  kUnevenRows = 1ULL << 4,      ///< They differ in size from row to row.
  kDiagonals = 1ULL << 5,       ///< There are at least 8 moves.
  kKnights = 1ULL << 6,         ///< There are at least 16.
  kMixedLengths = 1ULL << 7,    ///< Moves differ in length.
  kTurns = 1ULL << 8,           ///< Some turn costs something, or the heading matters otherwise.
  kTies = 1ULL << 9,            ///< A cheapest route may be longer than it need be.
  kFreeDiagonals = 1ULL << 10,  ///< Cells are free, and diagonals do not have their true length.
  kHexagons = 1ULL << 11,
  kWrapped = 1ULL << 12,
  kLeaps = 1ULL << 13,
  kBarriers = 1ULL << 14,  ///< There are fences or one-way cells, or floors at any angle.
  kLinks = 1ULL << 15,
  kFineLinks = 1ULL << 16,     ///< Their costs cannot be counted in fractions of a straight step.
  kOtherRule = 1ULL << 17,     ///< A rule is in use of which `Profile` knows nothing.
  kBlockedCells = 1ULL << 18,  ///< The query has some.
  kStepRule = 1ULL << 19,      ///< The query has one.
  kWatcher = 1ULL << 20,       ///< The search has one.
  kEveryGoal = 1ULL << 21,     ///< The search is for the cost of each goal.
  kEdits = 1ULL << 22,         ///< The search is to `resume` after edits, rather than start again.
  kStartCosts = 1ULL << 23,    ///< The places of a field have them.
  kLegs = 1ULL << 24,          ///< Routes go by straight legs, at any angle.
  /// Those are a disc's, among plain walls. They may pass where it fits at no cell's centre.
  kDiscs = 1ULL << 25,
  kLongSteps = 1ULL << 26,   ///< There are 32 moves.
  kFriction = 1ULL << 27,    ///< Some place has any, and it is not in the charges.
  kAngles = 1ULL << 28,      ///< Turns differ by their angle, in price or in being allowed.
  kRuns = 1ULL << 29,        ///< A straight line has a least or a most number of steps.
  kHeadings = 1ULL << 30,    ///< The query has a start or a goal heading, and so `kTurns` too.
  kVehicle = 1ULL << 31,     ///< The agent drives on a state lattice, and takes no steps.
  kFloors = 1ULL << 32,      ///< The grid has several, whose rows follow each other.
  kVoxels = 1ULL << 33,      ///< The agent flies through a volume, by `Model::voxel_moves`.
  kClimbs = 1ULL << 34,      ///< Those moves are not `reversible`, or heights have a `climb_cost`.
  kWalker = 1ULL << 35,      ///< The agent walks on the blocked cells of a volume.
  kManyFloors = 1ULL << 36,  ///< As `Model::has_many_floors`.
};

/// With no more than these, a cost is a count of straight steps and a count of diagonal ones.
inline constexpr Features kCountedSteps = kDiagonals | kMixedLengths | kTies;
/// With no more than these, an open straight line is the cheapest way.
inline constexpr Features kLevelGround =
    kCountedSteps | kOblongCells | kKnights | kTurns | kFreeDiagonals;
/// With no more than these, only walls decide which cells reach which.
inline constexpr Features kWallsAlone = kLevelGround | kUnevenRows | kLongSteps;
/// A kernel that takes its moves from `MoveMasks` handles these with no more ado.
inline constexpr Features kInMasks = kHeightLimits | kHexagons | kBarriers | kFloors;
/// And these, if it also takes the `FarSteps` from gates.
inline constexpr Features kThroughGates = kWrapped | kLinks | kFineLinks;
/// With no more than these, the model has `Regions`.
inline constexpr Features kShapedWalls =
    kWallsAlone | kHexagons | kBarriers | kFloors | kThroughGates;
/// With no more than these, a shortest route at any angle is a taut string.
inline constexpr Features kTautGround =
    kLegs | kCountedSteps | kOblongCells | kBarriers | kFloors | kThroughGates;

[[nodiscard]] constexpr bool only(Features features, Features handled) {
  return (features & ~handled) == 0;
}

/// Those that no model has, since the parts that they need are not linked.
[[nodiscard]] WAYFIELD_INLINE Features features_left_out() {
  return (linked(kAnyAnglePart) ? 0 : kLegs | kDiscs) |
         (linked(kVehiclesPart) ? 0 : Features{kVehicle}) |
         (linked(kVolumesPart) ? 0 : kFloors | kVoxels | kWalker | kManyFloors);
}

/// What a model can vouch for.
struct Profile {
  Profile() = default;
  Profile(const GridData& grid, const Rules& rules, const MoveTable& moves,
          const VoxelMoves& flight);

  [[nodiscard]] WAYFIELD_INLINE bool has(Features any) const {
    return (features & any & ~features_left_out()) != 0;
  }

  Features features = 0;
  Range charges;
  double least_friction = 0;  ///< What a unit of any step costs, beyond the least charge's share.
  double typical_low_charge = 1;  ///< Above 0, and few cells cost less. It only tunes the queues.
  bool priced_classes = false;    ///< Some class costs neither 1 nor infinity.
};

}  // namespace wayfield::detail
