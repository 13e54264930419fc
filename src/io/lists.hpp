#pragma once

// Files that list places or queries. Their numbers are as written: the caller knows their frame.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/source.hpp"
#include "wayfield/map.hpp"

namespace wayfield::io {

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
};

/// A table with the columns x and y, and perhaps name; or with two numbers a row and no headings.
/// If a `column` is named, it must have that too, which gives each point its value. The
/// headings of `name_column` come before name.
[[nodiscard]] PointList read_points(Source& source, const std::string& column = {},
                                    std::span<const std::string> name_column = {});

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
};

/// A Moving AI .scen file; or a table with the columns from_x, from_y, to_x and to_y, or with four
/// numbers a row and no headings.
[[nodiscard]] QueryList read_queries(Source& source);
/// From the columns name, from_name and to_name of the same file, where it has them.
void read_query_names(Source& source, QueryList& list);

}  // namespace wayfield::io
