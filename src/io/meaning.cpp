// Turns the numbers of a table, an image or a raster into the layers that the options ask for.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "io/large_vector.hpp"
#include "io/legend.hpp"
#include "io/reading.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

[[noreturn]] void fail_at(const Source& source, const Reading& reading, std::size_t index,
                          std::string_view problem) {
  const Cell cell = reading.cell_at(index);
  source.fail(reading.row_lines.empty() ? 0 : reading.row_lines[cell.y], cell, problem);
}

template <class T>
void refuse_negative(const Source& source, const Reading& reading, const std::vector<T>& costs) {
  const auto is_negative = [](T cost) { return (cost < 0) & (cost > -static_cast<T>(kInfinity)); };
  unsigned any = 0;  // With no early exit, the loop is vectorised.
  for (const T cost : costs) any |= is_negative(cost);
  if (any == 0) return;
  const auto first = std::ranges::find_if(costs, is_negative);
  fail_at(source, reading, first - costs.begin(),
          concat(static_cast<double>(*first), " is a negative cost. For a wall write inf, or use ",
                 "`legend`; if the numbers are heights, say so with `as`"));
}

/// Keys are rounded as the numbers were, so that 0.1 finds a 32-bit 0.1.
template <class T>
std::map<T, std::uint16_t> classes_by_number(const Source& source, const Legend& legend) {
  std::map<T, std::uint16_t> classes;
  for (std::size_t i = 0; i < legend.size(); ++i) {
    if (legend[i].key == kAnyKey) continue;
    const auto key = parse_number(legend[i].key);
    if (!key || !std::isfinite(*key)) {
      source.fail(concat("holds numbers, but `legend` has the key ", quote(legend[i].key)));
    }
    if (!classes.emplace(static_cast<T>(*key), static_cast<std::uint16_t>(i)).second) {
      throw Error(concat("`legend` names ", *key, " twice"));
    }
  }
  return classes;
}

template <class T>
void apply_legend(const Source& source, const Legend& legend, const std::vector<T>& numbers,
                  Reading& reading) {
  std::vector<double> costs = class_costs(legend);
  const bool plain = only_walls(costs);
  const auto classes = classes_by_number<T>(source, legend);
  const std::size_t any = std::ranges::find(legend, kAnyKey, &LegendEntry::key) - legend.begin();

  Layers& layers = reading.layers;
  if (plain || std::ranges::count(costs, kInfinity) > 0) layers.walls.resize(numbers.size());
  if (!plain) layers.classes = large_vector<std::uint16_t>(numbers.size());
  if (!plain) layers.classes.resize(numbers.size());
  std::set<T> missed;
  std::size_t first_missed = 0;
  std::size_t found = 0;
  for (std::size_t i = 0; i < numbers.size() && missed.size() < kMostListed; ++i) {
    if (!std::isfinite(numbers[i])) {
      layers.walls.resize(numbers.size());
      layers.walls[i] = 1;
      continue;
    }
    if (i == 0 || numbers[i] != numbers[i - 1]) {  // Classes come in runs.
      const auto entry = classes.find(numbers[i]);
      found = entry == classes.end() ? any : entry->second;
    }
    if (found == legend.size()) {
      if (missed.empty()) first_missed = i;
      missed.insert(numbers[i]);
    } else {
      if (costs[found] == kInfinity) layers.walls[i] = 1;
      if (!plain) layers.classes[i] = static_cast<std::uint16_t>(found);
    }
  }
  if (!missed.empty()) {
    std::vector<std::string> values;
    values.reserve(missed.size());
    for (const double value : missed) values.push_back(concat(value));
    fail_at(source, reading, first_missed, unlisted(values, values[0]));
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
  if (!options.legend.empty()) {
    if (options.as == Meaning::heights) {
      source.fail("`legend` cannot price heights. Name the layer that it is for with `costs`");
    }
    if (options.as == Meaning::walls && opens_everything(options.legend)) {
      source.fail(
          "`as` says walls, but the * of `legend` would open them all. For walls round a floor "
          "that costs 2, use '0=2,*=wall'");
    }
    apply_legend(source, options.legend, numbers, reading);
  } else if (meaning == Meaning::heights) {
    reading.layers.heights = std::move(numbers);
  } else if (meaning == Meaning::costs) {
    refuse_negative(source, reading, numbers);
    reading.layers.costs = std::move(numbers);
  } else if (meaning == Meaning::walls) {
    reading.layers.walls.resize(numbers.size());
    std::ranges::transform(numbers, reading.layers.walls.begin(), [](T n) { return n != 0; });
  } else {
    source.fail(
        "its numbers could be walls, costs or heights. Say which with `as`. As walls, 0 is open; "
        "where 0 is the wall, use `legend` '0=wall,*=1'");
  }
}

}  // namespace

void give_meaning(const Source& source, const LoadOptions& options, Reading& reading) {
  Values numbers = std::exchange(reading.numbers, {});
  if (auto* floats = std::get_if<std::vector<float>>(&numbers)) {
    to_layers(source, options, std::move(*floats), reading);
  } else if (auto* doubles = std::get_if<std::vector<double>>(&numbers)) {
    to_layers(source, options, std::move(*doubles), reading);
  }
}

}  // namespace wayfield::io
