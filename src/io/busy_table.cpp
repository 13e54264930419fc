#include <algorithm>
#include <array>
#include <cmath>

#include "io/lists.hpp"
#include "io/text/message.hpp"
#include "wayfield/fleet_files.hpp"

namespace wayfield {
namespace io {
namespace {

constexpr Column kTimeColumn{.names = "time tick t from_time from_tick", .counts = true};
constexpr Column kUntilColumn{.names = "until until_time until_tick",
                              .may_be_empty = true,
                              .counts = true,
                              .endless = "forever"};

std::vector<Column> busy_columns(Source& source, bool volume) {
  std::vector<Column> columns = {{kPlaceX.names}, {kPlaceY.names}, kTimeColumn, kUntilColumn};
  if (volume) columns.insert(columns.begin() + 2, {kPlaceZ.names});
  // A table that has neither form is told the whole one.
  const auto shorter = std::span(columns).first(columns.size() - 1);
  if (!has_columns(source, columns) && has_columns(source, shorter)) columns.pop_back();
  return columns;
}

/// Other columns are passed over, as notes are; but not one that seems to change what a row means.
void refuse_busy_strays(const Source& source, const Record& record, bool volume, bool has_until) {
  if (volume) refuse_second_floor_column(source, std::array{kPlaceZ}, record);
  for (const std::string& heading : record.other_headings) {
    const auto is = [&](std::string_view names) {
      return !positions_of({names}, {heading}).empty();
    };
    const std::string column = concat("the column ", quote(heading));
    if (is("period every repeat cycle"))
      source.fail(column + " is not read. All rows repeat by one `period`; delete or rename it");
    if (!volume && is(kPlaceZ.names))
      source.fail(column + " may hold floors, but the map is flat. Delete it, or add `floors`");
    if (!has_until &&
        (heading.starts_with("unt") || heading.starts_with("end") || heading.starts_with("dur") ||
         is("till til to to_time to_tick time_to time_end t_end stop last through ticks for "
            "length"))) {
      source.fail(column +
                  " may say how long a cell is busy. Give the last busy tick in one column headed "
                  "until, or else rename it");
    }
  }
}

Tick tick_in(const Source& source, const Record& record, std::string_view heading, double number) {
  if (is_whole(number) && number >= 0 && number <= double(kMaxTick)) return Tick(number);
  const char* const way_out =
      is_whole(number) || !std::isfinite(number) ? "" : "A tick is the time of one step. ";
  source.fail(record.line, concat(heading, " is ", number, ", which is no tick. ", way_out,
                                  "Give a whole number from 0 to ", kMaxTick,
                                  heading == "until" ? ", or forever for a span with no end" : ""));
}

/// Its cell is yet to be found.
Busy span_in(const Source& source, const Record& record, std::span<const double> ticks,
             std::optional<Tick> period) {
  Busy busy{.time = tick_in(source, record, "time", ticks[0])};
  if (ticks.size() == 1 || std::isnan(ticks[1])) return busy;
  const Tick until = ticks[1] == kInfinity ? kForever : tick_in(source, record, "until", ticks[1]);
  if (const bool wraps_round = busy.time < period.value_or(0); until < busy.time && !wraps_round) {
    source.fail(record.line, concat("until is ", until, ", which is before its time of ", busy.time,
                                    ". It is the last busy tick, and not a number of ticks"));
  }
  busy.until = until;
  return busy;
}

/// Such rows have a meaning, but more likely their user has mistaken the period.
std::vector<std::string> period_warnings(const Source& source, std::span<const Busy> rows,
                                         std::span<const std::size_t> lines, Tick period) {
  std::vector<std::string> late;
  std::vector<std::string> whole;
  std::vector<std::string> wrapped;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Tick until = rows[i].until.value_or(rows[i].time);
    if (rows[i].time >= period) {
      late.push_back(concat(lines[i]));
    } else if (until < rows[i].time) {
      wrapped.push_back(concat(lines[i]));
    } else if (until >= period && until - rows[i].time >= period - 1 &&
               (rows[i].time > 0 || until != kForever)) {
      whole.push_back(concat(lines[i]));
    }
  }
  std::vector<std::string> warnings;
  const auto warn = [&](const std::vector<std::string>& found, const char* what) {
    if (found.empty()) return;
    warnings.push_back(concat(source.name(), ": with a `period` of ", period, ", ", what, "; see ",
                              found.size() == 1 ? "line " : "lines ", list(found)));
  };
  warn(late, "a later time counts by its remainder, and so in the first period too");
  warn(wrapped, "a span whose until is before its time goes on into the next period");
  warn(whole, "a span that is as long leaves its cell busy at every tick");
  return warnings;
}

BusyTable read_busy(Source& source, MapView map, const BusyOptions& options) {
  const bool volume = map.grid.is_volume();
  const std::size_t axes = volume ? 3 : 2;
  const std::vector<Column> columns = busy_columns(source, volume);
  const Locator locator = options.locator != nullptr ? *options.locator : Locator(map);
  BusyTable table;
  std::vector<Point> points;
  std::vector<double> floors;
  std::vector<std::size_t> lines;
  read_columns(source, columns, [&](const Record& record) {
    if (lines.empty()) {
      refuse_busy_strays(source, record, volume, columns.size() == axes + 2);
      if (is_in_degrees(record) && !locator.coords())
        source.fail("is headed longitude and latitude. Say what its numbers mean with `coords`");
    }
    points.push_back({record.numbers[0], record.numbers[1]});
    if (volume) floors.push_back(record.numbers[2]);
    lines.push_back(record.line);
    table.rows.push_back(
        span_in(source, record, std::span(record.numbers).subspan(axes), options.period));
  });
  const std::vector<Cell> cells = cells_on_map(source, points, floors, lines, locator, map.grid);
  for (std::size_t i = 0; i < cells.size(); ++i) table.rows[i].cell = cells[i];
  if (options.period) table.warnings = period_warnings(source, table.rows, lines, *options.period);
  return table;
}

}  // namespace

std::vector<Tick> read_start_times(Source& source, const QueryList& list, Tick usual) {
  constexpr Column kStartTime{.names = "start_time start_tick from_time from_tick time tick",
                              .may_be_empty = true,
                              .counts = true};
  std::vector<Tick> ticks;
  if (positions_of(kStartTime, Fields(list.other_columns.begin(), list.other_columns.end()))
          .empty())
    return ticks;
  read_columns(
      source, std::array{kFromX, kFromY, kToX, kToY, kStartTime}, [&](const Record& record) {
        const double tick = record.numbers.back();
        ticks.push_back(std::isnan(tick) ? usual : tick_in(source, record, "start_time", tick));
      });
  return ticks;
}

}  // namespace io

BusyTable load_busy(const std::filesystem::path& file, MapView map, const BusyOptions& options) {
  io::Source source(file);
  return io::within_memory(source.name(), [&] { return io::read_busy(source, map, options); });
}

BusyTable parse_busy(std::string_view content, std::string_view name, MapView map,
                     const BusyOptions& options) {
  io::Source source(content, name);
  return io::within_memory(name, [&] { return io::read_busy(source, map, options); });
}

}  // namespace wayfield
