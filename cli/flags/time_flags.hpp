#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flags/flags.hpp"
#include "wayfield/fleet_plan.hpp"
#include "wayfield/places.hpp"
#include "wayfield/reservations.hpp"

namespace wayfield::cli {

/// --busy, and the flags that go with it. It must outlive the queries that it is applied to.
class TimeFlags {
 public:
  void declare(const Flags& command);
  /// Without the flags that a fleet settles for itself: it counts ticks, and its agents stay.
  void declare_for_fleet(const Flags& command);

  /// Refuses a flag that has no meaning without --busy. It needs no map.
  void check() const;
  /// The files that they read join `map.files`.
  void apply(Query& query, Map& map, const Locator& locator);
  void apply(FleetQuery& query, Map& map, const Locator& locator);

 private:
  /// Null without --busy.
  const Reservations* load(Map& map, const Locator& locator);

  std::vector<std::string> files_;
  std::optional<Tick> period_;
  std::optional<Tick> start_time_;
  std::optional<double> wait_cost_;
  std::optional<AtGoal> at_goal_;
  std::optional<Reservations> busy_;
};

}  // namespace wayfield::cli
