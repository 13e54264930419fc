#pragma once

#include <array>
#include <functional>
#include <string_view>
#include <vector>

#include "flags/flags.hpp"
#include "wayfield/map.hpp"

namespace wayfield::cli {

inline constexpr std::array<std::string_view, 3> kCutCornersNames = {"never", "one", "always"};
inline constexpr std::array<std::string_view, 2> kChargeNames = {"entered", "mean"};
inline constexpr std::array<std::string_view, 3> kWalkNames = {"distance", "tobler", "naismith"};

/// Changes to the rules that the map's format comes with.
class RuleFlags {
 public:
  void declare(const Flags& command);
  /// Warns of those that can do nothing. Corners matter to `smoothed` routes on any moves.
  void apply(Map& map, bool smoothed = false) const;

 private:
  std::vector<std::function<void(Rules&)>> changes_;
};

}  // namespace wayfield::cli
