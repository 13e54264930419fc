#include "io/shape_tables.hpp"

#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "io/formats/npy_header.hpp"
#include "io/lists.hpp"
#include "io/text/columns.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"
#include "wayfield/places.hpp"

namespace wayfield::io {
namespace {

/// Headings that say the opposite are looked for too, or such a column would be passed over.
constexpr Column kOneWayColumn{
    .names = "one_way is_one_way directed unidirectional two_way both_ways bidirectional",
    .is_text = true,
    .is_flag = true};

bool is_one_way(const Source& source, const Record& record) {
  const std::string& heading = record.text_heading;
  if (heading == "twoway" || heading == "bothways" || heading == "bidirectional") {
    source.fail(
        "has a column for the rows that go both ways. Head it one_way, and make it true "
        "in the other rows");
  }
  const std::string word = lower_case(record.text);
  if (word == "yes" || word == "y" || word == "t") return true;
  if (word == "no" || word == "n" || word == "f" || word.empty()) return false;
  // R writes NA for a value that was left out.
  const auto number = parse_field(word);
  if (number && (*number == 0 || *number == 1 || std::isnan(*number))) return *number == 1;
  source.fail(record.line, concat("one_way is ", quote(record.text), ", not true or false"));
}

/// Other columns are passed over, as notes are; but not one that seems to change what a row means.
void refuse_strays(const Source& source, const Record& record, bool of_links, bool has_z) {
  if (has_z) refuse_second_floor_column(source, std::array{kFromZ, kToZ}, record);
  for (const std::string& heading : record.other_headings) {
    const auto has = [&](std::string_view part) { return heading.find(part) != std::string::npos; };
    if (record.text_heading.empty() && (heading.starts_with("one") || heading.ends_with("way") ||
                                        has("direct") || has("revers"))) {
      source.fail(concat("the column ", quote(heading), " may say which rows are one-way. If it ",
                         "does, head it one_way and fill it with true or false; else rename it"));
    }
    if (!of_links && (heading == "cost" || heading == "toll")) {
      source.fail(
          "has a column of costs, but nothing crosses a fence. For a toll, give the same "
          "cells a link as well; then delete the column");
    }
    if (!has_z && (heading.starts_with("from") || heading.starts_with("to")) &&
        (heading.ends_with("floor") || heading.ends_with("level") || heading.ends_with('z'))) {
      source.fail(concat("has the column ", quote(heading), ", but not one each of from_z and ",
                         "to_z. A volume needs both; if the map is flat, delete the column"));
    }
  }
}

/// The headings that mean floors on a flat map too, where one such as start_z may be an elevation.
constexpr Column kPlainFromZ{"from_z from_floor from_level start_floor source_floor origin_floor"};

/// Both ends have a z if there is a column for that of the first.
std::vector<Column> join_columns(bool of_links, std::optional<Column> from_z) {
  std::vector<Column> columns = {kFromX, kFromY, kToX, kToY};
  if (from_z) columns = {kFromX, kFromY, *from_z, kToX, kToY, kToZ};
  if (of_links) columns.push_back({"cost weight"});
  columns.push_back(kOneWayColumn);
  return columns;
}

std::int32_t floor_number(const Source& source, const Record& record, double z) {
  if (is_whole(z) && std::abs(z) <= kMaxSide) return static_cast<std::int32_t>(z);
  source.fail(record.line, concat(z, " is not a floor: from_z and to_z count them from 0"));
}

std::vector<JoinRow> read_rows(Source& source, bool of_links, bool volume) {
  const bool has_z = volume || has_columns(source, join_columns(of_links, kPlainFromZ));
  const auto from_z = has_z ? std::optional(kFromZ) : std::nullopt;
  std::vector<JoinRow> rows;
  read_columns(source, join_columns(of_links, from_z), [&](const Record& record) {
    if (rows.empty()) refuse_strays(source, record, of_links, has_z);
    const std::vector<double>& at = record.numbers;
    const std::size_t to = has_z ? 3 : 2;
    rows.push_back({{at[0], at[1]},
                    {at[to], at[to + 1]},
                    of_links ? at.back() : 0,
                    is_one_way(source, record),
                    record.line});
    if (!has_z) return;
    rows.back().from_z = floor_number(source, record, at[2]);
    rows.back().to_z = floor_number(source, record, at[5]);
  });
  return rows;
}

void require_floor(const Source& source, const JoinRow& row, std::int32_t z, const Map& map) {
  const Grid& grid = map.grid;
  if (z >= 0 && z < grid.depth()) return;
  source.fail(row.line,
              grid.is_volume()
                  ? concat("there is no floor ", z, ": z runs from 0 to ", grid.depth() - 1)
                  : concat("it names floor ", z, ", but the map is flat. ", way_to_a_volume(map),
                           "; or delete from_z and to_z"));
}

/// Calls `take(row, from, to)` for each row of a file, and refuses it if that gives a reason.
void place_rows(const std::filesystem::path& file, bool of_links, const LoadOptions& options,
                Map& map, const auto& take) {
  if (file.empty()) return;
  Source source(file);
  if (!source.path().empty()) map.files.push_back(source.path().string());
  const Grid& grid = map.grid;
  const auto rows =
      within_memory(source.name(), [&] { return read_rows(source, of_links, grid.is_volume()); });
  const Locator locator({grid.width(), grid.height(), map.frame}, options.coords, nullptr);
  std::vector<Point> points;
  for (const JoinRow& row : rows) {
    for (const Point end : {row.from, row.to}) {
      if (const auto reason = locator.refusal(end)) source.fail(row.line, *reason);
      points.push_back(end);
    }
  }
  std::vector<Cell> cells;
  try {
    cells = locator.cells(points);
  } catch (const Error& error) {
    source.fail(error.what());
  }
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const JoinRow& row = rows[i / 2];
    const std::int32_t z = (i % 2 == 0 ? row.from_z : row.to_z).value_or(0);
    require_floor(source, row, z, map);
    cells[i] = grid.cell({cells[i].x, cells[i].y, z});
    if (!grid.contains(cells[i])) source.fail(row.line, locator.why_off_map(points[i]));
    if (i % 2 == 0) continue;
    if (const auto reason = take(row, cells[i - 1], cells[i])) source.fail(row.line, *reason);
  }
}

}  // namespace

void add_shape_tables(const LoadOptions& options, Map& map) {
  if (options.fences.empty() && options.links.empty()) return;
  std::vector<Fence> fences;
  place_rows(options.fences, false, options, map, [&](const JoinRow& row, Cell from, Cell to) {
    return map.grid.fence_refusal(fences.emplace_back(Fence{from, to, row.one_way}));
  });
  std::vector<Link> links;
  std::vector<std::string> unused;
  place_rows(options.links, true, options, map, [&](const JoinRow& row, Cell from, Cell to) {
    if (map.grid.blocked(from) || map.grid.blocked(to)) unused.push_back(concat(row.line));
    return map.grid.link_refusal(links.emplace_back(Link{from, to, row.cost, row.one_way}));
  });
  if (!unused.empty()) {
    map.warnings.push_back(concat(printable(options.links.string()),
                                  ": a link with a blocked end is unused; see ",
                                  unused.size() == 1 ? "line " : "lines ", list(unused)));
  }
  // A new grid takes them all at once, where edits would each be logged. The old one is freed
  // first.
  Layers layers = Grid(std::move(map.grid)).layers();
  layers.fences.insert(layers.fences.end(), fences.begin(), fences.end());
  layers.links.insert(layers.links.end(), links.begin(), links.end());
  map.grid = Grid(std::move(layers));
}

}  // namespace wayfield::io

std::vector<wayfield::JoinRow> wayfield::parse_fences(std::string_view content,
                                                      std::string_view name, bool volume) {
  io::Source source(content, name);
  return io::read_rows(source, false, volume);
}

std::vector<wayfield::JoinRow> wayfield::parse_links(std::string_view content,
                                                     std::string_view name, bool volume) {
  io::Source source(content, name);
  return io::read_rows(source, true, volume);
}
