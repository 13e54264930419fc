#pragma once

/// @file
/// Finds many routes at once, and writes them as one layer or one raster. Link `wayfield::io`. Bad
/// input throws `Error`.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wayfield/output_layer.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/places.hpp"

namespace wayfield {

/// A route, with the names of its ends for output.
struct NamedRoute {
  Route route{};
  std::string from_name{};
  std::string to_name{};
  std::string name{};  ///< If it is empty, the route is called "FROM to TO", or else by its number.
  /// How far snapping moved the start, in the map's units. It is not set without snapping.
  std::optional<double> from_moved{};
  std::optional<double> to_moved{};  ///< How far snapping moved the goal.
  /// The `Place::feature` of the start. It is not set if no start comes from a file.
  std::optional<std::int64_t> from_feature{};
  std::optional<std::int64_t> to_feature{};  ///< The `Place::feature` of the goal.
  std::vector<Place> visit{};                ///< The places of `Query::visit`, or empty.
};

/// Like `encode_route` for a plain route. JSON and the formats that hold lines also get the members
/// of `named` that are set.
[[nodiscard]] std::string encode_route(const NamedRoute& named, MapView map, FileFormat format);
/// Like `save_route` for a plain route, with the members of `named` that are set.
void save_route(const NamedRoute& named, MapView map, const std::filesystem::path& file);
/// Like `append_json` for a plain route, with the members of `named` that are set.
void append_json(std::string& text, const NamedRoute& named, MapView map);

/// Asks for a route from each start to its nearest goal. With no goals, each route leads to the
/// nearest other start.
struct RoutesQuery {
  std::vector<Place> starts{};
  std::vector<Place> goals{};
  /// Asks instead for a route from each start to every goal, or with no goals to every other start.
  bool every_pair = false;
  Query common{};        ///< The options of all the routes. Its own starts and goals are not used.
  bool via_cut = false;  ///< See `CutEnds::via`.
};

/// Finds the routes, and passes each answer to `each`, in order and on the caller's thread. That
/// includes answers with no path. Routes that share an end are read from one field where possible.
/// `map` must be the map of `finder`. If the map is a window, it also sets `Route::cut_short`.
void routes_between(Pathfinder& finder, MapView map, const RoutesQuery& query,
                    const std::function<void(NamedRoute)>& each, const Work& work = {});

/// Makes the layer "routes", with a feature for each route. A route with no path has its names and
/// its status, but no shape and no measures.
[[nodiscard]] OutputLayer layer_of(std::span<const NamedRoute> routes, MapView map);

/// Makes the layer "route", which is what `save_route` writes.
[[nodiscard]] OutputLayer layer_of(const Route& route, MapView map);
/// Makes the layer "route", with the route's names.
[[nodiscard]] OutputLayer layer_of(const NamedRoute& named, MapView map);

/// The cells that a route's line crosses, in order and with no gaps. They include the cells under a
/// knight's move or a smoothed leg. A leap or a link adds only its two ends.
[[nodiscard]] std::vector<Cell> cells_crossed(const Route& route, MapView map);

/// Counts how many routes cross each cell. A route counts once in a cell, even if it returns there.
class RouteCounts {
 public:
  /// Starts with every count at 0. The data that `map` refers to must outlive this object.
  explicit RouteCounts(MapView map);

  /// Counts one more route.
  void add(const Route& route);

  /// The count for each cell of the grid, row by row.
  [[nodiscard]] std::span<const std::int32_t> counts() const { return counts_; }
  /// Writes the counts as csv, json, npy or tif. A GeoTIFF has no-data instead of 0.
  void save(const std::filesystem::path& file, const Work& work = {}) const;

 private:
  MapView map_;
  std::vector<std::int32_t> counts_;
};

}  // namespace wayfield
