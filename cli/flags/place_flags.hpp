#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flags/flags.hpp"
#include "wayfield/map.hpp"

namespace wayfield::cli {

/// The heading in a command's help.
inline constexpr const char* kPlacesHeading = "Places (X,Y, a character, or a file of points)";

/// What the numbers of a place mean.
class Coordinates {
 public:
  void declare(const Flags& flags);

  /// The cell of a point, which may be off the map. Throws `Error` for numbers that name no cell.
  [[nodiscard]] Cell cell_of(Point point, const Map& map) const;

 private:
  enum class Kind : std::uint8_t { cell, map };
  Kind kind_ = Kind::cell;
};

/// One flag that names places, each as X,Y, a character, or a file of points.
class PlaceFlag {
 public:
  explicit PlaceFlag(std::string name) : name_(std::move(name)) {}

  void declare(const Flags& flags, const std::string& help);

  [[nodiscard]] bool given() const { return !words_.empty(); }
  /// Adds the characters that the map must be loaded with.
  void add_markers(std::vector<std::string>& markers) const;
  /// In the order given. Refuses a place off the map. The files that it reads join `map.files`.
  [[nodiscard]] std::vector<Cell> cells(Map& map, const Coordinates& coordinates) const;

 private:
  std::string name_;
  std::vector<std::string> words_;
};

}  // namespace wayfield::cli
