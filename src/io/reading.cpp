#include "io/reading.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

template <class T>
void keep_columns(std::vector<T>& layer, std::size_t width, std::size_t kept) {
  const std::size_t rows = layer.size() / width;
  for (std::size_t y = 1; y < rows; ++y) {
    std::copy(&layer[y * width], &layer[y * width + kept], &layer[y * kept]);
  }
  layer.resize(rows * kept);
}

void keep_columns(std::monostate /*none*/, std::size_t /*width*/, std::size_t /*kept*/) {}

}  // namespace

void Reading::set_size(const Source& source, double width, double height) {
  if (!(width >= 1 && height >= 1)) source.fail("is empty: it has no cells");
  if (width > kMaxSide || height > kMaxSide || width * height > static_cast<double>(kMaxCells)) {
    source.fail(concat("is ", width, " x ", height, " cells; the limits are ", kMaxSide,
                       " on a side and ", kMaxCells, " in all"));
  }
  layers.width = static_cast<std::int32_t>(width);
  layers.height = static_cast<std::int32_t>(height);
}

void Reading::set_size(const Source& source, double width, double height, double depth) {
  if (!(width >= 1 && height >= 1 && depth >= 1)) source.fail("is empty: it has no cells");
  if (std::max({width, height, depth}) > kMaxSide || height * depth > kMaxRows ||
      width * height * depth > static_cast<double>(kMaxCells)) {
    source.fail(concat("is ", width, " x ", height, " x ", depth, " cells; the limits are ",
                       kMaxSide, " on a side, ", kMaxCells, " in all, and ", kMaxRows,
                       " rows on all floors together"));
  }
  set_size(source, width, height);
  layers.depth = static_cast<std::int32_t>(depth);
}

std::string Reading::size_text() const {
  return concat(layers.width, " x ", layers.height,
                layers.depth ? concat(" x ", *layers.depth) : "");
}

void Reading::fail_at(const Source& source, std::size_t index, std::string_view problem) const {
  const auto [x, y] = cell_at(sampled.empty() ? index : sampled[index]);
  if (layers.depth) {
    source.fail(
        concat("at cell ", x, ",", y % layers.height, ",", y / layers.height, ", ", problem));
  }
  source.fail(row_lines.empty() ? 0 : row_lines[y], {corner.x + x, corner.y + y}, problem);
}

void Reading::choose_lattice(const Source& source, const LoadOptions& options) {
  if (options.hex.value_or(layers.hex) != layers.hex && (frame || !layers.fences.empty())) {
    source.fail(concat("`hex` cannot change the shape of its cells, since the file ",
                       frame ? "says where each of them lies" : "draws thin walls between them"));
  }
  layers.hex = options.hex.value_or(layers.hex);
  layers.wrap = options.wrap.value_or(layers.wrap);
  const auto [left, top, right, bottom, blank_beyond] = cut_edges;
  if ((wraps_x(layers.wrap) && (left || right)) || (wraps_y(layers.wrap) && (top || bottom))) {
    source.fail("`wrap` would join edges that `window` has cut, and which lie apart");
  }
  if (layers.hex != Hex::none) rules.moves = 6;
}

std::vector<Cell>& Reading::cells_marked(const std::string& name) {
  const auto known = std::ranges::find(markers, name, &Marker::name);
  return known != markers.end() ? known->cells : markers.emplace_back(Marker{name}).cells;
}

void Reading::sort_markers(const LoadOptions& options) {
  std::ranges::sort(markers, {}, [&](const Marker& marker) {
    return std::ranges::find(options.markers, marker.name);
  });
  for (Marker& marker : markers) {
    std::ranges::sort(marker.cells, {}, [this](Cell cell) { return index_of(cell); });
  }
}

void Reading::drop_repeated_columns(const Source& source) {
  if (repeated_columns == 0) return;
  warnings.push_back(concat(
      source.name(), ": goes once round the Earth and ", count_of(repeated_columns, "column"),
      " further, so it wraps without that overlap. To keep every column, add `wrap` none"));
  const std::int32_t kept = layers.width - std::exchange(repeated_columns, 0);
  const auto crop = [&](auto& layer) { keep_columns(layer, layers.width, kept); };
  crop(layers.walls);
  std::visit(crop, layers.costs);
  std::visit(crop, layers.heights);
  std::visit(crop, layers.friction);
  crop(layers.classes);
  crop(layers.one_way);
  crop(layers.driven);
  layers.width = kept;
  for (Marker& marker : markers) {
    std::erase_if(marker.cells, [&](Cell cell) { return cell.x >= kept; });
  }
  std::erase_if(markers, [](const Marker& marker) { return marker.cells.empty(); });
}

Map to_map(Reading reading, std::string_view name) try {
  if (reading.frame) {
    reading.frame->width = reading.layers.width;
    reading.frame->height = reading.layers.height;
  }
  reading.layers.class_costs = reading.rules.class_costs;
  return {.grid = Grid(std::move(reading.layers)),
          .rules = std::move(reading.rules),
          .starts = std::move(reading.starts),
          .goals = std::move(reading.goals),
          .format = std::string(reading.format),
          .markers = std::move(reading.markers),
          .frame = std::move(reading.frame),
          .warnings = std::move(reading.warnings),
          .files = std::move(reading.files),
          .z_scale_needed = std::move(reading.z_scale_needed),
          .cut_edges = reading.cut_edges,
          .burnt_walls = std::move(reading.burnt_walls),
          .occupancy = std::move(reading.occupancy)};
} catch (const Error& error) {
  throw Error(concat(name, ": ", error.what()));
}

}  // namespace wayfield::io
