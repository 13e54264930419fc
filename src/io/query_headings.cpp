#include "io/query_headings.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "io/places/yaws.hpp"
#include "io/text/columns.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"
#include "wayfield/headings.hpp"
#include "wayfield/measures.hpp"

namespace wayfield::io {
namespace {

/// The start of each query, or its goal.
struct QueryEnd {
  const char* name;
  Column yaw;
  Column degrees;
  Point ListedQuery::* place;
  std::optional<double> QueryHeadings::* heading;
};

constexpr std::array<QueryEnd, 2> kQueryEnds = {{
    {"start",
     {.names = "from_yaw start_yaw source_yaw origin_yaw", .may_be_empty = true},
     {.names = "start_heading from_heading", .is_text = true},
     &ListedQuery::from,
     &QueryHeadings::start},
    {"goal",
     {.names = "to_yaw goal_yaw end_yaw target_yaw", .may_be_empty = true},
     {.names = "goal_heading to_heading end_heading", .is_text = true},
     &ListedQuery::to,
     &QueryHeadings::goal},
}};

/// From the last field of a record. There is none if that is empty.
std::optional<double> heading_in(const Record& record, const Column& column, MapView map) {
  if (!column.is_text) {
    const double yaw = record.numbers.back();
    return std::isnan(yaw) ? std::nullopt : std::optional(heading_for_end(yaw, map));
  }
  // As in the other columns, a number may have a decimal comma, and NA stands for none.
  const std::optional<double> number = record.text.empty() ? NAN : parse_field(record.text);
  if (number && std::isnan(*number)) return std::nullopt;
  if (number && std::isfinite(*number)) return number;
  if (const std::optional<double> named = parse_heading(record.text)) return named;
  throw Error(concat(quote(record.text), " is no heading; write degrees or a compass name"));
}

}  // namespace

std::vector<QueryHeadings> read_query_headings(Source& source, QueryList& list, const Query& common,
                                               MapView map) {
  std::vector<std::string> unread = list.other_columns;
  std::vector<QueryHeadings> headings;
  for (const QueryEnd& end : kQueryEnds) {
    for (const Column& column : {end.yaw, end.degrees}) {
      const auto found = positions_of(column, Fields(unread.begin(), unread.end()));
      if (found.empty()) continue;
      unread.erase(unread.begin() + std::ptrdiff_t(found[0]));
      headings.resize(list.queries.size(), {common.start_heading, common.goal_heading});
      std::size_t row = 0;
      const auto take = [&](const Record& record) {
        const std::optional<double> heading = heading_in(record, column, map);
        if (!heading) return;
        if (std::exchange(headings[row].*end.heading, heading)) {
          throw Error(concat("the ", end.name, " has two headings, from its columns or from `",
                             end.name, "_heading`; leave one of them out"));
        }
        if (column.is_text) return;
        check_yaw_has_use(concat("the ", end.name), map.rules, common.smooth);
        Point& place = list.queries[row].*end.place;
        headings[row].posed[&end - kQueryEnds.data()] = place;
        place = place_of({place.x, place.y}, map);
      };
      const std::array columns = {kFromX, kFromY, kToX, kToY, column};
      read_columns(source, columns, [&](const Record& record) {
        try {
          take(record);
        } catch (const Error& error) {
          source.fail(record.line, error.what());
        }
        ++row;
      });
    }
  }
  try {
    const auto warning = check_unread_yaws(
        unread, map.rules,
        "Name it from_yaw or to_yaw if it is in radians, and start_heading or goal_heading if it "
        "is in degrees; or else remove it");
    if (warning) list.warnings.push_back(concat(source.name(), ": ", *warning));
  } catch (const Error& error) {
    source.fail(error.what());
  }
  return headings;
}

void fit_query_poses(std::span<QueryHeadings> headings, std::span<Cell> cells,
                     const Locator& locator, MapView map) {
  if (headings.empty() || !map.rules.turn_radius) return;
  Pathfinder finder = Pathfinder::unprepared(map.grid, map.rules);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::optional<Point> point = headings[i / 2].posed[i % 2];
    std::optional<double>& heading = headings[i / 2].*kQueryEnds[i % 2].heading;
    if (!point || !heading) continue;
    const Point offset = offset_of(*point, cells[i], locator, map);
    if (const auto fit = fitted_pose({cells[i], *heading}, offset, finder)) {
      cells[i] = fit->cell;
      heading = fit->heading;
    }
  }
}

}  // namespace wayfield::io
