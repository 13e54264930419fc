#include "wayfield/pathfinder.hpp"

#include "base/access.hpp"
#include "finder/finder.hpp"
#include "finder/refusals.hpp"
#include "finder/route_check.hpp"
#include "finder/sight.hpp"
#include "finder/vehicle_routes.hpp"
#include "kernels/kernels.hpp"
#include "model/vehicle.hpp"

namespace wayfield {

using detail::Access;
using detail::Finder;
using detail::Model;

namespace {

std::optional<std::string> reason_of(std::optional<detail::Refusal> refusal) {
  return refusal ? std::optional(std::move(refusal->reason)) : std::nullopt;
}

bool stands(Model& model, Cell cell, std::optional<double> heading) {
  return model.shape().contains(cell) && model.footing().test(cell) &&
         detail::RoomTest(model, nullptr, heading)(cell);
}

/// On walls, and on ground that is mostly alike, what the first query needs is ready beforehand, so
/// that it is as quick as the rest.
void get_ready(detail::Workspace& space) {
  Model& model = *space.model;
  if (model.profile().has(detail::kVehicle)) std::ignore = detail::vehicle_of(model);
  // In a volume that is full of small walls, they would take longer than most queries.
  if (model.suits_volume_regions() &&
      detail::VolumeRegions::likely_runs(model.footing()) <= model.shape().cells() / 64) {
    std::ignore = model.volume_regions(true);
  }
  const bool shaped_jumps = detail::suits_shaped_jumps(model);
  const bool has_regions =
      detail::only(model.profile().features, detail::kShapedWalls | detail::kLegs);
  if (!shaped_jumps && !has_regions) return;
  if (has_regions) std::ignore = model.regions();
  if (!model.any_angle()) std::ignore = model.masks();
  const auto& kernel =
      detail::choose({.shape = model.shape(),
                      .features = model.profile().features,
                      .index = space.index && space.index->current() ? space.index.get() : nullptr,
                      .shaped_jumps = shaped_jumps})
          .kernel;
  if (kernel.breaks_ties) space.relay.kernel(kernel);
}

}  // namespace

Pathfinder Pathfinder::unprepared(const Grid& grid, const Rules& rules) {
  if (const auto reason = refusal(grid, rules)) detail::fail(*reason);
  return Pathfinder(std::make_unique<Finder>(std::make_shared<Model>(Access::inside(grid), rules)));
}

Pathfinder::Pathfinder(const Grid& grid, const Rules& rules) : Pathfinder(unprepared(grid, rules)) {
  get_ready(data_->space);
}

Pathfinder::Pathfinder(const Index& index) {
  data_ = std::make_unique<Finder>(Access::inside(index)->model, Access::inside(index));
  get_ready(data_->space);
}

Pathfinder::Pathfinder(std::unique_ptr<Finder> data) : data_(std::move(data)) {}
Pathfinder::Pathfinder(const Pathfinder& other) : data_(other.data_->sibling()) {}
Pathfinder& Pathfinder::operator=(const Pathfinder& other) {
  if (this != &other) data_ = other.data_->sibling();
  return *this;
}
Pathfinder::Pathfinder(Pathfinder&& other) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&& other) noexcept = default;
Pathfinder::~Pathfinder() = default;

std::optional<std::string> Pathfinder::refusal(const Grid& grid, const Rules& rules) {
  return detail::refuse_rules(*Access::inside(grid), rules);
}

std::optional<std::string> Pathfinder::refusal(const Query& query) const {
  return reason_of(detail::refuse_query(data_->model(), query));
}

std::optional<std::string> Pathfinder::field_refusal(const FieldQuery& query) const {
  return reason_of(detail::refuse_field(data_->model(), query));
}

std::optional<std::string> Pathfinder::matrix_refusal(const MatrixQuery& query) const {
  return reason_of(detail::refuse_matrix(data_->model(), query));
}

std::optional<std::string> Pathfinder::corridor_refusal(const Query& query, Slack slack) const {
  return reason_of(detail::refuse_corridor(data_->model(), query, slack));
}

std::optional<std::string> Pathfinder::network_refusal(const NetworkQuery& query) const {
  return reason_of(detail::refuse_network(data_->model(), query));
}

const Rules& Pathfinder::rules() const { return data_->model().given_rules(); }

Route Pathfinder::route(Cell start, Cell goal) {
  return data_->answer([&](Finder& finder) { return finder.route(start, goal); });
}
Route Pathfinder::route(Voxel start, Voxel goal) {
  const detail::GridData& grid = data_->model().grid();
  return route(grid.cell_or_outside(start), grid.cell_or_outside(goal));
}
Route Pathfinder::route(const Query& query, const Work& work) {
  return data_->answer([&](Finder& finder) { return finder.route(query, work); });
}

Field Pathfinder::field_from(Cell place) {
  return data_->answer([&](Finder& finder) { return finder.field({{place}}, false, {}); });
}
Field Pathfinder::field_to(Cell place) {
  return data_->answer([&](Finder& finder) { return finder.field({{place}}, true, {}); });
}
Field Pathfinder::field_from(Voxel place) {
  return field_from(data_->model().grid().cell_or_outside(place));
}
Field Pathfinder::field_to(Voxel place) {
  return field_to(data_->model().grid().cell_or_outside(place));
}
Field Pathfinder::field_from(const FieldQuery& query, const Work& work) {
  return data_->answer([&](Finder& finder) { return finder.field(query, false, work); });
}
Field Pathfinder::field_to(const FieldQuery& query, const Work& work) {
  return data_->answer([&](Finder& finder) { return finder.field(query, true, work); });
}

Matrix Pathfinder::matrix(const MatrixQuery& query, const Work& work) {
  return data_->answer([&](Finder& finder) { return finder.matrix(query, work); });
}

Corridor Pathfinder::corridor(const Query& query, Slack slack, const Work& work) {
  return data_->answer([&](Finder& finder) { return finder.corridor(query, slack, work); });
}

Network Pathfinder::network(const NetworkQuery& query, const Work& work) {
  return data_->answer([&](Finder& finder) { return finder.network(query, work); });
}

bool Pathfinder::can_stand(Cell cell) const { return stands(data_->model(), cell, std::nullopt); }
bool Pathfinder::can_stand(Cell cell, double heading) const {
  return stands(data_->model(), cell, heading);
}

std::optional<std::size_t> Pathfinder::first_blocked(std::span<const Cell> path,
                                                     std::span<const Cell> blocked) {
  return data_->lend([&](Finder& finder) { return detail::first_blocked(finder, path, blocked); });
}

std::optional<std::size_t> Pathfinder::first_blocked_in(const Route& route,
                                                        std::span<const Cell> blocked) {
  return data_->lend(
      [&](Finder& finder) { return detail::first_blocked(finder, route, 0, blocked); });
}

std::optional<std::size_t> Pathfinder::first_busy(const Route& route, const Reservations& busy,
                                                  std::optional<AtGoal> at_goal) const {
  detail::check_tick("start_time", route.start_time.value_or(0));
  return detail::Traffic(data_->model(), busy, at_goal)
      .first_busy(route.path, route.start_time.value_or(0));
}

bool Pathfinder::line_of_sight(Cell start, Cell goal, std::span<const Cell> blocked) {
  if (const auto refusal = detail::refuse_sight_of_walker(data_->model(), "line_of_sight")) {
    detail::fail(refusal->reason);
  }
  return data_->lend([&](Finder& finder) {
    finder.space.obstacles.assign(blocked);
    if (finder.model().drives()) {
      return detail::drives_straight(finder.model(), finder.space.obstacles, start, goal);
    }
    const detail::Sight sight(finder.model(), finder.space.obstacles);
    return sight.can_stand(start) && sight.can_stand(goal) && sight.sees(start, goal);
  });
}

}  // namespace wayfield
