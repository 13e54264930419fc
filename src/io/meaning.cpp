// Turns the numbers of a table, an image or a raster into the layers that the options ask for.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include "io/large_vector.hpp"
#include "io/legend.hpp"
#include "io/number_legend.hpp"
#include "io/reading.hpp"
#include "io/speeds.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// The advice that blocks every number for which `is_odd` holds, and those that are blocked
/// already.
template <class T>
std::string advise_nodata(const LoadOptions& options, const std::vector<T>& numbers,
                          const auto& is_odd) {
  std::vector<double> marks = options.nodata;
  const std::size_t most = marks.size() + 6;  // Heights that were taken for costs have many.
  for (std::size_t i = 0; i < numbers.size() && marks.size() < most; ++i) {
    if (is_odd(numbers[i]) && std::ranges::count(marks, numbers[i]) == 0)
      marks.push_back(numbers[i]);
  }
  std::string named;
  for (const double mark : marks) named += concat(named.empty() ? "" : ",", mark);
  return concat("To block the cells that hold ", marks.size() > 1 ? "such numbers" : "it",
                ", add `nodata` ", named);
}

[[noreturn]] void fail_as_undeclared(const Source& source, const Reading& reading,
                                     std::size_t index, double number, std::string_view advice) {
  reading.fail_at(source, index,
                  concat(number, " looks like the mark of a missing value. ", advice,
                         "; if it is a real value, add `nodata` nan"));
}

bool has_only_real_values(const LoadOptions& options) {
  return std::ranges::any_of(options.nodata, [](double mark) { return std::isnan(mark); });
}

/// Refuses a negative cost, and on a GIS raster the vast floats that mark missing values there.
template <class T>
void refuse_odd_costs(const Source& source, const LoadOptions& options, const Reading& reading,
                      const std::vector<T>& costs) {
  constexpr auto kWall = static_cast<T>(kInfinity);
  const T most = reading.is_raster && !has_only_real_values(options) ? T{9.9e36F} : kWall;
  const auto is_odd = [most](T cost) {
    const T size = std::abs(cost);
    return ((cost < 0) | (size > most)) & (size < kWall);
  };
  unsigned any = 0;  // With no early exit, the loop is vectorised.
  for (const T cost : costs) any |= is_odd(cost);
  if (any == 0) return;
  const auto first = std::ranges::find_if(costs, is_odd);
  const double cost = *first;
  const std::string advice = advise_nodata(options, costs, is_odd);
  if (cost > 0) fail_as_undeclared(source, reading, first - costs.begin(), cost, advice);
  reading.fail_at(
      source, first - costs.begin(),
      concat(cost, " is a negative ", options.as == Meaning::speeds ? "speed. " : "cost. ", advice,
             "; if the numbers are heights, say so with `as`"));
}

template <class T>
void blank_nodata(const LoadOptions& options, std::vector<T>& numbers) {
  for (const double mark : options.nodata) {
    const auto missing = NumberRange<T>::of_nodata(mark);
    std::ranges::replace_if(
        numbers, [&](T number) { return missing.holds(number); },
        std::numeric_limits<T>::quiet_NaN());
  }
}

/// Whether programs write this number for a missing value. The ends of the integer types count only
/// on a GIS raster, since in a picture they are white.
template <class T>
bool is_usual_nodata(T number, bool on_raster) {
  constexpr std::array<T, 7> kUsual = {-999, -9999, -32767, -32768, -99999, -999999, 9999};
  constexpr T kVast = 1e20F;
  const T size = std::abs(number);
  bool usual = (size >= kVast) & (size < static_cast<T>(kInfinity));
  for (const T marker : kUsual) usual |= number == marker;
  const bool is_end = (number == 32767) | (number == 65535) | ((size >= T{2e9F}) & (size < kVast));
  usual |= on_raster & is_end;
  return usual;
}

/// Refuses to take such a number for a height, or to let a legend open it without naming it, if it
/// lies far from the rest: the sea floor passes through -9999 too.
template <class T>
void refuse_undeclared_nodata(const Source& source, const LoadOptions& options,
                              const std::vector<T>& numbers, const Reading& reading) {
  const auto is_usual = [on_raster = reading.is_raster](T number) {
    return is_usual_nodata(number, on_raster);
  };
  unsigned any = 0;  // Most maps are cleared by the quicker test.
  for (const T number : numbers) any |= (number <= -999) | (number >= 9999);
  if (any == 0 || has_only_real_values(options)) return;
  any = 0;
  for (const T number : numbers) any |= is_usual(number);
  if (any == 0) return;
  T low = 0;
  T high = 0;
  for (const T number : numbers) {
    if (is_usual(number) || !std::isfinite(number)) continue;
    low = std::min(low, number);
    high = std::max(high, number);
  }
  const NumberLegend<T> legend(source, options.legend);
  const auto is_undeclared = [&](T number) {
    if (!is_usual(number) || (number / 2 >= low && number / 2 <= high)) return false;
    if (options.legend.empty()) return true;
    const auto entry = legend.entry(number);
    return number < 0 && entry && !legend.is_wall(number) &&
           !parse_number(options.legend[*entry].key);
  };
  const auto first = std::ranges::find_if(numbers, is_undeclared);
  if (first == numbers.end()) return;
  fail_as_undeclared(source, reading, first - numbers.begin(), *first,
                     advise_nodata(options, numbers, is_undeclared));
}

/// Lists the cells of each number or range that names a place. Returns the numbers that count as
/// floor unless a legend names them, which leaves out those that masks use for their walls.
template <class T>
std::set<T> mark_numbers(const LoadOptions& options, const std::vector<T>& numbers,
                         Reading& reading) {
  std::set<T> floor;
  for (const std::string& name : options.markers) {
    const auto range = NumberRange<T>::parse(name);
    if (!range) continue;
    if (range->low == range->high && range->low != 1 && range->low != 255) floor.insert(range->low);
    if (std::ranges::count(reading.markers, name, &Marker::name) > 0) continue;
    std::vector<Cell> cells;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (range->holds(numbers[i])) cells.push_back(reading.cell_at(i));
    }
    if (!cells.empty()) reading.markers.push_back({name, std::move(cells)});
  }
  return floor;
}

template <class T>
void apply_legend(const Source& source, const Legend& legend, const std::vector<T>& numbers,
                  const std::set<T>& places, Reading& reading) {
  std::vector<double> costs = class_costs(legend);
  const bool plain = only_walls(costs);
  const bool directed = has_one_way(legend);
  const NumberLegend<T> entries(source, legend);
  const auto class_of = [&](T number) {
    const auto entry = entries.entry(number);
    const bool is_floor = places.contains(number) && !entries.own_entry(number) &&
                          (!entry || costs[*entry] == kInfinity);
    if (is_floor) costs.resize(legend.size() + 1, 1);
    return is_floor ? legend.size() : entry;
  };

  Layers& layers = reading.layers;
  if (plain || std::ranges::count(costs, kInfinity) > 0) layers.walls.resize(numbers.size());
  if (!plain) layers.classes = large_vector<std::uint16_t>(numbers.size());
  if (!plain) layers.classes.resize(numbers.size());
  std::set<T> missed;
  std::size_t first_missed = 0;
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < numbers.size() && missed.size() < kMostListed; ++i) {
    if (!std::isfinite(numbers[i])) {
      layers.walls.resize(numbers.size());
      layers.walls[i] = 1;
      continue;
    }
    if (i == 0 || numbers[i] != numbers[i - 1]) found = class_of(numbers[i]);  // They come in runs.
    if (!found) {
      if (missed.empty()) first_missed = i;
      missed.insert(numbers[i]);
    } else {
      if (costs[*found] == kInfinity) layers.walls[i] = 1;
      if (!plain) layers.classes[i] = static_cast<std::uint16_t>(*found);
      if (const OneWay way = directed ? one_way_of(legend, *found) : OneWay::none;
          way != OneWay::none) {
        layers.one_way.resize(numbers.size());
        layers.one_way[i] = way;
      }
    }
  }
  if (!missed.empty()) {
    std::vector<std::string> values;
    values.reserve(missed.size());
    for (const double value : missed) values.push_back(concat(value));
    reading.fail_at(source, first_missed, unlisted(values, values[0]));
  }
  if (!plain) reading.rules.class_costs = with_walls_open(std::move(costs));
}

bool opens_everything(const Legend& legend) {
  return std::ranges::count(legend, kAnyKey, &LegendEntry::key) > 0 &&
         std::ranges::all_of(legend,
                             [](const LegendEntry& entry) { return entry.cost < kInfinity; });
}

template <class T>
void to_layers(const Source& source, const LoadOptions& options, std::vector<T> numbers,
               Reading& reading) {
  const std::optional<Meaning> meaning = options.as ? options.as : reading.usual_meaning;
  blank_nodata(options, numbers);
  const std::set<T> places = mark_numbers(options, numbers, reading);
  if (!options.legend.empty()) {
    if (options.as == Meaning::heights) {
      source.fail("`legend` cannot price heights. Name the layer that it is for with `costs`" +
                  std::string(options.friction.file.empty()
                                  ? ""
                                  : ", or put it after the name of the file of `friction`"));
    }
    if (options.as == Meaning::walls && opens_everything(options.legend)) {
      source.fail(
          "`as` says walls, but the * of `legend` would open them all. For walls round a floor "
          "that costs 2, use '0=2,*=wall'");
    }
    refuse_undeclared_nodata(source, options, numbers, reading);
    apply_legend(source, options.legend, numbers, places, reading);
  } else if (meaning == Meaning::heights) {
    refuse_undeclared_nodata(source, options, numbers, reading);
    reading.layers.heights = std::move(numbers);
  } else if (meaning == Meaning::costs) {
    refuse_odd_costs(source, options, reading, numbers);
    reading.layers.costs = std::move(numbers);
  } else if (meaning == Meaning::speeds) {
    refuse_odd_costs(source, options, reading, numbers);
    std::vector<double> paces = large_vector<double>(numbers.size());
    for (const T speed : numbers) paces.push_back(pace_at(speed * reading.speed_unit));
    reading.layers.costs = std::move(paces);
  } else if (meaning == Meaning::walls) {
    reading.layers.walls.resize(numbers.size());
    std::ranges::transform(numbers, reading.layers.walls.begin(), [](T n) { return n != 0; });
    for (const T place : places) {
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (numbers[i] == place) reading.layers.walls[i] = 0;
      }
    }
  } else {
    source.fail(concat(
        "its numbers could be walls, costs or heights. Say which with `as`. As walls, 0 is open; "
        "where 0 is the wall, use `legend` '0=wall,*=1'",
        options.costs.empty()
            ? ""
            : concat(
                  ". That legend goes to the layer of `costs`, unless its name ends in a colon: '",
                  printable(options.costs.string()), ":'")));
  }
}

}  // namespace

void apply_nodata(const Source& source, const LoadOptions& options, Reading& reading) {
  const auto apply = [&](auto& numbers) {
    blank_nodata(options, numbers);
    if (options.as == Meaning::heights) refuse_undeclared_nodata(source, options, numbers, reading);
  };
  if (auto* floats = std::get_if<std::vector<float>>(&reading.numbers)) apply(*floats);
  if (auto* doubles = std::get_if<std::vector<double>>(&reading.numbers)) apply(*doubles);
}

void give_meaning(const Source& source, const LoadOptions& options, Reading& reading) {
  Values numbers = std::exchange(reading.numbers, {});
  if (auto* floats = std::get_if<std::vector<float>>(&numbers)) {
    to_layers(source, options, std::move(*floats), reading);
  } else if (auto* doubles = std::get_if<std::vector<double>>(&numbers)) {
    to_layers(source, options, std::move(*doubles), reading);
  }
}

}  // namespace wayfield::io
