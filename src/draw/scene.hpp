#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draw/facet.hpp"
#include "draw/overlay.hpp"
#include "draw/stairs.hpp"
#include "wayfield/measures.hpp"

namespace wayfield::draw {

/// As much of one agent of a fleet as a panel shows.
struct Agent {
  std::vector<Route> parts{};
  std::optional<Cell> start{};
  std::optional<Cell> goal{};
  std::string tag{};  ///< The few characters that its marks bear.
};

/// What one panel shows: a flat map, and as much of an overlay as lies on it, in its own cells.
/// All that it is given must outlive it.
class Scene {
 public:
  /// The facet is null for a flat map.
  Scene(MapView whole_map, const Overlay& overlay, const Facet* its_facet);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  /// Where a cell of the whole map shows, if it does.
  [[nodiscard]] std::optional<Cell> find(Cell cell) const {
    return facet != nullptr ? facet->find(whole.grid.voxel(cell)) : cell;
  }
  [[nodiscard]] std::vector<Cell> find(std::span<const Cell> cells) const;
  /// Calls `visit(cell, share)` in order, with how much of the whole search was done by then.
  void for_each_expanded(const auto& visit) const {
    double rank = 0;
    for (const Cell expanded : answer.expanded) {
      const double share = ++rank / static_cast<double>(answer.expanded.size());
      if (const std::optional<Cell> cell = find(expanded)) visit(*cell, share);
    }
  }
  [[nodiscard]] bool is_projection() const { return facet != nullptr && !facet->floor; }
  [[nodiscard]] bool is_hazy() const { return facet != nullptr && !facet->haze.empty(); }

  MapView whole;
  const Overlay& answer;  ///< In the cells of `whole`.
  const Facet* facet;

  MapView map;
  std::span<const Route> parts;  ///< Of the answer's route: one for each visit to this floor.
  std::span<const Route> routes;
  std::span<const Place> places;
  std::vector<Agent> agents;  ///< All of a fleet, though some may never come to this floor.
  std::vector<Wait> waits;
  std::vector<Places> marks;
  std::vector<Stairs> stairs;
  CostPatch field;
  CostPatch corridor;

 private:
  void add_waits(const Route& route);
  void add_agents(std::span<const Route> all);
  void add_parts(const Route& route, std::vector<Route>& found) const;
  void add_points(const Route& route, std::span<Route> found) const;
  void find_places();
  [[nodiscard]] CostPatch shown(const CostPatch& patch);

  std::vector<Route> parts_;
  std::vector<Route> routes_;
  std::vector<Place> places_;
  std::deque<std::vector<Cell>> cells_;
  std::deque<std::vector<double>> costs_;
};

/// For each overlay in turn: a scene for each facet, or one if there is no facet.
[[nodiscard]] std::deque<Scene> scenes_of(MapView map, std::span<const Overlay> overlays,
                                          std::span<const Facet> facets);

}  // namespace wayfield::draw
