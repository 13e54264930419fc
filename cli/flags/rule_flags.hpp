#pragma once

#include <functional>
#include <vector>

#include "flags/flags.hpp"
#include "wayfield/map.hpp"

namespace wayfield::cli {

/// Changes to the rules that the map's format comes with.
class RuleFlags {
 public:
  void declare(const Flags& command);
  /// Warns of those that can do nothing. Corners matter to `smoothed` routes on any moves.
  void apply(Map& map, bool smoothed = false) const;

 private:
  std::vector<std::function<void(Rules&)>> changes_;
  bool walk_given_ = false;
};

}  // namespace wayfield::cli
