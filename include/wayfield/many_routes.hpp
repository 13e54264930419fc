#pragma once

// Many routes in one layer or on one raster. Link wayfield::io. Everything here throws `Error`.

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

struct NamedRoute {
  Route route{};
  std::string from_name{};
  std::string to_name{};
  std::string name{};  ///< If it is empty, the route is called "FROM to TO", or else by its number.
  /// How far snapping moved each end, in the map's units; none where it was not asked for.
  std::optional<double> from_moved{};
  std::optional<double> to_moved{};
  /// The `Place::feature` of each end; none where no place on that side comes from a file.
  std::optional<std::int64_t> from_feature{};
  std::optional<std::int64_t> to_feature{};
  std::vector<Place> visit{};  ///< None, or the places of `Query::visit`.
};

// As those of "wayfield/export.hpp". JSON and the formats of lines gain the members that are set.

[[nodiscard]] std::string encode_route(const NamedRoute& named, MapView map, FileFormat format);
void save_route(const NamedRoute& named, MapView map, const std::filesystem::path& file);
void append_json(std::string& text, const NamedRoute& named, MapView map);

/// A route from each start to the nearest of the goals, or with none to the nearest other start.
struct RoutesQuery {
  std::vector<Place> starts{};
  std::vector<Place> goals{};
  /// A route to each goal instead. With no goals, a route to each of the other starts.
  bool every_pair = false;
  Query common{};        ///< What they all have in common. Its own starts and goals are not used.
  bool via_cut = false;  ///< As in `CutEnds`.
};

/// Hands the answers to `each` in order, on the caller's thread, those with no path too. Routes
/// that share an end follow one field where they can. `map` is that of `finder`.
/// On a window, it also sets `Route::cut_short`.
void routes_between(Pathfinder& finder, MapView map, const RoutesQuery& query,
                    const std::function<void(NamedRoute)>& each, const Work& work = {});

/// The layer "routes", with a feature for each. One with no path has its names and its status, but
/// no shape and no measures.
[[nodiscard]] OutputLayer layer_of(std::span<const NamedRoute> routes, MapView map);

/// The layer "route", which `save_route` writes.
[[nodiscard]] OutputLayer layer_of(const Route& route, MapView map);
[[nodiscard]] OutputLayer layer_of(const NamedRoute& named, MapView map);

/// The cells that a route's line crosses, in order and with no gaps: also those under a knight's
/// move or a smoothed leg. A leap or a link has only its two ends.
[[nodiscard]] std::vector<Cell> cells_crossed(const Route& route, MapView map);

/// How many routes cross each cell. A route counts once in a cell, however often it comes there.
class RouteCounts {
 public:
  /// The map's parts must outlive it.
  explicit RouteCounts(MapView map);

  void add(const Route& route);

  /// The cells of the grid, row by row.
  [[nodiscard]] std::span<const std::int32_t> counts() const { return counts_; }
  /// As csv, json, npy or tif. A GeoTIFF has nodata in place of 0.
  void save(const std::filesystem::path& file, const Work& work = {}) const;

 private:
  MapView map_;
  std::vector<std::int32_t> counts_;
};

}  // namespace wayfield
