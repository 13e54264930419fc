#pragma once

#include <string>
#include <vector>

#include "flags/coordinates.hpp"
#include "flags/flags.hpp"
#include "wayfield/map.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::cli {

/// The heading in a command's help.
inline constexpr const char* kPlacesHeading =
    "Places (X,Y, a character, number or colour, or a file)";

struct Place {
  Cell cell;
  Point written;
  std::string name{};  ///< Empty unless its file gives one.
};

[[nodiscard]] Place place_at(Cell cell);
[[nodiscard]] std::vector<Cell> cells_of(const std::vector<Place>& places);

/// One flag that names places, each as X,Y, a value that cells hold, or a file of points.
class PlaceFlag {
 public:
  explicit PlaceFlag(std::string name) : name_(std::move(name)) {}

  void declare(const Flags& flags, const std::string& help);

  [[nodiscard]] bool given() const { return !words_.empty(); }
  /// Adds the markers that the map must be loaded with.
  void add_markers(std::vector<std::string>& markers) const;
  /// In the order given. Refuses a place off the map. The files that it reads join `map.files`.
  [[nodiscard]] std::vector<Place> places(Map& map, const Coordinates& coordinates) const;
  [[nodiscard]] std::vector<Cell> cells(Map& map, const Coordinates& coordinates) const {
    return cells_of(places(map, coordinates));
  }
  /// Names those of its places where the agent cannot stand.
  void warn_of_blocked(const std::vector<Place>& places, const Pathfinder& finder) const;

 private:
  std::string name_;
  std::vector<std::string> words_;
};

}  // namespace wayfield::cli
