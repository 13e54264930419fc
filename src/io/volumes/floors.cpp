#include "io/volumes/floors.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <iterator>
#include <map>
#include <utility>

#include "io/cost_layers.hpp"
#include "io/large_vector.hpp"
#include "io/legend.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

void read_floor(FloorFile& floor) {
  Source& source = *floor.source;
  if (floor.format == &kVector) {
    source.fail("holds features, but floors are maps of cells. Make it one with gdal_rasterize");
  }
  floor.reading = within_memory(
      source.name(), [&] { return read_in_format(source, *floor.format, floor.options); });
  if (floor.reading.layers.depth) source.fail("is a volume, but floors stacks flat maps");
  floor.reading.choose_lattice(source, floor.options);
  floor.reading.drop_repeated_columns(source);
}

/// The legend's entries keep their numbers. After them come the classes that each format has of its
/// own, which floors share if their costs are the same.
void renumber_classes(const Legend& legend, std::span<FloorFile> floors, Reading& stack) {
  if (std::ranges::all_of(floors, [](auto& floor) { return floor.reading.layers.classes.empty(); }))
    return;
  std::vector<double>& costs = stack.rules.class_costs;
  costs.assign(legend.size(), 1);
  std::map<std::vector<double>, std::size_t> firsts;
  for (FloorFile& floor : floors) {
    Reading& reading = floor.reading;
    std::vector<double> own = std::exchange(reading.rules.class_costs, {});
    std::vector<std::size_t> numbers;
    if (!reading.layers.classes.empty()) numbers = floor.legend_entries;
    reading.layers.classes.resize(reading.cells());
    own.resize(std::max({own.size(), numbers.size(),
                         std::ranges::max(reading.layers.classes) + std::size_t{1}}),
               1);
    for (std::size_t i = 0; i < numbers.size(); ++i) costs[numbers[i]] = own[i];
    own.erase(own.begin(), own.begin() + std::ssize(numbers));
    const auto [first, is_new] = firsts.emplace(own, costs.size());
    if (is_new) costs.insert(costs.end(), own.begin(), own.end());
    if (costs.size() > kBurntClass)
      floor.source->fail("has too many classes to join the other floors");
    for (std::size_t i = 0; i < own.size(); ++i) numbers.push_back(first->second + i);
    for (std::uint16_t& each : reading.layers.classes) each = std::uint16_t(numbers[each]);
  }
}

/// `part_of` gives a floor's layer, which is `usual` throughout if it is empty. The cells round a
/// floor get `padding`. The result is empty if it would be all `usual`.
template <class T>
std::vector<T> stacked(std::span<FloorFile> floors, const Reading& stack, T usual, T padding,
                       const auto& part_of) {
  std::vector<T> all;
  const std::size_t width = stack.layers.width;
  for (std::size_t z = 0; z < floors.size(); ++z) {
    const FloorFile& floor = floors[z];
    const std::vector<T> part = std::exchange(part_of(floors[z].reading), {});
    const Layers& own = floor.reading.layers;
    const bool is_padded = usual != padding && floor.reading.cells() < width * stack.layers.height;
    if (part.empty() && !is_padded) continue;
    if (all.empty()) all = large_vector<T>(stack.cells());
    all.resize(stack.cells(), usual);
    T* const first = &all[z * stack.layers.height * width];
    if (is_padded) std::fill_n(first, width * stack.layers.height, padding);
    for (std::size_t y = 0; y < std::size_t(own.height); ++y) {
      T* const row = first + (floor.corner.y + y) * width + floor.corner.x;
      if (part.empty()) std::fill_n(row, own.width, usual);
      if (!part.empty()) std::copy_n(&part[y * own.width], own.width, row);
    }
  }
  return all;
}

/// It has 32 bits a cell unless some floor has 64.
Values stacked_values(std::span<FloorFile> floors, const Reading& stack, Values Layers::* layer,
                      float usual) {
  const auto any_has = [&]<class T>(T /*type*/) {
    return std::ranges::any_of(floors, [&](const FloorFile& floor) {
      return std::holds_alternative<std::vector<T>>(floor.reading.layers.*layer);
    });
  };
  if (any_has(double{})) {
    return stacked<double>(floors, stack, usual, usual, [&](Reading& floor) -> auto& {
      return as_doubles(floor.layers.*layer, floor.cells(), usual);
    });
  }
  if (!any_has(float{})) return {};
  std::vector<float> none;
  return stacked(floors, stack, usual, usual, [&](Reading& floor) -> auto& {
    auto* const floats = std::get_if<std::vector<float>>(&(floor.layers.*layer));
    return floats != nullptr ? *floats : none;
  });
}

void stack_layers(std::span<FloorFile> floors, Reading& stack) {
  const auto join = [&]<class T>(std::vector<T> Layers::* layer, T padding) {
    stack.layers.*layer = stacked(floors, stack, T{}, padding,
                                  [&](Reading& floor) -> auto& { return floor.layers.*layer; });
  };
  join(&Layers::walls, std::uint8_t{1});
  join(&Layers::driven, std::uint8_t{0});
  join(&Layers::classes, std::uint16_t{0});
  join(&Layers::one_way, OneWay::none);
  stack.layers.costs = stacked_values(floors, stack, &Layers::costs, 1);
  stack.layers.heights = stacked_values(floors, stack, &Layers::heights, 0);
}

/// Everything else that a floor has, moved to its place in the stack.
void stack_lists(const FloorFile& floor, int z, Reading& stack) {
  const Reading& own = floor.reading;
  const auto moved = [&](Cell cell) {
    return Cell{cell.x + floor.corner.x, cell.y + floor.corner.y + z * stack.layers.height};
  };
  const auto add = [&](const std::vector<Cell>& cells, std::vector<Cell>& all) {
    std::ranges::transform(cells, std::back_inserter(all), moved);
  };
  add(own.starts, stack.starts);
  add(own.goals, stack.goals);
  for (const Marker& marker : own.markers) add(marker.cells, stack.cells_marked(marker.name));
  for (const auto& [from, to, one_way] : own.layers.fences) {
    stack.layers.fences.push_back({moved(from), moved(to), one_way});
  }
  stack.warnings.insert(stack.warnings.end(), own.warnings.begin(), own.warnings.end());
  stack.files.insert(stack.files.end(), own.files.begin(), own.files.end());
  for (const auto edge : {&CutEdges::left, &CutEdges::top, &CutEdges::right, &CutEdges::bottom}) {
    stack.cut_edges.*edge |= own.cut_edges.*edge;
  }
}

/// The lowest floor's usual rules hold throughout, and the caller's own take their place.
void share_rules(std::span<const FloorFile> floors, Reading& stack) {
  const Reading& ground = floors[0].reading;
  const std::string& name = floors[0].source->name();
  stack.rules = ground.rules;
  stack.rules.class_costs.clear();
  stack.layers.timed = ground.layers.timed;
  stack.format = ground.format;
  const auto has_heights = [](const Reading& floor) { return floor.layers.heights.index() != 0; };
  for (const FloorFile& floor : floors) {
    const Reading& own = floor.reading;
    if (own.format != ground.format) stack.format = "floors";
    if (has_heights(own) != has_heights(ground)) {
      floor.source->fail(concat(has_heights(own) ? "has heights, and " : "has no heights, but ",
                                name, has_heights(own) ? " has none" : " has",
                                ". Stack floors of one kind"));
    }
    if (own.rules.z_scale != ground.rules.z_scale && stack.z_scale_needed.empty()) {
      stack.rules.z_scale = std::nan("");
      stack.z_scale_needed = concat(floor.source->name(),
                                    ": the unit of the heights of the floors is in doubt. Say "
                                    "what turns them all into metres with `z_scale`");
    }
  }
  const auto warn_if_unlike = [&](auto rule, std::string_view option, const std::string& value) {
    const auto other = std::ranges::find_if(floors, [&](const FloorFile& floor) {
      return floor.reading.rules.*rule != ground.rules.*rule;
    });
    if (other == floors.end()) return;
    stack.warnings.push_back(concat(other->source->name(), ": as a floor above ", name,
                                    ", it takes that floor's `", option, "` ", value,
                                    advice_to_choose(option)));
  };
  warn_if_unlike(&Rules::moves, "moves", concat(ground.rules.moves));
  warn_if_unlike(&Rules::charge, "charge",
                 std::string(kNames<Charge>[std::size_t(ground.rules.charge)]));
}

}  // namespace

std::string advice_to_choose(std::string_view rule) {
  return concat(". Give `", rule, "` to choose for all floors");
}

Reading read_floors(Source& ground, const LoadOptions& options) {
  std::deque<Source> above;
  std::vector<FloorFile> floors;
  floors.reserve(options.floors.size() + 1);
  floors.push_back({&ground, &format_of(ground, options)});
  for (const std::filesystem::path& file : options.floors) {
    Source& source = above.emplace_back(file);
    floors.push_back({&source, &format_of(source, options)});
    source.close();
  }
  share_options(options, floors);
  Reading stack;
  for (FloorFile& floor : floors) {
    read_floor(floor);
    floor.source->close();
    // No floor is read after one that shows the stack to be too large.
    stack.set_size(Source("", "the stack of floors"), floor.reading.layers.width,
                   floor.reading.layers.height, static_cast<double>(floors.size()));
  }
  align_floors(options, floors, stack);
  share_rules(floors, stack);
  renumber_classes(options.legend, floors, stack);
  stack_layers(floors, stack);
  for (std::size_t z = 0; z < floors.size(); ++z) stack_lists(floors[z], int(z), stack);
  return stack;
}

}  // namespace wayfield::io
