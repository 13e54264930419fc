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

namespace detail::fleet {
class EndlessFleet;
}  // namespace detail::fleet

/// What one tick may spend. Its moves are safe however little that is: an agent whose way is not
/// yet known waits, and keeps out of the way. With neither limit, no agent waits for that.
struct TickBudget {
  std::optional<double> time_limit{};         ///< In seconds.
  std::optional<std::uint64_t> work_limit{};  ///< As in a `FleetQuery`.
};

/// A fleet that never stops. Between ticks a program gives agents new goals and edits the grid.
/// The agents never collide, as in a `FleetQuery`. Without a time limit, the same seed and calls
/// give the same moves. Bad input throws `Error` and changes nothing.
class Fleet {
 public:
  /// The cell of an agent that was removed.
  static constexpr Cell kRemoved{-1, -1};

  /// The agents are numbered as their starts are, and begin idle.
  Fleet(const Pathfinder& finder, std::span<const Cell> starts, std::uint64_t seed = 0);
  Fleet(Fleet&& other) noexcept;
  Fleet& operator=(Fleet&& other) noexcept;
  ~Fleet();

  /// Why there can be no such fleet, if there cannot.
  [[nodiscard]] static std::optional<std::string> refusal(const Pathfinder& finder,
                                                          std::span<const Cell> starts);

  /// Returns its number, which is the lowest that no other agent has. The cell must be free.
  std::size_t add_agent(Cell start);
  /// The others keep their numbers.
  void remove_agent(std::size_t agent);

  /// Several agents may have one goal, and arrive in turn. A goal may be blocked for now.
  void set_goal(std::size_t agent, Cell goal);
  /// Any of them will do. With none the agent is idle, and only gets out of the way.
  void set_goals(std::size_t agent, std::span<const Cell> goals);
  /// A held agent keeps its cell and its goals until it is let go, and the others go round it.
  void hold(std::size_t agent, bool held = true);

  /// Moves every agent by one step or wait, and returns `cells()`.
  std::span<const Cell> tick(const TickBudget& budget = {});
  /// Says that an agent did not make its last move. It is put back, and so are those that followed
  /// it closely. Returns all that were put back, which have then not `arrived`.
  std::vector<std::size_t> undo_move(std::size_t agent);

  /// Where each agent is. It holds until the next call that changes the fleet.
  [[nodiscard]] std::span<const Cell> cells() const;
  /// The agents that reached a goal in the last tick. They are idle until they get another.
  [[nodiscard]] std::span<const std::size_t> arrived() const;
  /// An agent's goals, row by row and each once; none if it is idle.
  [[nodiscard]] std::vector<Cell> goals(std::size_t agent) const;
  /// The agents that could reach none of their goals even alone, on the grid as it is now.
  [[nodiscard]] std::vector<std::size_t> unreachable();
  /// The agents that could reach a goal but for those that are held, and are not held themselves.
  [[nodiscard]] std::vector<std::size_t> shut_in();
  /// The agents with goals that have got no nearer for so many ticks, whatever the reason. Held
  /// ones are left out, and so is the time for which they were held.
  [[nodiscard]] std::vector<std::size_t> stalled(Tick ticks) const;
  [[nodiscard]] Tick time() const;

 private:
  std::unique_ptr<detail::fleet::EndlessFleet> data_;
};

}  // namespace wayfield
