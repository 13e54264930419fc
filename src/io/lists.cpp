#include "io/lists.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "io/cost_layers.hpp"
#include "io/formats.hpp"
#include "io/formats/npy_header.hpp"
#include "io/text/columns.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "io/text/number_reader.hpp"
#include "wayfield/places.hpp"

namespace wayfield::io {
namespace {

constexpr const char* kUseThatMap = ". Use that map, or list the queries in a table";

/// A spreadsheet may have put it in quotes.
bool is_version(std::string_view line) {
  return lower_case(line.substr(line.starts_with('"') ? 1 : 0, 7)) == "version";
}

/// A row is: bucket, map, width, height, start x and y, goal x and y, length. The map's name may
/// hold spaces, so the numbers are counted from the end.
QueryList read_scenario(Source& source) {
  constexpr std::size_t kNumbers = 7;
  QueryList list{.queries = {}, .has_lengths = true, .map_size = {}};
  NumberReader reader(source, ';');
  Lines lines(source.text());
  Fields fields;
  while (const auto line = lines.next_filled()) {
    if (line->text.starts_with('#') || is_version(line->text)) continue;
    for (const char separator : {' ', ';', ','}) {
      split(line->text, separator, fields);
      if (fields.size() >= kNumbers + 2 || fields.empty()) break;
    }
    if (fields.empty()) continue;
    if (fields.size() < kNumbers + 2) {
      source.fail(line->number,
                  concat("expected bucket, map, width, height, start x, start y, goal x, goal y ",
                         "and length, not ", quote(line->text)));
    }
    std::array<double, kNumbers> n{};
    for (std::size_t i = 0; i < kNumbers; ++i) {
      n[i] = reader.read(fields[fields.size() - kNumbers + i], line->number);
    }
    if (list.map_size.value_or(Point{n[0], n[1]}) != Point{n[0], n[1]}) {
      source.fail(line->number, "this query is for a map of another size than those above it");
    }
    list.map_size = {n[0], n[1]};
    for (std::size_t i = 1; list.queries.empty() && i < fields.size() - kNumbers; ++i)
      list.map_name += concat(i > 1 ? " " : "", fields[i]);
    list.queries.push_back({{n[2], n[3]}, {n[4], n[5]}, n[6], line->number});
  }
  return list;
}

/// The numbers of a row of a .3dscen file, or none. They are the start's x, y and z, the goal's,
/// the length, and its ratio to the length across open space.
bool split_voxel_row(std::string_view line, Fields& fields) {
  return std::ranges::any_of(std::array{' ', ';', ','}, [&](char separator) {
    split(line, separator, fields);
    return (fields.size() == 7 || fields.size() == 8) &&
           std::ranges::all_of(fields, [](auto field) { return parse_field(field).has_value(); });
  });
}

/// Its version is followed by the name of its map, on a line of its own.
bool is_voxel_scenario(Source& source) {
  Lines lines(source.text());
  Fields fields;
  const auto next_text = [&] { return lines.next_filled().value_or(Line{}).text; };
  if (is_version(next_text())) {
    for (const std::string_view text : {next_text(), next_text()}) {
      if (split_voxel_row(text, fields)) return true;
    }
  }
  return source.extension() == ".3dscen";
}

QueryList read_voxel_scenario(Source& source) {
  QueryList list{.queries = {}, .has_lengths = true, .map_size = {}};
  NumberReader reader(source, ';');
  Lines lines(source.text());
  Fields fields;
  while (const auto line = lines.next_filled()) {
    if (line->text.starts_with('#') || is_version(line->text)) continue;
    if (!split_voxel_row(line->text, fields)) {
      // The map's name may be any one word. More may be headings, which give another order.
      const std::string_view words =
          line->text.substr(0, line->text.find_last_not_of(" \t,;\"") + 1);
      const bool is_name = lower_case(words).find(".3dmap") != words.npos ||
                           (list.queries.empty() && words.find_first_of(" \t,;") == words.npos);
      if (is_name) list.map_name = words.substr(words.starts_with('"') ? 1 : 0);
      if (is_name || words.empty()) continue;
      source.fail(line->number,
                  concat("expected start x, y and z, goal x, y and z, length and ratio, not ",
                         quote(line->text)));
    }
    std::array<double, 7> n{};
    for (std::size_t i = 0; i < n.size(); ++i) n[i] = reader.read(fields[i], line->number);
    list.queries.push_back({{n[0], n[1]}, {n[3], n[4]}, n[6], line->number});
    list.floors.insert(list.floors.end(), {n[2], n[5]});
  }
  return list;
}

bool is_scenario(Source& source) {
  const std::string_view first = Lines(source.text()).next_filled().value_or(Line{}).text;
  if (is_version(first)) return true;
  Fields fields;
  split(first, ' ', fields);
  return fields.size() == 9 && lower_case(fields[1]).ends_with(".map");
}

/// Punctuation in a heading is ignored, whereas a space would part two names.
std::string as_one_name(std::string heading) {
  std::ranges::replace(heading, ' ', '_');
  return heading;
}

PointList points_in(Source& source, std::string_view column, std::string_view asked, bool volume) {
  const std::string names = concat(asked, "name label id");
  std::vector<Column> columns = {kPlaceX, kPlaceY, {.names = names, .is_text = true}};
  if (volume) columns.insert(columns.end() - 1, kPlaceZ);
  if (!column.empty()) columns.insert(columns.end() - 1, {.names = column});
  PointList list;
  read_columns(source, columns, [&](const Record& record) {
    if (list.points.empty()) {
      list.in_degrees = is_in_degrees(record);
      list.named_as_asked = asked.empty() || !positions_of({asked}, {record.text_heading}).empty();
      list.other_columns = record.other_headings;
      if (volume) refuse_second_floor_column(source, std::array{kPlaceZ}, record);
    }
    if (volume) list.floors.push_back(record.numbers[2]);
    list.points.push_back({{record.numbers[0], record.numbers[1]},
                           unescaped(record.text),
                           record.line,
                           column.empty() ? 0 : record.numbers.back()});
  });
  if (list.points.empty()) source.fail("is empty: it lists no points");
  const Fields others(list.other_columns.begin(), list.other_columns.end());
  if (volume || positions_of(kPlaceFloor, others).empty()) return list;
  columns.back() = kPlaceFloor;
  std::set<std::string> floors;
  read_columns(source, columns, [&](const Record& record) { floors.emplace(record.text); });
  list.on_several_floors = floors.size() > 1;
  return list;
}

/// The rows count as lines.
PointList points_in_array(Source& source, std::string_view column, bool volume) {
  const NpyHeader header = read_npy_header(source, true);
  const std::size_t axes = volume ? 3 : 2;
  if (header.depth || header.width != double(axes)) {
    source.fail(concat("is no array of places, which has a row of ",
                       volume ? "x, y and z" : "x and y",
                       " for each. For the cells of a mask, save np.argwhere(mask)[:, ::-1]"));
  }
  if (!column.empty()) source.fail(concat("is an array, so it has no column ", quote(column)));
  Reading array = kNpy.read(source, {});
  const std::vector<double>& numbers = as_doubles(array.numbers, array.cells(), 0);
  PointList list;
  for (std::size_t at = 0; at < numbers.size(); at += axes) {
    list.points.push_back({{numbers[at], numbers[at + 1]}, "", at / axes + 1});
    if (volume) list.floors.push_back(numbers[at + 2]);
  }
  return list;
}

QueryList queries_in_volume(Source& source) {
  if (is_voxel_scenario(source)) return read_voxel_scenario(source);
  if (is_scenario(source)) {
    source.fail(
        "has the queries of a flat map, but the map is a volume. Give a .3dscen file, or a table "
        "with from_z and to_z");
  }
  constexpr std::array kColumns = {kFromX, kFromY, kFromZ, kToX, kToY, kToZ};
  QueryList list;
  read_columns(source, kColumns, [&](const Record& record) {
    const auto& n = record.numbers;
    list.queries.push_back({{n[0], n[1]}, {n[3], n[4]}, 0, record.line});
    list.floors.insert(list.floors.end(), {n[2], n[5]});
    if (list.queries.size() > 1) return;
    list.other_columns = record.other_headings;
    refuse_second_floor_column(source, std::array{kFromZ, kToZ}, record);
  });
  return list;
}

QueryList queries_on_flat_map(Source& source) {
  if (is_voxel_scenario(source))
    source.fail("has the queries of a volume, but the map is flat. Give its .3dmap file");
  constexpr std::array kColumns = {kFromX, kFromY, kToX, kToY};
  QueryList list;
  if (is_scenario(source)) {
    list = read_scenario(source);
  } else {
    read_columns(source, kColumns, [&](const Record& record) {
      const auto& n = record.numbers;
      list.queries.push_back({{n[0], n[1]}, {n[2], n[3]}, 0, record.line});
      if (list.queries.size() == 1) list.other_columns = record.other_headings;
    });
  }
  const Fields others(list.other_columns.begin(), list.other_columns.end());
  if (!positions_of(kFromZ, others).empty()) {
    list.warnings.push_back(concat(
        source.name(),
        ": its columns of floors are not read, as the map is flat. `floors` makes it a volume"));
  }
  return list;
}

}  // namespace

std::string unescaped(std::string_view field) {
  std::string text;
  for (std::size_t i = 0; i < field.size(); i += field.substr(i, 2) == "\"\"" ? 2 : 1) {
    text += field[i];
  }
  return text;
}

bool lists_queries(Source& source) {
  if (is_scenario(source)) return true;
  // Four numbers a row with no headings may as well be a map.
  return !numeric_separator(Lines(source.text()).next_filled().value_or(Line{}).text) &&
         has_columns(source, std::array{kFromX, kFromY, kToX, kToY});
}

std::optional<std::string> second_floor_column(const Column& column,
                                               std::span<const std::string> others) {
  const std::vector<std::size_t> found = positions_of(column, Fields(others.begin(), others.end()));
  if (found.empty()) return std::nullopt;
  return concat("has two columns that may hold the floor, of which one is ",
                quote(others[found[0]]), ". Rename or remove the one that does not");
}

void refuse_second_floor_column(const Source& source, std::span<const Column> columns,
                                const Record& record) {
  for (const Column& column : columns) {
    if (const auto problem = second_floor_column(column, record.other_headings))
      source.fail(*problem);
  }
}

PointList read_points(Source& source, const std::string& column,
                      std::span<const std::string> name_column, bool volume) {
  std::string asked;
  for (const std::string& heading : name_column) asked += as_one_name(heading) + " ";
  return within_memory(source.name(), [&] {
    return source.head().starts_with(kNpyMagic)
               ? points_in_array(source, column, volume)
               : points_in(source, as_one_name(column), asked, volume);
  });
}

std::vector<Cell> cells_on_map(const Source& source, std::span<const Point> points,
                               std::span<const double> floors, std::span<const std::size_t> lines,
                               const Locator& locator, const Grid& grid) {
  const auto z = [&](std::size_t i) {
    return floors.empty() ? std::nullopt : std::optional(floors[i]);
  };
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (const auto reason = locator.refusal(points[i], z(i))) source.fail(lines[i], *reason);
  }
  std::vector<Cell> cells;
  try {
    cells = locator.cells(points, floors);
  } catch (const Error& error) {
    source.fail(error.what());
  }
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!grid.contains(cells[i])) source.fail(lines[i], locator.why_off_map(points[i], z(i)));
  }
  return cells;
}

QueryList read_queries(Source& source, bool volume) {
  QueryList list = within_memory(source.name(), [&] {
    return volume ? queries_in_volume(source) : queries_on_flat_map(source);
  });
  if (list.queries.empty()) source.fail("is empty: it lists no queries");
  return list;
}

std::string QueryList::label(std::size_t end, const std::string& name) const {
  Place place{.written = point(end), .name = name};
  if (!floors.empty()) place.floor = int(std::clamp<double>(floors[end], -kMaxRows, kMaxRows));
  return label_of(place);
}

void check_size_of(const QueryList& list, const Source& source, const Grid& grid) {
  const Point size{static_cast<double>(grid.width()), static_cast<double>(grid.height())};
  if (list.map_size.value_or(size) != size) {
    source.fail(concat("was made for a map of ", list.map_size->x, " x ", list.map_size->y,
                       " cells, not ", size.x, " x ", size.y, kUseThatMap));
  }
}

bool names_other_map(const QueryList& list, const std::string& map_file) {
  const auto stem = [](const std::filesystem::path& file) {
    return lower_case(file.stem().string());
  };
  return !list.map_name.empty() && stem(list.map_name) != stem(map_file);
}

std::string check_map_of(const QueryList& list, const Source& source, std::span<const Cell> ends,
                         const Map& map) {
  const Grid& grid = map.grid;
  check_size_of(list, source, grid);
  const Fields others(list.other_columns.begin(), list.other_columns.end());
  if (!positions_of(kFromZ, others).empty() && is_one_band(map))
    return concat(printable(map.files[0]), ": is read as flat. ", way_to_a_volume(map));
  // A .3dscen gives only its map's name, and a file may have been renamed.
  if (list.map_size || !names_other_map(list, map.files.empty() ? "" : map.files[0])) return "";
  const std::string problem = concat("was made for ", quote(list.map_name), ", and has places ");
  if (!std::ranges::all_of(ends, [&](Cell end) { return grid.contains(end); }))
    source.fail(concat(problem, "that are off this map", kUseThatMap));
  if (std::ranges::none_of(ends, [&](Cell end) { return grid.blocked(end); })) return "";
  return concat(source.name(), ": ", problem, "that are blocked on this map");
}

}  // namespace wayfield::io
