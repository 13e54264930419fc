#include "io/answers/vehicle_advice.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "io/answers/floors.hpp"
#include "io/places/yaws.hpp"
#include "io/text/message.hpp"
#include "lattice/motions.hpp"

namespace wayfield::io {
namespace {

class VehicleAdviser {
 public:
  VehicleAdviser(const Query& query, Pathfinder& finder, MapView map, const ExplainOptions& options)
      : query_(query), finder_(finder), map_(map), options_(options) {}

  [[nodiscard]] std::string no_room(bool at_goal) {
    const std::vector<Cell>& cells = at_goal ? query_.goals : query_.starts;
    const std::optional<double> heading = at_goal ? query_.goal_heading : query_.start_heading;
    const auto open = std::ranges::find_if(cells, [&](Cell cell) {
      return map_.grid.cost_at(cell, map_.rules) < kInfinity &&
             std::ranges::count(query_.blocked, cell) == 0;
    });
    if (open == cells.end() || (at_goal && query_.within)) return "";
    const bool turns = !map_.rules.footprint.empty();
    const auto anchors = at_goal ? options_.goal_anchors : options_.start_anchors;
    const Point anchor = anchors.size() == cells.size() ? anchors[open - cells.begin()] : Point{};
    std::vector<std::string> remedies;
    if (const std::string nearby = nearest_room(*open, anchor, at_goal); !nearby.empty()) {
      remedies.push_back(nearby);
    }
    const std::optional<double> other = heading ? nearest_fit(*open, *heading) : std::nullopt;
    if (other) remedies.push_back("at the heading " + rounded_text(*other, 4));
    const bool by_rounding = heading && is_clear({open->x + anchor.x, open->y + anchor.y, *heading},
                                                 finder_, query_.blocked);
    return concat("at the ", at_goal ? "goal" : "start", " the ", body(),
                  by_rounding ? " is clear as it was given, but on a cell's centre and in one of "
                                "the 16 headings it"
                              : "",
                  " overlaps a blocked cell", map_.grid.has_fences() ? ", a fence" : "",
                  " or the map's edge", turns && !other && !by_rounding ? ", however it faces" : "",
                  !remedies.empty() ? "; it fits " + list(remedies, "or")
                  : by_rounding     ? "; finer cells would help"
                                    : "; it fits nowhere near on this side of the walls, so check "
                                      "the place, and that its size is in the map's units");
  }

  [[nodiscard]] std::string no_way() {
    const Rules& rules = map_.rules;
    Query unturned = query_;
    unturned.start_heading = unturned.goal_heading = std::nullopt;
    if (!reaches({.class_costs = rules.class_costs}, unturned)) return "";

    Rules nimble = rules;
    nimble.turn_radius = 0;
    nimble.reverse_cost = 1;
    const std::string text =
        concat(query_.via.empty() ? "the goal" : "a `via` or the goal", " is unreachable, as ");
    std::vector<std::string> remedies;
    if (Rules backing = rules;
        !std::exchange(backing.reverse_cost, 1) && reaches(backing, query_)) {
      remedies.emplace_back("if `reverse_cost` let it reverse");
    }
    // A search that fails is the dearest kind, so few are tried.
    if (remedies.empty() && !reaches(nimble, query_)) {
      return concat(text, "no way has room for the ", body(), ", even if it turns on the spot");
    }
    if (const auto radius = smaller_radius(remedies.empty() ? 3 : 1)) {
      remedies.push_back("with a `turn_radius` of " + rounded_text(*radius, 4));
    }
    unturned.start_heading = query_.start_heading;
    if (remedies.empty() && query_.goal_heading && reaches(rules, unturned)) {
      remedies.emplace_back("facing another way");
    }
    if (remedies.empty()) {
      remedies.push_back(
          concat("with a `turn_radius` of 0", rules.reverse_cost ? "" : " and a `reverse_cost`"));
    }
    return concat(text, "the vehicle has too little room to turn; it could get there ",
                  list(remedies, "or"));
  }

 private:
  [[nodiscard]] std::string body() const {
    if (map_.rules.footprint.empty()) return "disc of `radius`";
    return map_.rules.radius > 0 ? "`footprint`, padded by `radius`," : "`footprint`";
  }

  /// Where snapping would move an end. It looks no further than a few times the body's size.
  [[nodiscard]] std::string nearest_room(Cell cell, Point anchor, bool at_goal) {
    const std::optional<double> heading = at_goal ? query_.goal_heading : query_.start_heading;
    double reach = map_.grid.cell_size().x;
    for (const auto [x, y] : map_.rules.footprint) reach = std::max(reach, std::hypot(x, y));
    const SnappedOnMap found =
        snapped_on(map_, finder_, {{cell}}, {&anchor, 1}, 3 * (reach + map_.rules.radius),
                   at_goal ? SnapUse::place : SnapUse::start, query_.blocked, {&heading, 1});
    if (found.moved[0] == 0) return "";
    const Cell there = found.places.cells[0];
    // A place of several cells is measured from their centres.
    const Cell by = map_.grid.offset(cell, there);
    const bool is_one = (at_goal ? query_.goals : query_.starts).size() == 1;
    const double moved =
        std::max(found.moved[0], is_one ? 0 : std::hypot(by.x, by.y) * map_.grid.cell_size().x);
    return concat("at ",
                  options_.locator != nullptr ? options_.locator->texts({&there, 1})[0]
                                              : cell_text(map_.grid, there),
                  " (", at_goal ? "`snap_goal` " : "`snap` ", std::ceil(moved * 100) / 100,
                  " moves it there)");
  }

  /// The nearest of the lattice's headings in which the body fits at a cell.
  [[nodiscard]] std::optional<double> nearest_fit(Cell cell, double wanted) {
    std::optional<double> best;
    const auto off = [&](double degrees) {
      return std::abs(std::remainder(degrees - wanted, 360));
    };
    for (detail::Heading heading = 0; heading < detail::kPoseHeadings; ++heading) {
      const double degrees = detail::degrees_of(detail::angle_of_heading(heading));
      if (best && off(*best) <= off(degrees)) continue;
      const Query stay{
          .starts = {cell}, .goals = {cell}, .blocked = query_.blocked, .start_heading = degrees};
      if (finder_.can_stand(cell, degrees) && (stay.blocked.empty() || finder_.route(stay))) {
        best = degrees;
      }
    }
    return best;
  }

  /// The first radius that will do, if it is halved so many times.
  [[nodiscard]] std::optional<double> smaller_radius(int tries) const {
    Rules rules = map_.rules;
    for (double radius = rules.turn_radius.value_or(0); radius > 0 && tries-- > 0;) {
      radius = radius < 2 * map_.grid.cell_size().x ? 0 : radius / 2;
      rules.turn_radius = radius;
      if (reaches(rules, query_)) return radius;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool reaches(const Rules& rules, Query query) const {
    query.algorithm = Algorithm::automatic;
    query.max_cost = kInfinity;
    return bool(Pathfinder::unprepared(map_.grid, rules).route(query, options_.work));
  }

  const Query& query_;
  Pathfinder& finder_;
  MapView map_;
  const ExplainOptions& options_;
};

}  // namespace

std::string vehicle_advice(Status status, const Query& query, Pathfinder& finder, MapView map,
                           const ExplainOptions& options) {
  if (!map.rules.turn_radius) return "";
  VehicleAdviser adviser(query, finder, map, options);
  if (status == Status::unreachable) return adviser.no_way();
  const bool blocked = status == Status::start_blocked || status == Status::goal_blocked;
  return blocked ? adviser.no_room(status == Status::goal_blocked) : "";
}

}  // namespace wayfield::io
