#pragma once

// Tables of busy cells and of agents, and a fleet's plan in files and in words. Link wayfield::io.
// Bad input throws `Error`, which names the file and the line.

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

struct BusyOptions {
  const Locator* locator = nullptr;  ///< Reads the places. Without one, they are cells.
  std::optional<Tick> period{};      ///< That of the `Reservations` that will hold the rows.
};

struct BusyTable {
  std::vector<Busy> rows{};
  std::vector<std::string> warnings{};
};

/// A table with the columns x, y, time and until, and in a volume z. An `until` may be left out, or
/// be the word forever.
[[nodiscard]] BusyTable load_busy(const std::filesystem::path& file, MapView map,
                                  const BusyOptions& options = {});
/// The same from memory. Messages call it `name`.
[[nodiscard]] BusyTable parse_busy(std::string_view content, std::string_view name, MapView map,
                                   const BusyOptions& options = {});

struct AgentOptions {
  const Locator* locator = nullptr;     ///< Reads the places. Without one, they are cells.
  std::optional<std::size_t> agents{};  ///< Only the first so many. The file must have them.
  bool exact_names = false;  ///< Refuse a name that is not UTF-8, which otherwise gets a warning.
  std::string map_file{};    ///< With it, a scenario that names another map gets a warning.
};

struct AgentTable {
  FleetQuery query{};                ///< Its `starts`, `goals` and `goal_agents`.
  std::vector<std::string> names{};  ///< None, or one for each agent.
  std::string file{};                ///< What messages call it.
  std::vector<std::size_t> lines{};  ///< Where each agent first stands in the file.
  std::vector<std::string> warnings{};
};

/// A Moving AI scenario, or a table with the columns from_x, from_y, to_x and to_y, and in a volume
/// from_z and to_z. Each row is an agent, but rows with the same text in a column headed agent are
/// one agent with several goals. It refuses a place off the map, and a goal in a wall.
/// `why_no_plan` gives the lines of agents that the pathfinder refuses, such as two with one start.
[[nodiscard]] AgentTable load_agents(const std::filesystem::path& file, MapView map,
                                     const AgentOptions& options = {});
[[nodiscard]] AgentTable parse_agents(std::string_view content, std::string_view name, MapView map,
                                      const AgentOptions& options = {});

/// The `previous` of a query with so many agents, from a plan that was saved as csv. Agents are
/// matched by name if each has one of its own both there and here, and otherwise by number. One
/// that is not in the file gets an empty path.
[[nodiscard]] std::vector<std::vector<Cell>> load_paths(const std::filesystem::path& file,
                                                        MapView map, std::size_t agents,
                                                        std::span<const std::string> names = {});

/// The moves of a fleet whose user names none: 6 on hexagons and where the map's rules make an
/// agent fly, and otherwise 4.
[[nodiscard]] int fleet_moves(MapView map);

/// The map's rules as a fleet takes them: with `fleet_moves`, and without the time on foot that a
/// raster of heights comes with. Those that the user has `named`, such as "moves", stay as they
/// are.
[[nodiscard]] Rules fleet_rules(MapView map, std::span<const std::string> named = {});

/// What a plan leaves out of account, such as the costs of the map's cells, or `previous` paths
/// that none of the agents is on.
[[nodiscard]] std::vector<std::string> fleet_warnings(MapView map, const FleetQuery& query = {});

/// Why a fleet has no plan and what to try, with options in backticks. It is empty if there is a
/// plan. With a `table`, it calls the agents by their names and their lines.
[[nodiscard]] std::string why_no_plan(const FleetPlan& plan, const FleetQuery& query, MapView map,
                                      const AgentTable* table = nullptr,
                                      const Locator* locator = nullptr);

/// What a file says of a plan that the plan itself does not hold.
struct PlanLabels {
  std::span<const std::string> names{};  ///< None, or one for each agent.
  Tick start_time = 0;                   ///< That of its query. Ticks in files count from it.
  bool repeatable = true;  ///< If no single call gives the plan again, its `work` is left out.
};

/// Each agent's path as a timed route, whose cost is its number of ticks.
[[nodiscard]] std::vector<Route> routes_of(const FleetPlan& plan, const Grid& grid,
                                           Tick start_time = 0);

/// The layer "plan", with a line for each agent.
[[nodiscard]] OutputLayer layer_of(const FleetPlan& plan, MapView map,
                                   const PlanLabels& labels = {});

/// As json, the whole answer; as csv, a row for each agent and tick up to its arrival; as txt, a
/// line "t:(x,y),(x,y)," for each tick, as visualisers read it; as geojson, gpx or gpkg, its layer.
/// Only json takes an answer with no plan, and txt takes no volume.
[[nodiscard]] std::string encode_plan(const FleetPlan& plan, MapView map, FileFormat format,
                                      const PlanLabels& labels = {});
void save_plan(const FleetPlan& plan, MapView map, const std::filesystem::path& file,
               const PlanLabels& labels = {});

/// As json or csv.
[[nodiscard]] std::string encode_pass_order(const PassOrder& order, MapView map, FileFormat format,
                                            const PlanLabels& labels = {});
void save_pass_order(const PassOrder& order, MapView map, const std::filesystem::path& file,
                     const PlanLabels& labels = {});

}  // namespace wayfield
