#include "wayfield/pathfinder.hpp"

#include "finder/finder.hpp"
#include "finder/refusals.hpp"
#include "search/sight.hpp"

namespace wayfield {

using detail::Access;
using detail::Terrain;

namespace {

detail::Sight sight_among(detail::Finder& finder, std::span<const Cell> blocked) {
  finder.space.obstacles.assign(blocked);
  return {finder.terrain(), finder.space.obstacles};
}

}  // namespace

Route detail::Finder::route(const Query& query, const Work& work) {
  travel([&] {
    journey.begin(query);
    const auto advance = [&](std::uint64_t expansions) { return journey.advance(expansions); };
    if (!run_to_end(work, terrain().shape(), advance)) journey.fail(Status::cancelled);
  });
  return std::move(journey.route());
}

Route detail::Finder::route(Cell start, Cell goal) {
  pair_.starts[0] = start;
  pair_.goals[0] = goal;
  return route(pair_, {});
}

namespace {

/// On walls, what the first query needs is ready beforehand, so that it is as quick as the rest.
void get_ready(detail::Workspace& space) {
  Terrain& terrain = *space.terrain;
  if (space.index && space.index->hierarchy) {
    std::ignore = terrain.step_costs();
    std::ignore = space.kernel(detail::KernelKind::hierarchy);
  }
  if (!terrain.profile().walls_alone()) return;
  std::ignore = terrain.regions();
  std::ignore = terrain.masks();
  if (terrain.profile().countable) std::ignore = terrain.jump_lanes();
}

}  // namespace

Pathfinder::Pathfinder(const Grid& grid, const Rules& rules) {
  if (const auto reason = refusal(grid, rules)) detail::fail(*reason);
  data_ = std::make_unique<detail::Finder>(std::make_shared<Terrain>(Access::inside(grid), rules));
  get_ready(data_->space);
}

Pathfinder::Pathfinder(const Index& index) {
  data_ = std::make_unique<detail::Finder>(Access::inside(index)->terrain, Access::inside(index));
  get_ready(data_->space);
}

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

std::optional<std::string> Pathfinder::refusal(const Query& query) {
  auto refusal = detail::refuse_query(data_->terrain(), query);
  return refusal ? std::optional(std::move(refusal->reason)) : std::nullopt;
}

std::optional<std::string> Pathfinder::field_refusal(const FieldQuery& query) const {
  auto refusal = detail::refuse_field(data_->terrain().shape(), query);
  return refusal ? std::optional(std::move(refusal->reason)) : std::nullopt;
}

const Rules& Pathfinder::rules() const { return data_->terrain().rules(); }

Route Pathfinder::route(Cell start, Cell goal) { return data_->route(start, goal); }
Route Pathfinder::route(const Query& query, const Work& work) { return data_->route(query, work); }

Field Pathfinder::field_from(Cell place) { return field_from(FieldQuery{{place}}); }
Field Pathfinder::field_to(Cell place) { return field_to(FieldQuery{{place}}); }
Field Pathfinder::field_from(const FieldQuery& query, const Work& work) {
  return data_->field(query, false, work);
}
Field Pathfinder::field_to(const FieldQuery& query, const Work& work) {
  return data_->field(query, true, work);
}

bool Pathfinder::can_stand(Cell cell) {
  return data_->terrain().shape().contains(cell) && data_->terrain().footing().test(cell);
}

std::optional<std::size_t> Pathfinder::first_blocked(std::span<const Cell> path,
                                                     std::span<const Cell> blocked) {
  const detail::Sight sight = sight_among(*data_, blocked);
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (!sight.can_stand(path[i])) return i;
    if (i == 0 || sight.may_step(path[i - 1], detail::move_between(path[i - 1], path[i]))) continue;
    if (!sight.leg_cost(path[i - 1], path[i])) return i;
  }
  return std::nullopt;
}

bool Pathfinder::line_of_sight(Cell from, Cell to, std::span<const Cell> blocked) {
  const detail::Sight sight = sight_among(*data_, blocked);
  return sight.can_stand(from) && sight.can_stand(to) && sight.leg_cost(from, to).has_value();
}

}  // namespace wayfield
