#pragma once

// Files that list places or queries. Their numbers are as written: the caller knows their frame.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/source.hpp"
#include "io/text/columns.hpp"
#include "wayfield/places.hpp"

namespace wayfield::io {

inline constexpr Column kPlaceX{.names = "x lon longitude lng long easting col column",
                                .may_be_empty = true};
inline constexpr Column kPlaceY{.names = "y lat latitude northing row", .may_be_empty = true};
inline constexpr Column kPlaceZ{.names = "z floor level storey story", .may_be_empty = true};
/// The same on a flat map, where a z is a height.
inline constexpr Column kPlaceFloor{.names = "floor level storey story", .is_text = true};

/// Whether a table whose first column is `kPlaceX` is headed longitude and latitude.
[[nodiscard]] inline bool is_in_degrees(const Record& record) {
  return record.heading.starts_with("lon") || record.heading == "lng";
}

/// The text of a field, inside whose quotes a quote is doubled.
[[nodiscard]] std::string unescaped(std::string_view field);

/// The problem, if one of the `others` could be the column of floors as well as the one that was
/// taken. A z beside a floor is most likely a height, but that would be a guess.
[[nodiscard]] std::optional<std::string> second_floor_column(const Column& column,
                                                             std::span<const std::string> others);
/// Refuses a table that has that problem with any of these columns.
void refuse_second_floor_column(const Source& source, std::span<const Column> columns,
                                const Record& record);

struct ListedPoint {
  Point point;  ///< A coordinate that is left empty is NaN.
  std::string name;
  std::size_t line = 0;
  double value = 0;
};

struct PointList {
  std::vector<ListedPoint> points;
  bool in_degrees = false;                   ///< Its headings say longitude and latitude.
  bool named_as_asked = true;                ///< False if it has none of the columns asked for.
  std::vector<std::string> other_columns{};  ///< The headings of those that were not read.
  std::vector<double> floors{};              ///< For a volume: the z of each point.
  bool on_several_floors = false;  ///< For a flat map: its `kPlaceFloor` holds differing values.
};

/// A table with the columns x and y, and perhaps name; or with two numbers a row and no headings.
/// If a `column` is named, it must have that too, which gives each point its value. The
/// headings of `name_column` come before name. For a `volume`, z follows y. A .npy has no
/// headings.
[[nodiscard]] PointList read_points(Source& source, const std::string& column = {},
                                    std::span<const std::string> name_column = {},
                                    bool volume = false);

/// The cells of some points of a file, with their `floors` in a volume. It refuses one that names
/// no cell of the map, by its line.
[[nodiscard]] std::vector<Cell> cells_on_map(const Source& source, std::span<const Point> points,
                                             std::span<const double> floors,
                                             std::span<const std::size_t> lines,
                                             const Locator& locator, const Grid& grid);

struct ListedQuery {
  Point from;
  Point to;
  double length = 0;  ///< The cheapest cost, where the list `has_lengths`.
  std::size_t line = 0;
};

struct QueryNames {
  std::string name;
  std::string from;
  std::string to;
};

struct QueryList {
  std::vector<ListedQuery> queries;
  bool has_lengths = false;
  std::optional<Point> map_size;             ///< Of the map that the list was made for, if it says.
  std::vector<std::string> other_columns{};  ///< Their headings. Only they can hold names or yaws.
  std::vector<QueryNames> names{};  ///< Empty until `read_query_names` gives each query its own.
  std::vector<std::string> warnings{};
  std::vector<double> floors{};  ///< For a volume: the z of the start and then the goal of each.
  std::string map_name{};        ///< Of the map that it was made for, if it says.

  /// The ends are counted as in `floors`.
  [[nodiscard]] Point point(std::size_t end) const {
    return end % 2 == 0 ? queries[end / 2].from : queries[end / 2].to;
  }
  [[nodiscard]] std::optional<double> z(std::size_t end) const {
    return floors.empty() ? std::nullopt : std::optional(floors[end]);
  }
  /// As `label_of` calls a place with this name, which may be empty.
  [[nodiscard]] std::string label(std::size_t end, const std::string& name) const;
};

/// A Moving AI .scen file; or a table with the columns from_x, from_y, to_x and to_y, or with four
/// numbers a row and no headings. For a `volume` it is a .3dscen file, or each end has a z too.
[[nodiscard]] QueryList read_queries(Source& source, bool volume = false);
/// Whether it opens as a scenario does, or with the headings of a table of queries.
[[nodiscard]] bool lists_queries(Source& source);
/// Whether a scenario names a map other than this file, whatever their folders and extensions.
[[nodiscard]] bool names_other_map(const QueryList& list, const std::string& map_file);
/// Refuses a scenario that was made for a map of another size.
void check_size_of(const QueryList& list, const Source& source, const Grid& grid);
/// Refuses a scenario that was made for another map, and returns a warning if it only seems to be.
/// `ends` are counted as in `floors`.
[[nodiscard]] std::string check_map_of(const QueryList& list, const Source& source,
                                       std::span<const Cell> ends, const Map& map);
/// The text of each query in one more column of the same table. It is empty where there is none.
[[nodiscard]] std::vector<std::string> read_query_texts(Source& source, const QueryList& list,
                                                        std::string_view headings);
/// The tick of each query in the column start_time, or `usual` where that is empty. There are none
/// if the table has no such column.
[[nodiscard]] std::vector<Tick> read_start_times(Source& source, const QueryList& list, Tick usual);
/// From the columns name, from_name and to_name of the same file, where it has them.
void read_query_names(Source& source, QueryList& list);
/// A name that is not UTF-8 is refused if they must be `exact`, and otherwise adds a warning.
void check_query_names(const Source& source, QueryList& list, bool exact);

}  // namespace wayfield::io
