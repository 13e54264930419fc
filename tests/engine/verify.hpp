#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <ostream>
#include <span>

#include "engine/random_world.hpp"
#include "engine/reference.hpp"

namespace wayfield {

// How GoogleTest shows these in a failure.
std::ostream& operator<<(std::ostream& out, Cell cell);
std::ostream& operator<<(std::ostream& out, Status status);

}  // namespace wayfield

namespace wayfield::test {

inline constexpr std::array kAlgorithms{Algorithm::automatic, Algorithm::bfs, Algorithm::dijkstra,
                                        Algorithm::astar, Algorithm::jps};

/// Well inside the promised millionth.
[[nodiscard]] bool same_cost(double got, double expected);

/// The route has the status, ends and cost that the reference works out for the query, and its path
/// is legal, names its links and costs what it says.
void verify_route(const Reference& reference, const Query& query, const Route& route);
/// The least cost of a route for the query that also passes the cell, on any of its legs.
[[nodiscard]] double cheapest_by_way_of(const Reference& reference, const Query& query, Cell cell);

/// That cost alone; infinite if there is no route.
[[nodiscard]] double expected_cost(const Reference& reference, const Query& query);

/// Each cell has the reference's cost, and its directions and links lead at that cost to the place
/// that it names as the nearest.
void verify_field(const Reference& reference, const FieldQuery& query, bool backward,
                  const Field& field);
/// The step that a cell's direction stands for, if that is legal and leads to `Field::next`.
[[nodiscard]] std::optional<Arc> arc_of(const Reference& reference, const Field& field,
                                        bool backward, Cell cell);

/// Every algorithm that applies, an index and both fields find just this cost, to the last bit.
void expect_cost(const Grid& grid, const Rules& rules, Cell start, Cell goal, double cost);

void verify_matrix(const Reference& reference, const MatrixQuery& query, const Matrix& matrix);

/// Each leg is legal and no dearer than its steps, and no waypoint could be dropped.
void verify_waypoints(const Reference& reference, const Query& query, const Route& route);
/// Each cell before it can be reached by a step or a straight leg, and it cannot. No leg stands in
/// for a link.
void verify_first_blocked(const Reference& reference, const Route& route,
                          std::optional<std::size_t> first_blocked);

[[nodiscard]] Field field_of(Pathfinder& finder, const FieldQuery& query, bool backward,
                             const Work& work = {});
/// To the last bit.
void expect_identical(const Field& one, const Field& other);

/// Runs `check` once with each instruction set forced; or just once, if WAYFIELD_ISA forces one.
void for_each_isa(const std::function<void()>& check);

}  // namespace wayfield::test
