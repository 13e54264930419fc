#include <algorithm>
#include <array>

#include "commands/commands.hpp"
#include "flags/query_flags.hpp"
#include "io/text/message.hpp"
#include "io/write/raster.hpp"
#include "output/outputs.hpp"
#include "output/summary.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::cli {
namespace {

struct Table {
  std::vector<Place> starts;
  std::vector<Place> goals;
  std::vector<double> costs{};

  [[nodiscard]] std::span<const double> row(std::size_t start) const {
    return std::span(costs).subspan(start * goals.size(), goals.size());
  }
};

/// A CSV field that a terminal and a spreadsheet both show as text.
std::string heading_of(const Place& place) {
  std::string text = io::printable(place.name);
  if (text.empty()) text = io::concat("(", place.written.x, ", ", place.written.y, ")");
  const std::size_t first = text.find_first_not_of(' ');
  if (text.find_first_of("=+-@") == first && !io::parse_number(text)) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

void write_lines(const Table& table, const std::function<void(std::string_view)>& write) {
  const auto is_named = [](const Place& place) { return !place.name.empty(); };
  const bool headed =
      std::ranges::any_of(table.starts, is_named) || std::ranges::any_of(table.goals, is_named);
  std::string line;
  if (headed) {
    for (const Place& goal : table.goals) line += "," + heading_of(goal);
    write(line + "\n");
  }
  for (std::size_t start = 0; start < table.starts.size(); ++start) {
    line = headed ? heading_of(table.starts[start]) + "," : "";
    for (const double cost : table.row(start)) line += io::concat(cost, ",");
    line.back() = '\n';
    write(line);
  }
}

void write_csv(io::OutputFile& file, const Table& table) {
  write_lines(table, [&](std::string_view line) { file.write(line); });
}

template <auto write>
void numbers_only(io::OutputFile& file, const Table& table) {
  write(file, {table.goals.size(), table.starts.size(), io::NumberType::float64,
               [&](std::size_t y, std::span<double> row) {
                 std::ranges::copy(table.row(y), row.begin());
               }});
}

struct TableFormat {
  std::string_view extension;
  void (*write)(io::OutputFile& file, const Table& table);
};

constexpr std::array kFormats = {
    TableFormat{".csv", write_csv},
    TableFormat{".json", numbers_only<io::write_json>},
    TableFormat{".npy", numbers_only<io::write_npy>},
};

struct MatrixCommand {
  MapFlags map_flags;
  RuleFlags rule_flags;
  PlaceFlag from{"--from"};
  PlaceFlag to{"--to"};
  Coordinates coordinates;
  std::string output;
  unsigned threads = 0;

  void declare(const Flags& flags) {
    flags.text("--output", "FILE", "Write the costs; the extension gives the format", output);
    declare_threads(flags, threads);
    const Flags places = flags.group(kPlacesHeading);
    from.declare(places, "The starts, a row for each (the map's own)");
    to.declare(places, "The goals, a column for each (those of --from, else the map's own)");
    coordinates.declare(places);
    map_flags.declare(flags);
    rule_flags.declare(flags);
  }

  [[nodiscard]] Table places(Map& map) const {
    Table table{from.places(map, coordinates), to.places(map, coordinates)};
    if (!to.given()) table.goals = table.starts;
    if (!from.given()) std::ranges::transform(map.starts, back_inserter(table.starts), place_at);
    if (table.goals.empty())
      std::ranges::transform(map.goals, back_inserter(table.goals), place_at);
    if (table.starts.empty() || table.goals.empty()) {
      throw Error(map_flags.name() + ": name the places with --from, and perhaps --to");
    }
    return table;
  }

  void search(const Map& map, Table& table) const {
    Pathfinder finder(map);
    Matrix matrix = finder.matrix({cells_of(table.starts), cells_of(table.goals)},
                                  Progress("searching").work(threads));
    require_answer(matrix.status);
    table.costs = std::move(matrix.costs);
    from.warn_of_blocked(table.starts, finder);
    if (to.given() || !from.given()) to.warn_of_blocked(table.goals, finder);
  }

  [[nodiscard]] ExitStatus run() const {
    const auto* const format = output.empty() ? nullptr : &format_for("--output", output, kFormats);
    std::vector<std::string> markers;
    from.add_markers(markers);
    to.add_markers(markers);
    Map map = map_flags.load(markers);
    rule_flags.apply(map);
    Table table = places(map);
    Outputs outputs(map.files);
    io::OutputFile* const file = output.empty() ? nullptr : &outputs.open("--output", output);

    search(map, table);
    file != nullptr ? format->write(*file, table) : write_lines(table, print);
    outputs.commit();
    return kSuccess;
  }
};

}  // namespace

void add_matrix(const Flags& parent) {
  add_command<MatrixCommand>(parent,
                             {"matrix",
                              "Find the cost from each start to each goal, on every core",
                              {"wayfield matrix maze.txt --from 0,0 --from 4,4 --to E",
                               "wayfield matrix terrain/dem.asc --as heights --crs EPSG:32613 "
                               "--from terrain/trailheads.geojson --output times.csv"}});
}

}  // namespace wayfield::cli
