#pragma once

// Flags whose value may have a unit, which only the map can turn into a number.

#include <string>
#include <utility>

#include "flags/flags.hpp"
#include "wayfield/map.hpp"

namespace wayfield::cli {

class MaxCostFlag {
 public:
  void declare(const Flags& flags);
  /// The map has its rules already, since they decide what a cost is.
  [[nodiscard]] double on(const Map& map) const;

 private:
  std::string text_ = "none";
};

/// A distance in the map's units. It is 0 unless given.
class DistanceFlag {
 public:
  explicit DistanceFlag(std::string name) : name_(std::move(name)) {}

  void declare(const Flags& flags, const std::string& help);
  [[nodiscard]] bool given() const { return !text_.empty(); }
  [[nodiscard]] double on(const Map& map) const;

 private:
  std::string name_;
  std::string text_;
};

/// A number of 0 or more, which may have a unit of length. It throws as `Flags::Take` does.
[[nodiscard]] double to_metres(const std::string& text);

}  // namespace wayfield::cli
