#pragma once

#include "flags/flags.hpp"
#include "flags/map_flags.hpp"
#include "flags/place_flags.hpp"
#include "flags/rule_flags.hpp"
#include "wayfield/many_routes.hpp"
#include "wayfield/window.hpp"

namespace wayfield::cli {

/// What every query of a command has in common: all but its starts and goals.
class GoalFlags {
 public:
  void declare(const Flags& command);

  void add_markers(std::vector<std::string>& markers) const {
    via_.add_markers(markers);
    visit_.add_markers(markers);
  }
  [[nodiscard]] bool smooths() const { return query_.smooth; }
  /// With `CutEnds::via`. It gives `visit`, if that is not null, the places of the query's.
  [[nodiscard]] std::pair<Query, bool> query(Map& map, const Locator& locator,
                                             const PlaceOptions& options = {},
                                             std::vector<Place>* visit = nullptr) const;
  [[nodiscard]] std::optional<double> snap_goal(const Map& map) const {
    return snap_goal_.given() ? std::optional(snap_goal_.on(map)) : std::nullopt;
  }

 private:
  Query query_;
  DistanceFlag within_{"--within"};
  DistanceFlag snap_{"--snap"};
  DistanceFlag snap_goal_{"--snap-goal"};
  MaxCostFlag max_cost_;
  PlaceFlag via_{"--via"};
  PlaceFlag visit_{"--visit"};
};

/// A map under the rules that the flags ask for, and one query on it.
struct Problem {
  Map map;
  Query query;
  Locator locator;  ///< How its places were written.
  std::vector<Place> starts{};
  std::vector<Place> goals{};
  /// Of the starts. The query's is 0, since it would move each cell of a polygon.
  double snap = 0;
  double snap_goal = 0;
  CutEnds cut{};
  std::vector<Place> visit{};

  /// Snaps the places, and gives the query their cells. Refuses a query that has no answer.
  void prepare(Pathfinder& finder);
  /// The start and the goal that a route joins. One is null if there is no route to tell which,
  /// or no such place.
  [[nodiscard]] std::pair<const Place*, const Place*> ends_of(const Route& route) const;
  [[nodiscard]] NamedRoute named(Route route) const;
  /// Why the query ended with this status; and the line that says so.
  [[nodiscard]] std::string reason_for(Status status) const;
  [[nodiscard]] std::string why_no_route(Status status) const;
  /// Sets the route's `cut_short`, and warns of it.
  void check_window(const Pathfinder& finder, Route& route) const;
};

/// All the flags that describe one route.
class ProblemFlags {
 public:
  void declare(const Flags& command);
  [[nodiscard]] Problem load() const;
  [[nodiscard]] std::string map_name() const { return map_.name(); }

 private:
  MapFlags map_;
  PlaceFlag from_{"--from"};
  PlaceFlag to_{"--to"};
  CoordsFlag coords_;
  PlaceOptions options_;
  GoalFlags goals_;
  RuleFlags rules_;
};

void warn_if_waypoints_are_unseen(const Query& query, bool json);

void declare_algorithm(const Flags& flags, Algorithm& target);
void declare_headings(const Flags& flags, std::optional<double>& start,
                      std::optional<double>& goal);
/// 0 stands for every core.
void declare_threads(const Flags& flags, unsigned& target);

}  // namespace wayfield::cli
