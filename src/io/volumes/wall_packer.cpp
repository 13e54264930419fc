#include "io/volumes/wall_packer.hpp"

#include <bit>
#include <utility>

#include "io/large_vector.hpp"
#include "io/legend.hpp"

namespace wayfield::io {
namespace {

void set_wall_bits(std::vector<std::uint64_t>& words, std::size_t first, std::size_t end) {
  for (; first < end; first = (first | 63) + 1) {
    const std::size_t count = std::min(end, (first | 63) + 1) - first;
    words[first / 64] |= ~std::uint64_t{0} >> (64 - count) << first % 64;
  }
}

}  // namespace

bool gives_only_walls(const LoadOptions& options) {
  if (options.legend.empty()) return options.as.value_or(Meaning::walls) == Meaning::walls;
  return only_walls(class_costs(options.legend)) && !has_one_way(options.legend);
}

void fill_wall_bits(Reading& volume, bool is_wall) {
  const std::size_t words = (volume.cells() + 63) / 64;
  volume.layers.wall_bits = large_vector<std::uint64_t>(words);
  volume.layers.wall_bits.resize(words, is_wall ? ~std::uint64_t{0} : 0);
}

WallPacker::WallPacker(const Source& source, const LoadOptions& options, bool by_columns,
                       Reading& volume)
    : source_(source),
      options_(options),
      by_columns_(by_columns),
      zero_is_open_(options.as && options.legend.empty() && options.markers.empty() &&
                    options.nodata.empty()),
      volume_(volume) {
  fill_wall_bits(volume, false);
}

std::size_t WallPacker::index_of(std::size_t position) const {
  if (!by_columns_) return position;
  const Layers& layers = volume_.layers;
  const auto at = static_cast<std::uint32_t>(position);  // Its divisions are quicker.
  const std::uint32_t depth = layers.depth.value_or(1);
  const std::uint32_t height = layers.height;
  return (std::size_t{at % depth} * height + at / depth % height) * layers.width +
         at / depth / height;
}

// The first cell of each run stands for it, so the work grows with the runs and not with the cells.
void WallPacker::add_runs(Values values, std::span<const std::size_t> firsts) {
  std::vector<std::size_t> indices(firsts.size() - 1);
  for (std::size_t run = 0; run < indices.size(); ++run) indices[run] = index_of(firsts[run]);
  Layers& layers = volume_.layers;
  Reading runs{.layers = {.width = layers.width, .height = layers.height, .depth = layers.depth},
               .numbers = std::move(values),
               .sampled = indices};
  give_meaning(source_, options_, runs);
  for (std::size_t run = 0; run < indices.size(); ++run) {
    if (runs.layers.walls[run] != 0) set_wall_bits(layers.wall_bits, firsts[run], firsts[run + 1]);
  }
  for (const Marker& marker : runs.markers) {
    std::vector<Cell>& cells = volume_.cells_marked(marker.name);
    for (const Cell cell : marker.cells) {
      const std::size_t run = runs.index_of(cell);
      for (std::size_t at = firsts[run]; at < firsts[run + 1]; ++at) {
        cells.push_back(volume_.cell_at(index_of(at)));
      }
    }
  }
}

void WallPacker::finish() {
  volume_.sort_markers(options_);
  if (!by_columns_) return;
  // Only the cells of the rarer kind are moved to their places.
  const std::vector<std::uint64_t> in_file = std::move(volume_.layers.wall_bits);
  std::size_t walls = 0;
  for (const std::uint64_t word : in_file) walls += word == 0 ? 0 : std::popcount(word);
  const bool mostly_walls = walls > count_ / 2;
  fill_wall_bits(volume_, mostly_walls);
  for (std::size_t i = 0; i < in_file.size(); ++i) {
    for (auto rare = mostly_walls ? ~in_file[i] : in_file[i]; rare != 0; rare &= rare - 1) {
      const std::size_t position = 64 * i + std::countr_zero(rare);
      if (position < count_) set_wall_bit(volume_.layers, index_of(position), !mostly_walls);
    }
  }
}

}  // namespace wayfield::io
