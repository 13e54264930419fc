#pragma once

#include <map>
#include <string>

#include "flags/flags.hpp"
#include "wayfield/map.hpp"

namespace wayfield::cli {

/// A flag for each rule of `for_each_rule`. They change the rules that the map's format comes with.
class RuleFlags {
 public:
  void declare(const Flags& command);
  /// The same for a fleet, which has `fleet_rules`.
  void declare_for_fleet(const Flags& command);
  /// Warns of those that can do nothing. Corners matter to `smoothed` routes on any moves.
  void apply(Map& map, bool smoothed = false) const;

 private:
  /// Looks for signs that the map, or the agent, has other dimensions than its user thinks.
  void check_dimensions(const Map& map) const;
  void warn_of_steps(const Map& map) const;

  std::multimap<std::string, std::string> given_;  ///< The values, by the name of the rule.
  std::string walk_file_;                          ///< Of a table, if that was the last --walk.
  bool for_fleet_ = false;
};

}  // namespace wayfield::cli
