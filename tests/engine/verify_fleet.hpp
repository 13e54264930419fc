#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/random_world.hpp"
#include "engine/reference_time.hpp"

namespace wayfield::test {

// The rules of a fleet as the manual states them. Nothing here shares code with the solvers.

/// Whether two steps or waits of one tick end in one cell, swap, or meet halfway along diagonals.
[[nodiscard]] bool steps_collide(const Geometry& geometry, Cell from, Cell to, Cell other_from,
                                 Cell other_to);

/// Each agent waits or takes a legal step, and no two collide.
void verify_tick(const Reference& reference, std::span<const Cell> before,
                 std::span<const Cell> after);

/// The plan was found; its paths lead from the starts to goals, end at their last arrivals, never
/// collide and keep clear of the `traffic`, which stands for `FleetQuery::busy`; and its figures
/// agree with them. The reference must block what the query blocks.
void verify_fleet(const Reference& reference, const FleetQuery& query, const FleetPlan& plan,
                  const Traffic& traffic = {});

/// No agent leaves a cell and comes back, unless the cell was needed or busy in between.
void verify_no_excursions(const FleetQuery& query, const FleetPlan& plan,
                          const Traffic& traffic = {});

/// The least sum of last arrivals, if there is a plan, by Dijkstra's algorithm over all agents at
/// once. The starts must not be busy. Keep cells to the power of agents, times the traffic's ticks,
/// to thousands.
[[nodiscard]] std::optional<Tick> cheapest_fleet(const Reference& reference,
                                                 const FleetQuery& query,
                                                 const Traffic& traffic = {});

/// Every lattice and shape that a fleet takes. Add `kSmall` for a tiny one.
inline constexpr unsigned kFleetFeatures =
    kCosts | kHeights | kClasses | kShapes | kOrNoShape | kOrVolume;

/// A `random_world` without the rules that a fleet refuses.
[[nodiscard]] World random_fleet_world(Random& random, unsigned features = kFleetFeatures);

/// So many agents, or fewer if there is no room, each of which could reach its goal if it were
/// alone. There may still be no plan. It has no limit of time or work.
[[nodiscard]] FleetQuery random_fleet(Random& random, const Reference& reference, int agents);
/// The same, but there is a plan: the goals are where so many ticks of random moves lead.
[[nodiscard]] FleetQuery solvable_fleet(Random& random, const Reference& reference, int agents,
                                        int ticks = 30);

}  // namespace wayfield::test
