#include "io/tables/point_grid.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/gis/text_grid.hpp"
#include "io/tables/labels.hpp"
#include "io/tables/sheet.hpp"
#include "io/text/columns.hpp"
#include "io/text/message.hpp"
#include "io/text/number.hpp"

namespace wayfield::io {
namespace {

constexpr Column kAcross{"x lon longitude lng long easting east col column"};
constexpr Column kAlong{"y lat latitude northing north row"};
constexpr Column kValue{"z elevation elev height altitude alt cost value"};

struct PointColumns {
  std::size_t x = 0;
  std::size_t y = 1;
  std::size_t value = 2;
  bool are_named = false;
};

std::optional<PointColumns> find_point_columns(const Source& source, const Sheet& sheet) {
  Fields headings;
  for (std::size_t x = 0; x < sheet.width; ++x) headings.push_back(sheet.heading(x));
  const std::vector<std::size_t> x = positions_of(kAcross, headings);
  const std::vector<std::size_t> y = positions_of(kAlong, headings);
  if (x.empty() || y.empty())
    return sheet.width == 3 ? std::optional(PointColumns{}) : std::nullopt;
  if (sheet.width == 3) return PointColumns{x[0], y[0], 3 - x[0] - y[0], true};
  if (const auto value = positions_of(kValue, headings); !value.empty()) {
    return PointColumns{x[0], y[0], value[0], true};
  }
  if (sheet.width == 2) source.fail("lists places, not a map: it has no column of values");
  source.fail(sheet.headings_line, "the table lists points. Head the column of their values z");
}

/// Evenly spaced coordinates.
struct PointAxis {
  double first = 0;
  double step = 0;  // 0 if there is only one.
  double size = 1;

  [[nodiscard]] double place_of(double coordinate) const {
    return step > 0 ? std::round((coordinate - first) / step) : 0;
  }
};

/// Coordinates are often rounded, so the step comes from the whole span and not from one gap.
std::optional<PointAxis> fit_axis(const Sheet& sheet, std::size_t column) {
  constexpr double kMostError = 0.1;  // Of a step.
  std::vector<double> values(sheet.height);
  for (std::size_t y = 0; y < sheet.height; ++y) values[y] = sheet.at(column, y);
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
    return std::nullopt;
  std::ranges::sort(values);
  const double span = values.back() - values.front();
  const auto same = [&](double a, double b) { return b - a <= span * 1e-7; };
  values.erase(std::unique(values.begin(), values.end(), same), values.end());
  double least = span;
  for (std::size_t i = 1; i < values.size(); ++i)
    least = std::min(least, values[i] - values[i - 1]);
  PointAxis axis{.first = values.front()};
  std::size_t skips = 0;
  for (std::size_t i = 1; i < values.size(); ++i) {
    const double steps = std::round((values[i] - values[i - 1]) / (i > 1 ? axis.step : least));
    skips += steps > 1 ? 1 : 0;
    axis.size += steps;
    axis.step = (values[i] - axis.first) / (axis.size - 1);
  }
  if (skips * 2 >= values.size() - 1 && skips > 0) return std::nullopt;
  const auto fits = [&](double value) {
    return std::abs(axis.first + axis.place_of(value) * axis.step - value) <=
           kMostError * axis.step;
  };
  return std::ranges::all_of(values, fits) ? std::optional(axis) : std::nullopt;
}

/// Whether its coordinates are such numbers as people type for cells.
bool is_small_and_whole(const PointAxis& axis) {
  return is_whole(axis.first) && is_whole(axis.step) &&
         std::abs(axis.first) + axis.step * (axis.size - 1) < 100;
}

/// No map of three columns has such large numbers in two of them, and small ones in the third.
bool holds_projected_points(const Sheet& sheet, const PointColumns& columns) {
  for (std::size_t y = 0; y < sheet.height; ++y) {
    if (!(std::min(std::abs(sheet.at(columns.x, y)), std::abs(sheet.at(columns.y, y))) >= 1e4))
      return false;
    if (sheet.at(columns.value, y) >= 1e4) return false;
  }
  return sheet.height > 2;
}

/// A map of three columns has its rows on a grid too, by chance, but only a few and in no order.
bool is_beyond_chance(const Sheet& sheet, const PointColumns& columns, double points,
                      double cells) {
  if (points >= 50) return points * 4 >= cells && points * 2 >= static_cast<double>(sheet.height);
  if (points < static_cast<double>(sheet.height)) return false;
  const auto is_in_order = [&](std::size_t column) {
    const double way = sheet.at(column, sheet.height - 1) - sheet.at(column, 0);
    for (std::size_t y = 1; y < sheet.height; ++y) {
      if (way == 0 || (sheet.at(column, y) - sheet.at(column, y - 1)) * way < 0) return false;
    }
    return true;
  };
  if (!is_in_order(columns.x) && !is_in_order(columns.y)) return points == cells && points >= 9;
  return points == cells ? points >= 6 : points >= 10 && points * 2 >= cells;
}

/// `is_sure` says that the table lists points, so that what does not fit is refused.
std::optional<TextGrid> grid_of_points(const Source& source, const Sheet& sheet,
                                       const PointColumns& columns, bool is_sure) {
  constexpr double kMostCellsForAPoint = 20;
  const auto across = fit_axis(sheet, columns.x);
  const auto along = fit_axis(sheet, columns.y);
  const auto rows = static_cast<double>(sheet.height);
  if (!across || !along || across->size * along->size > kMostCellsForAPoint * rows) {
    if (!is_sure) return std::nullopt;
    source.fail(
        "lists points that do not fill a regular grid. Make a raster of them with gdal_grid");
  }
  // A column in which no number comes twice numbers the rows.
  const auto may_be_axis = [rows](double size) { return size > 1 && size < rows; };
  if (!is_sure && !(may_be_axis(across->size) && may_be_axis(along->size))) return std::nullopt;

  // Cells are counted in the file's own order, as in any raster; else the north comes first.
  const bool is_south_up =
      along->place_of(sheet.at(columns.y, 0)) == 0 && along->size > 1 &&
      along->place_of(sheet.at(columns.y, sheet.height - 1)) == along->size - 1;
  const double only_step = std::max(across->step, along->step);
  const double dx = across->step > 0 ? across->step : only_step > 0 ? only_step : 1;
  const double dy = along->step > 0 ? along->step : dx;
  TextGrid grid{.width = across->size,
                .height = along->size,
                .corner = {across->first - dx / 2,
                           along->first + (is_south_up ? along->size - 0.5 : -0.5) * dy},
                .step = {dx, is_south_up ? -dy : dy}};
  grid.values.assign(static_cast<std::size_t>(grid.width * grid.height), NAN);
  std::vector<bool> seen(grid.values.size());
  double points = 0;
  std::size_t clash = 0;
  for (std::size_t y = 0; y < sheet.height; ++y) {
    const double up = along->place_of(sheet.at(columns.y, y));
    const auto cell =
        static_cast<std::size_t>((is_south_up ? up : grid.height - 1 - up) * grid.width +
                                 across->place_of(sheet.at(columns.x, y)));
    const double value = sheet.at(columns.value, y);
    if (clash == 0 && std::abs(grid.values[cell] - value) > 0) clash = sheet.line(y);
    if (!std::isnan(value)) grid.values[cell] = value;
    points += seen[cell] ? 0 : 1;
    seen[cell] = true;
  }
  if (!is_sure && !is_beyond_chance(sheet, columns, points, grid.width * grid.height))
    return std::nullopt;
  if (!is_sure && clash != 0 && points < 1000) return std::nullopt;
  if (!is_sure && points < 12 && is_small_and_whole(*across) && is_small_and_whole(*along)) {
    source.fail(
        "may be a map three cells wide, or lines of x, y and a value. For cells, put each row in "
        "square brackets; for points, add the heading x,y,z or end its name in .xyz");
  }
  if (clash != 0) source.fail(clash, "an earlier line gives this point another value. Keep one");
  return grid;
}

}  // namespace

bool rewrite_points_as_grid(Source& source) {
  constexpr std::size_t kMostColumns = 12;
  const TableStart start = find_table_start(source);
  const bool is_named = source.extension() == ".xyz";
  if (start.width > kMostColumns && !is_named) return false;
  Sheet sheet = read_sheet(source, start);
  drop_labels(sheet);
  const auto columns = find_point_columns(source, sheet);
  if (!columns) {
    if (is_named) source.fail(start.line, "expected x, y and a value, or headings that name them");
    return false;
  }
  // The header of pandas would be a point far from all the rest.
  const bool opens_with_header =
      sheet.height > 1 && sheet.at(0, 0) == 0 && sheet.at(1, 0) == 1 && sheet.at(2, 0) == 2;
  if (opens_with_header && std::max(std::abs(sheet.at(0, 1)), std::abs(sheet.at(1, 1))) >= 1e4)
    sheet.drop_header();
  const bool is_sure = is_named || columns->are_named || holds_projected_points(sheet, *columns);
  const auto grid = grid_of_points(source, sheet, *columns, is_sure);
  if (!grid) return false;
  source.point_headings = {std::string(sheet.heading(columns->x)),
                           std::string(sheet.heading(columns->y)),
                           std::string(sheet.heading(columns->value))};
  source.rewrite(esri_text_of(*grid));
  return true;
}

}  // namespace wayfield::io
