// A MagicaVoxel scene. Its voxels are walls, unless a legend gives their colours another meaning.

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "io/formats.hpp"
#include "io/images/colours.hpp"
#include "io/legend.hpp"
#include "io/number_legend.hpp"
#include "io/text/message.hpp"
#include "io/volumes/vox_scene.hpp"
#include "io/volumes/wall_packer.hpp"

namespace wayfield::io {
namespace {

/// Whether a key is the colour of an index of the palette, or holds its number. Index 0 is air.
bool names_index(std::string_view key, const VoxScene& scene, std::size_t index) {
  if (const auto colour = parse_colour(key)) return index != 0 && scene.colours[index] == *colour;
  const auto range = NumberRange<float>::parse(key);
  return range && range->holds(scene.numbers[index]);
}

/// A map of one row, with a cell for each index of the palette. Numbers with a fraction, which no
/// index has, stand for the legend's colours and for plain open cells.
Reading meaning_of_palette(const Source& source, const VoxScene& scene,
                           const LoadOptions& options) {
  constexpr float kOpen = -0.5;
  Legend legend = options.legend;
  std::vector<float> numbers(scene.numbers.begin(), scene.numbers.end());
  const auto has_own_key = [&](std::size_t index) {
    return std::ranges::any_of(options.legend, [&](const LegendEntry& entry) {
      return parse_number(entry.key) == scene.numbers[index];
    });
  };
  std::map<unsigned, float> of_colours;
  for (LegendEntry& entry : legend) {
    const auto colour = parse_colour(entry.key);
    if (!colour) continue;
    if (std::find(scene.colours.begin() + 1, scene.colours.end(), *colour) == scene.colours.end()) {
      source.fail(concat("`legend` names ", entry.key, ", but its palette has no such colour"));
    }
    const auto [named, is_new] = of_colours.emplace(*colour, float(of_colours.size()) + 0.5F);
    if (!is_new) throw Error(concat("`legend` names ", entry.key, " twice"));
    entry.key = concat(double{named->second});
  }
  const NumberLegend<float> entries(source, legend);
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const auto colour = of_colours.find(scene.colours[index]);
    const auto names = [&](const std::string& key) { return names_index(key, scene, index); };
    if (std::ranges::count(options.nodata, numbers[index]) > 0) {
      numbers[index] = NAN;
    } else if (index != 0 && colour != of_colours.end() && !has_own_key(index)) {
      numbers[index] = colour->second;
    } else if (!entries.own_entry(numbers[index]) &&
               (index == 0 || std::ranges::any_of(options.markers, names))) {
      numbers[index] = kOpen;
    }
  }
  legend.push_back({concat(double{kOpen}), 1});
  if (std::ranges::count(legend, kAnyKey, &LegendEntry::key) == 0) {
    legend.push_back({std::string(kAnyKey), kInfinity});
  }
  Reading palette{.layers = {.width = 256, .height = 1}, .numbers = std::move(numbers)};
  give_meaning(source, {.legend = std::move(legend)}, palette);
  palette.layers.walls.resize(palette.cells());
  return palette;
}

/// Gives the volume the size of the box round all the models, and returns its least corner.
Axes enclose_models(const Source& source, const VoxScene& scene, Reading& reading) {
  Axes low = scene.models[0].placement.shift;
  Axes high = low;
  std::uint64_t voxels = 0;
  for (const VoxModel& model : scene.models) {
    voxels += model.voxels.size() / 4;
    for (const Axes corner : {model.placement.shift, model.placement.of_point(model.size)}) {
      for (std::size_t i = 0; i < 3; ++i) {
        low[i] = std::min(low[i], corner[i]);
        high[i] = std::max(high[i], corner[i]);
      }
    }
  }
  const auto side = [&](std::size_t axis) { return static_cast<double>(high[axis] - low[axis]); };
  reading.set_size(source, side(0), side(1), side(2));
  if (voxels > kMaxCells)
    source.fail(concat("places ", voxels, " voxels; the limit is ", kMaxCells));
  return low;
}

bool recognises_vox(Source& source, const LoadOptions& /*options*/) {
  return source.head().starts_with("VOX ") && source.head().substr(0, 8).ends_with('\0');
}

Reading read_vox(Source& source, const LoadOptions& options) {
  if (options.as == Meaning::heights || (options.as == Meaning::costs && options.legend.empty())) {
    source.fail("`as` does not apply: a voxel has only a colour. Price colours with `legend`");
  }
  const VoxScene scene = read_vox_scene(source);
  Reading reading;
  const Axes low = enclose_models(source, scene, reading);
  if (scene.is_animated)
    reading.warnings.push_back(source.name() + ": is animated, and only its first frame is read");

  const Reading palette = meaning_of_palette(source, scene, options);
  const Layers& kinds = palette.layers;
  Layers& layers = reading.layers;
  reading.rules.class_costs = palette.rules.class_costs;
  fill_wall_bits(reading, kinds.walls[0] != 0);
  if (!kinds.classes.empty()) layers.classes.assign(reading.cells(), kinds.classes[0]);
  if (!kinds.one_way.empty()) layers.one_way.assign(reading.cells(), kinds.one_way[0]);
  std::array<std::vector<std::string>, 256> names;
  for (const std::string& name : options.markers) {
    for (std::size_t index = 1; index < names.size(); ++index) {
      if (names_index(name, scene, index) && std::ranges::count(names[index], name) == 0)
        names[index].push_back(name);
    }
  }

  std::map<std::size_t, std::uint8_t> marked;  // Where models overlap, the later one counts.
  for (const VoxModel& model : scene.models) {
    for (std::size_t at = 0; at < model.voxels.size(); at += 4) {
      const auto byte = [&](std::size_t i) {
        return static_cast<std::uint8_t>(model.voxels[at + i]);
      };
      const std::uint8_t index = byte(3);
      if (index == 0) continue;
      const auto [x, y, z] = model.placement.of_cell({byte(0), byte(1), byte(2)});
      const auto cell = static_cast<std::size_t>(
          ((z - low[2]) * layers.height + y - low[1]) * layers.width + x - low[0]);
      set_wall_bit(layers, cell, kinds.walls[index] != 0);
      if (!kinds.classes.empty()) layers.classes[cell] = kinds.classes[index];
      if (!kinds.one_way.empty()) layers.one_way[cell] = kinds.one_way[index];
      marked.erase(cell);
      if (!names[index].empty()) marked.emplace(cell, index);
    }
  }
  for (const auto& [cell, index] : marked) {
    for (const std::string& name : names[index])
      reading.cells_marked(name).push_back(reading.cell_at(cell));
  }
  reading.sort_markers(options);
  return reading;
}

}  // namespace

const Format kVox{"vox", recognises_vox, read_vox};

}  // namespace wayfield::io
