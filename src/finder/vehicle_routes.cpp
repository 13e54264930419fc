#include "finder/vehicle_routes.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "model/vehicle.hpp"

namespace wayfield::detail {
namespace {

/// Visits the piece that leads to each pose, with the position of that pose's cell in the path,
/// until `visit` returns false. The first piece stays where it is.
void for_each_piece(const Route& route, const auto& visit) {
  std::size_t position = 0;
  for (std::size_t i = 0; i < route.poses.size(); ++i) {
    const CellPose& pose = route.poses[i];
    if (position < route.steps() && cell_under({pose.x, pose.y}) != route.path[position])
      ++position;
    if (!visit(PathPiece::between(route.poses[i == 0 ? 0 : i - 1], pose), position)) return;
  }
}

/// Whether it could be a piece of a route on this map, whoever made it.
bool is_sound(Shape shape, const PathPiece& piece) {
  return piece.from.x > -1 && piece.from.x < shape.width && piece.from.y > -1 &&
         piece.from.y < shape.height && std::abs(piece.length) <= shape.width + shape.height &&
         std::abs(piece.turn) <= 91 * kDegree;
}

}  // namespace

std::optional<std::size_t> first_collision(Model& model, const Obstacles& obstacles,
                                           const Route& route, std::size_t from) {
  if (route.path.empty()) return std::nullopt;
  if (route.poses.empty()) {
    fail("a `turn_radius` makes a vehicle, which is judged by its poses; pass its whole route");
  }
  const auto vehicle = vehicle_of(model);
  const Surroundings around(model, &obstacles);
  std::optional<std::size_t> first;
  bool under_way = from == 0;
  for_each_piece(route, [&](const PathPiece& piece, std::size_t position) {
    if (position < from) return true;
    // The way to the first cell lies behind it already.
    const PathPiece ahead = std::exchange(under_way, true) ? piece : piece.part(1, 1);
    if (!is_sound(model.shape(), ahead) || !vehicle->clears(around, ahead)) first = position;
    return !first;
  });
  return first;
}

std::vector<double> costs_along_poses(Model& model, const Route& route) {
  const Rules& rules = model.rules();
  const StepCosts& prices = model.step_costs();
  const BitPlane& open = model.passable();
  std::vector<double> costs;
  std::vector<Passing> passings;
  double cost = 0;
  bool was_spinning = false;
  for_each_piece(route, [&](const PathPiece& piece, std::size_t /*position*/) {
    if (!is_sound(model.shape(), piece)) return false;
    passings.clear();
    piece.add_passings(passings);
    const double gear = piece.length < 0 ? rules.reverse_cost.value_or(1) : 1;
    for (const auto [cell, length] : passings) {
      if (!model.shape().contains(cell) || !open.test(cell)) return false;
      cost += length * model.grid().cell_size(0).x * gear * prices.scale *
              prices.charges.at(model.shape().id(cell), 1);
    }
    const bool spins = piece.length == 0 && piece.turn != 0;
    if (!std::exchange(was_spinning, spins) && spins) cost += rules.turn_cost;
    cost += rules.angle_cost * std::abs(piece.turn) / (90 * kDegree);
    costs.push_back(cost);
    return true;
  });
  costs.resize(route.poses.size(), kInfinity);
  return costs;
}

bool drives_straight(Model& model, const Obstacles& obstacles, Cell from, Cell to) {
  if (!model.shape().contains(from) || !model.shape().contains(to)) return false;
  if (from == to) return RoomTest(model, &obstacles, std::nullopt)(from);
  const Vec way = vec(to - from);
  return vehicle_of(model)->clears({model, &obstacles},
                                   {vec(from), std::atan2(-way.y, way.x), norm(way)});
}

}  // namespace wayfield::detail
