#pragma once

/// @file
/// Reads tables of busy cells and of agents, and writes or explains a fleet's plan. Link
/// `wayfield::io`. Bad input throws `Error`, which names the file and the line.

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wayfield/fleet_plan.hpp"
#include "wayfield/output_layer.hpp"
#include "wayfield/pass_order.hpp"
#include "wayfield/places.hpp"

namespace wayfield {

/// Options for `load_busy`.
struct BusyOptions {
  /// Converts the table's coordinates to cells. By default, they are cells already.
  const Locator* locator = nullptr;
  std::optional<Tick> period{};  ///< The period of the `Reservations` that will hold the rows.
};

/// The rows that `load_busy` read, and its warnings.
struct BusyTable {
  std::vector<Busy> rows{};
  std::vector<std::string> warnings{};
};

/// Reads a table with the columns x, y, time and until, and also z in a volume. The value of until
/// may be left out, or be the word "forever".
[[nodiscard]] BusyTable load_busy(const std::filesystem::path& file, MapView map,
                                  const BusyOptions& options = {});
/// Like `load_busy`, for a table in memory. Messages call the table `name`.
[[nodiscard]] BusyTable parse_busy(std::string_view content, std::string_view name, MapView map,
                                   const BusyOptions& options = {});

/// Options for `load_agents`.
struct AgentOptions {
  /// Converts the table's coordinates to cells. By default, they are cells already.
  const Locator* locator = nullptr;
  /// Reads only this many agents. The file must have at least as many.
  std::optional<std::size_t> agents{};
  bool exact_names = false;  ///< Refuses a name that is not UTF-8, instead of warning about it.
  std::string map_file{};    ///< If set, a scenario that names a different map gets a warning.
};

/// The agents that `load_agents` read.
struct AgentTable {
  FleetQuery query{};  ///< A query with `starts`, `goals` and `goal_agents` filled in.
  std::vector<std::string> names{};  ///< A name for each agent, or empty.
  std::string file{};                ///< The name of the file, for messages.
  std::vector<std::size_t> lines{};  ///< The line where each agent first appears.
  std::vector<std::string> warnings{};
};

/// Reads a Moving AI scenario, or a table with the columns from_x, from_y, to_x and to_y (and
/// from_z and to_z in a volume). Each row is an agent. If there is a column named agent, rows with
/// the same text in it are one agent with several goals.
///
/// It refuses a position off the map, and a goal in a wall. The pathfinder finds other faults, such
/// as two agents with the same start, and `why_no_plan` then gives their lines.
[[nodiscard]] AgentTable load_agents(const std::filesystem::path& file, MapView map,
                                     const AgentOptions& options = {});
/// Like `load_agents`, for a table in memory. Messages call the table `name`.
[[nodiscard]] AgentTable parse_agents(std::string_view content, std::string_view name, MapView map,
                                      const AgentOptions& options = {});

/// Reads a plan that was saved as csv, for the `FleetQuery::previous` of a query with `agents`
/// agents. Agents are matched by name if both the file and `names` give each a unique name, and
/// otherwise by number. An agent that is not in the file gets an empty path.
[[nodiscard]] std::vector<std::vector<Cell>> load_paths(const std::filesystem::path& file,
                                                        MapView map, std::size_t agents,
                                                        std::span<const std::string> names = {});

/// The default `Rules::moves` for a fleet: 6 on hexagons or if the map's rules make agents fly, and
/// otherwise 4.
[[nodiscard]] int fleet_moves(MapView map);

/// The map's rules, adjusted for a fleet. They get `fleet_moves`, and lose the walking time that a
/// raster of heights has by default. Rules whose names are in `named`, such as "moves", are left
/// unchanged.
[[nodiscard]] Rules fleet_rules(MapView map, std::span<const std::string> named = {});

/// Warnings about input that a fleet's plan does not use, such as the costs of the map's cells, or
/// `previous` paths that no agent is on.
[[nodiscard]] std::vector<std::string> fleet_warnings(MapView map, const FleetQuery& query = {});

/// Explains why a fleet has no plan, and names in backticks the options to try. The text is empty
/// if there is a plan. With a `table`, it refers to agents by their names and their lines.
[[nodiscard]] std::string why_no_plan(const FleetPlan& plan, const FleetQuery& query, MapView map,
                                      const AgentTable* table = nullptr,
                                      const Locator* locator = nullptr);

/// Details for a plan's file that the plan itself does not hold.
struct PlanLabels {
  std::span<const std::string> names{};  ///< A name for each agent, or empty.
  Tick start_time = 0;  ///< The query's `start_time`. Ticks in files count from it.
  /// Set it to false if no single call can reproduce the plan. The file then omits `work`.
  bool repeatable = true;
};

/// Each agent's path as a timed route, whose cost is its number of ticks.
[[nodiscard]] std::vector<Route> routes_of(const FleetPlan& plan, const Grid& grid,
                                           Tick start_time = 0);

/// Makes the layer "plan", with a line for each agent.
[[nodiscard]] OutputLayer layer_of(const FleetPlan& plan, MapView map,
                                   const PlanLabels& labels = {});

/// Returns a plan as the content of a file. json holds the whole answer. csv has a row for each
/// agent and tick, up to the agent's arrival. txt has a line "t:(x,y),(x,y)," for each tick, which
/// visualisers read. geojson, gpx and gpkg hold the layer "plan". Only json accepts an answer that
/// has no plan, and txt does not accept a volume.
[[nodiscard]] std::string encode_plan(const FleetPlan& plan, MapView map, FileFormat format,
                                      const PlanLabels& labels = {});
/// Writes the output of `encode_plan` to a file.
void save_plan(const FleetPlan& plan, MapView map, const std::filesystem::path& file,
               const PlanLabels& labels = {});

/// Returns a pass order as json or csv.
[[nodiscard]] std::string encode_pass_order(const PassOrder& order, MapView map, FileFormat format,
                                            const PlanLabels& labels = {});
/// Writes the output of `encode_pass_order` to a file.
void save_pass_order(const PassOrder& order, MapView map, const std::filesystem::path& file,
                     const PlanLabels& labels = {});

}  // namespace wayfield
