#pragma once

/// @file
/// For a map that is a window of a larger file: checks whether a better answer may lie outside the
/// window. A *cut edge* is an edge of the window beyond which the file continues. Link
/// `wayfield::io`.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wayfield/pathfinder.hpp"
#include "wayfield/places.hpp"

namespace wayfield {

/// Which of a route's places may lie partly beyond a cut edge.
struct CutEnds {
  bool starts = false;
  bool goals = false;
  bool via = false;  ///< The places of `Query::via` or `Query::visit`.
};

/// Whether the nearest of some places may lie beyond a cut edge.
[[nodiscard]] bool any_cut(std::span<const Place> places);
/// The `Place::cut` of each place.
[[nodiscard]] std::vector<bool> each_cut(std::span<const Place> places);

/// Checks whether a window may have hidden a better answer, which is then *cut short*.
///
/// Nothing is known about the ground outside the window, which may even cost nothing. So a route
/// that leaves the window costs at least the way from its start to a cut edge, plus the way from a
/// cut edge to its goal. If that sum is less than the answer's cost, the answer may be cut short.
/// The check never misses such a case. On a map with no cut edges, it does no work and finds
/// nothing.
///
/// The way between a cut edge and a place that is `Place::cut` costs nothing. Each list of such
/// flags is either empty or has an entry for each place.
class WindowCheck {
 public:
  /// The map's grid must outlive the check, and must not be edited.
  WindowCheck(const Pathfinder& finder, MapView map);

  /// Whether a route may be cut short, for `Route::cut_short`. It searches no further from either
  /// end than the route's cost. Several threads may call it at once.
  [[nodiscard]] bool cuts_short(const Query& query, const Route& route, const Work& work = {},
                                CutEnds cut = {}) const;
  /// Computes two fields, after which most checks need no search. Later queries must have the same
  /// `max_cost`, `blocked` cells and `step_rule` as `like`.
  void prepare(const Query& like, const Work& work = {});

  /// Whether each cost of a matrix may be cut short. The list is empty on a map with no cut edges.
  /// It calls `prepare`.
  [[nodiscard]] std::vector<bool> cuts_short(const MatrixQuery& query, const Matrix& matrix,
                                             const Work& work = {},
                                             const std::vector<bool>& starts_cut = {},
                                             const std::vector<bool>& goals_cut = {});

  /// Sets `cut_short` on a corridor's route. Returns a warning if the corridor may be different
  /// outside the window, which can happen even if its route is right.
  [[nodiscard]] std::string check(const Query& query, Corridor& corridor, const Work& work = {},
                                  CutEnds cut = {}) const;
  /// Sets `cut_short` on a network's routes. Returns a warning if the network may be different
  /// outside the window.
  [[nodiscard]] std::string check(const NetworkQuery& query, Network& network,
                                  const Work& work = {}, const std::vector<bool>& cut = {});

  /// The cost up to which a field is right, whatever lies outside the window. Higher costs may be
  /// too high, and cells with no route may really have one. It is infinite if the whole field is
  /// right.
  [[nodiscard]] double cut_short_above(const FieldQuery& query, const Field& field,
                                       bool cut = false) const;

 private:
  /// For each place or zone, after `prepare`. It is negative where neither end's cost counts.
  [[nodiscard]] std::vector<double> costs_by_rim(std::span<const Cell> cells,
                                                 std::span<const std::uint32_t> zones,
                                                 const std::vector<bool>& cut, bool outward) const;
  [[nodiscard]] bool cuts_tour_short(const Query& query, const Route& route, const Work& work,
                                     CutEnds cut) const;
  [[nodiscard]] bool may_lie_outside(std::span<const Cell> places, double snap,
                                     std::optional<double> within = {}) const;
  [[nodiscard]] double cost_to_leave(const Query& leg, const Work& work) const;
  [[nodiscard]] double cost_to_return(const Query& leg, const Work& work) const;
  [[nodiscard]] double cost_of(const Query& leg, const Work& work) const;

  const Grid* grid_;
  CutEdges edges_;
  std::optional<Pathfinder> finder_;  ///< It has no `min_run`.
  bool ends_limited_ = false;         ///< The true rules have one.
  std::vector<Cell> rim_;             ///< The places from which one step may leave the window.
  std::optional<Field> to_rim_;
  std::optional<Field> from_rim_;
};

/// A warning for the user about a route, with options in backticks. It is empty unless the route is
/// cut short.
[[nodiscard]] std::string cut_short_warning(const Route& route);
/// A warning that `cut_short` out of `routes` routes are cut short. It is empty if none is.
[[nodiscard]] std::string cut_short_warning(std::size_t cut_short, std::size_t routes);
/// A warning for the result of `WindowCheck::cut_short_above`. It is empty if that is infinite.
[[nodiscard]] std::string cut_short_warning(double cut_short_above, MapView map);

}  // namespace wayfield
