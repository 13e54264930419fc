#pragma once

// Places that are written with a yaw.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "wayfield/measures.hpp"
#include "wayfield/places.hpp"

namespace wayfield::io {

/// In radians, rounded up. A greater yaw is most likely in degrees.
inline constexpr double kFullTurn = 6.3;

/// A place as it is typed.
struct TypedPlace {
  Point point{};
  std::optional<double> z{};
  std::optional<double> yaw{};
};

/// "X,Y" or "X,Y,YAW", if that is what the text is. In a `volume`, the third number is Z and the
/// yaw is the fourth. A direction of 1 or -1 may follow a yaw, as in a file of poses.
[[nodiscard]] std::optional<TypedPlace> as_typed_place(std::string_view text, bool volume);

/// Whether a vehicle overlaps nothing in a pose, which need not be one of its lattice.
[[nodiscard]] bool is_clear(const CellPose& pose, Pathfinder& finder,
                            std::span<const Cell> blocked);

/// How far a pose is from the centre of the cell that it was found in.
[[nodiscard]] Point offset_of(Point pose, Cell cell, const Locator& locator, MapView map);

/// Refuses a yaw on `ends` where the route goes by straight legs, in words that name no heading.
void check_yaw_has_use(std::string_view ends, const Rules& rules, bool smooth);

/// The one heading of a query's starts, or of its goals: that of their yaws, or else the one that
/// was `given`. Refuses yaws that differ, and a yaw beside a heading.
[[nodiscard]] std::optional<double> shared_heading(std::span<const Place> places,
                                                   std::optional<double> given, bool are_goals);

/// The warning for a column that is not read, though its name says that it holds yaws or headings;
/// or nothing. Where `rules` make the way that an agent faces matter, it throws that as an `Error`.
[[nodiscard]] std::optional<std::string> check_unread_yaws(std::span<const std::string> unread,
                                                           const Rules& rules,
                                                           std::string_view way_out);

}  // namespace wayfield::io
