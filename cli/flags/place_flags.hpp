#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "flags/amount_flags.hpp"
#include "flags/flags.hpp"
#include "wayfield/map.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/places.hpp"

namespace wayfield::cli {

/// The heading in a command's help.
inline constexpr const char* kPlacesHeading =
    "Places (X,Y or X,Y,Z, a character, number or colour, or a file)";

[[nodiscard]] std::vector<Place> places_at(std::span<const Cell> cells, const Map& map);
/// Its numbers as they were given.
[[nodiscard]] std::string written_text(const Place& place, std::string_view between = ",");
/// One cell for each place, which stands for it in a picture. A query takes `cells_and_zones`.
[[nodiscard]] std::vector<Cell> cells_of(std::span<const Place> places);

[[nodiscard]] bool any_named(std::span<const Place> places);

/// The flags that say how a file of places is read.
void declare_place_options(const Flags& flags, PlaceOptions& options);
/// For a command that calls `snap_places` on all its places.
void declare_snap(const Flags& flags, DistanceFlag& snap);
/// A line for each place that snapping moved, or for the first few of many.
[[nodiscard]] std::string moved_text(const std::vector<Place>& places, const Map& map);

/// What the numbers of a place mean.
class CoordsFlag {
 public:
  void declare(const Flags& flags);
  [[nodiscard]] std::optional<Coords> given() const { return coords_; }
  /// Refuses a map that has no such coordinates.
  [[nodiscard]] Locator locator(const Map& map) const;

 private:
  std::optional<Coords> coords_;
};

/// One flag that names places, each as a word for `find_places`.
class PlaceFlag {
 public:
  explicit PlaceFlag(std::string name) : name_(std::move(name)) {}

  void declare(const Flags& flags, const std::string& help);

  [[nodiscard]] bool given() const { return !words_.empty(); }
  [[nodiscard]] std::size_t count() const { return words_.size(); }
  [[nodiscard]] bool same_as(const PlaceFlag& other) const { return words_ == other.words_; }
  /// Adds the markers that the map must be loaded with.
  void add_markers(std::vector<std::string>& markers) const;
  /// Refuses a word that stands for several of the map's cells, which have no order.
  void require_single_cells(const Map& map) const;
  /// In the order given. Refuses a place off the map. The files that it reads join `map.files`.
  /// `values` are none, one for all, or one for each word: a number, or a column of its file.
  [[nodiscard]] std::vector<Place> places(Map& map, const Locator& locator,
                                          const PlaceOptions& options = {},
                                          const std::vector<std::string>& values = {}) const;
  /// The same for --from or --to, whose places may have a yaw. That becomes the query's `heading`.
  [[nodiscard]] std::vector<Place> ends(Map& map, const Locator& locator, PlaceOptions options,
                                        std::optional<double>& heading,
                                        const std::vector<std::string>& values = {},
                                        bool smooth = false) const;
  /// Names those of its places that have no cell where the agent can stand.
  void warn_of_blocked(const std::vector<Place>& places, const Pathfinder& finder) const;

 private:
  std::string name_;
  std::vector<std::string> words_;
};

/// The markers that the map must be loaded with, for the places of all these flags.
[[nodiscard]] std::vector<std::string> markers_of(const auto&... flags) {
  std::vector<std::string> markers;
  (flags.add_markers(markers), ...);
  return markers;
}

}  // namespace wayfield::cli
