#pragma once

// Whether a map that is a window of its file may have hidden a better answer. Link wayfield::io.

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
  bool via = false;  ///< Or of those to `visit`.
};

/// Whether the nearest of some places may lie there.
[[nodiscard]] bool any_cut(std::span<const Place> places);
/// The `cut` of each.
[[nodiscard]] std::vector<bool> each_cut(std::span<const Place> places);

/// Nothing is known of the ground outside a window, which may even be free. So a route that leaves
/// costs at least the way from its start to a cut edge, plus the way from a cut edge to its goal.
/// Where that is less than the answer, the answer may be cut short. It never misses such a case. On
/// a map with no cut edges it does no work, and finds none.
///
/// The way between a cut edge and a place that is `cut` costs nothing. Lists of such flags are
/// empty, or have one for each place.
class WindowCheck {
 public:
  /// The map's grid must outlive it, and stay as it is.
  WindowCheck(const Pathfinder& finder, MapView map);

  /// For `Route::cut_short`. It searches no further from either end than the route's cost. Several
  /// threads may call it at once.
  [[nodiscard]] bool cuts_short(const Query& query, const Route& route, const Work& work = {},
                                CutEnds cut = {}) const;
  /// Finds two fields, after which most queries need no search. They must have the `max_cost`, the
  /// `blocked` cells and the `step_rule` of this one.
  void prepare(const Query& like, const Work& work = {});

  /// For each cost of a matrix; or empty, on a map with no cut edges. It calls `prepare`.
  [[nodiscard]] std::vector<bool> cuts_short(const MatrixQuery& query, const Matrix& matrix,
                                             const Work& work = {},
                                             const std::vector<bool>& starts_cut = {},
                                             const std::vector<bool>& goals_cut = {});

  /// These set `cut_short` on the answer's routes. They return a warning if the answer may differ
  /// outside the window, as a corridor may even where its route stands.
  [[nodiscard]] std::string check(const Query& query, Corridor& corridor, const Work& work = {},
                                  CutEnds cut = {}) const;
  [[nodiscard]] std::string check(const NetworkQuery& query, Network& network,
                                  const Work& work = {}, const std::vector<bool>& cut = {});

  /// The costs up to this one stand, whatever lies outside. Higher ones may be too high, and cells
  /// with none may have one. It is infinite if the whole field stands.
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

/// What to tell a user, with options in backticks. Each is empty if nothing is cut short.
[[nodiscard]] std::string cut_short_warning(const Route& route);
[[nodiscard]] std::string cut_short_warning(std::size_t cut_short, std::size_t routes);
[[nodiscard]] std::string cut_short_warning(double cut_short_above, MapView map);

}  // namespace wayfield
