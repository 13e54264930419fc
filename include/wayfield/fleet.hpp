#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wayfield/pathfinder.hpp"

namespace wayfield {

namespace detail {
class FleetData;
}  // namespace detail

/// What one tick may spend. Its moves are safe however little that is.
struct TickBudget {
  std::optional<double> time_limit{};         ///< In seconds.
  std::optional<std::uint64_t> work_limit{};  ///< As in a `FleetQuery`.
};

/// A fleet that never stops. Between ticks a program gives agents new goals and edits the grid.
/// The agents never collide, as in a `FleetQuery`. Bad input throws `Error` and changes nothing.
class Fleet {
 public:
  Fleet(const Pathfinder& finder, std::span<const Cell> starts, std::uint64_t seed = 0);
  Fleet(Fleet&& other) noexcept;
  Fleet& operator=(Fleet&& other) noexcept;
  ~Fleet();

  /// Why there can be no such fleet, if there cannot.
  [[nodiscard]] static std::optional<std::string> refusal(const Pathfinder& finder,
                                                          std::span<const Cell> starts);

  void set_goal(std::size_t agent, Cell goal);
  /// Any of them will do. With none the agent is idle, and only gets out of the way.
  void set_goals(std::size_t agent, std::span<const Cell> goals);

  /// Moves every agent by one step or wait, and returns `cells()`.
  std::span<const Cell> tick(const TickBudget& budget = {});

  /// Where each agent is. It holds until the next call that changes the fleet.
  [[nodiscard]] std::span<const Cell> cells() const;
  /// The agents that reached a goal in the last tick. They are idle until they get another.
  [[nodiscard]] std::span<const std::size_t> arrived() const;
  [[nodiscard]] Tick time() const;

 private:
  std::unique_ptr<detail::FleetData> data_;
};

}  // namespace wayfield
