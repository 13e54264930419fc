// Writes barriers and burnt features onto a map's layers.

#include "io/vectors/burn.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "grid/border.hpp"
#include "io/text/message.hpp"
#include "io/vectors/bridges.hpp"
#include "io/vectors/burnt_walls.hpp"
#include "io/vectors/off_map.hpp"
#include "io/vectors/paths.hpp"
#include "io/vectors/prices.hpp"
#include "io/vectors/reopened.hpp"
#include "wayfield/rasters.hpp"

namespace wayfield::io {
namespace {

/// The features of a layer that may lie on the map, in columns and rows. Neighbours follow one
/// another, since painting waits mostly for memory.
struct PricedFeatures {
  std::vector<Geometry> shapes;
  std::vector<double> prices;
  std::vector<std::size_t> numbers;  ///< In their file, from 1.
  bool has_skipped = false;
};

Bounds bounds_of_shape(const Geometry& geometry) {
  Bounds bounds;
  for_each_vertex(geometry, [&](Point point) { bounds.add(point); });
  return bounds;
}

std::string numbered(const std::vector<std::size_t>& numbers) {
  std::vector<std::string> texts(numbers.size());
  std::ranges::transform(numbers, texts.begin(), [](std::size_t number) { return concat(number); });
  return (numbers.size() == 1 ? "feature " : "features ") + list(texts);
}

class Burner {
 public:
  Burner(Layers& layers, const LoadOptions& options, const CellLayout& map, double z_scale,
         const BurnWindow& window)
      : layers_(layers), options_(options), map_(map), z_scale_(z_scale), window_(window) {}

  void add(const Burn& burn, bool is_barrier);
  void finish() { reopened_.finish(layers_); }

  [[nodiscard]] std::span<const Geometry> walls() const { return reopened_.walls(); }

  BurnNotes notes;

 private:
  void add_layer(VectorLayer layer, const Burn& burn, bool is_barrier);
  [[nodiscard]] PricedFeatures priced(VectorLayer layer, const FeaturePrices& prices) const;
  void paint_areas(const PricedFeatures& features, bool of_walls, BurntCells& cells);
  void seal_corners(const Geometry& barrier, BurntCells& cells);
  void paint_lines(PricedFeatures& features, BurntCells& cells);
  void give_heights(std::span<const Polyline* const> bridges, BurntCells& cells);
  bool paint(std::span<const RowSpan> spans, double price, BurntCells& cells, bool is_edge = true);
  void warn(std::string_view text) { notes.warnings.push_back(concat(name_, ": ", text)); }

  Layers& layers_;
  const LoadOptions& options_;
  const CellLayout& map_;
  double z_scale_;
  BurnWindow window_;
  ReopenedCells reopened_{map_};
  std::string name_;  ///< Of the present layer.
  bool has_painted_ = false;
};

void Burner::add(const Burn& burn, bool is_barrier) {
  VectorLayer layer;
  if (const auto* file = std::get_if<std::string>(&burn.features)) {
    name_ = *file;
    VectorFile read = read_vector_file(*file);
    notes.files.insert(notes.files.end(), read.files.begin(), read.files.end());
    layer = std::move(read.layer);
    if (layer.crs.empty() && !map_.frame.crs.empty() && options_.coords != Coords::lonlat) {
      warn("names no coordinate system, so it is taken to be in the map's");
    }
  } else if (const auto& given = std::get<1>(burn.features)) {
    layer = *given;
    name_ = layer.name.empty() ? "a layer of features" : layer.name;
  }
  within_memory(name_, [&] {
    try {
      add_layer(std::move(layer), burn, is_barrier);
    } catch (const Error& error) {
      throw Error(concat(name_, ": ", error.what()));
    }
  });
}

void Burner::add_layer(VectorLayer layer, const Burn& burn, bool is_barrier) {
  std::vector<std::size_t> shapeless;
  Bounds bounds;
  for (std::size_t i = 0; i < layer.features.size(); ++i) {
    const Geometry& geometry = layer.features[i].geometry;
    if (geometry.empty()) shapeless.push_back(i + 1);
    if (is_barrier && !geometry.points.empty()) {
      throw Error(concat("feature ", i + 1, " has a point, and `barriers` are lines and polygons. ",
                         "To block the cells of points, give them the cost wall with `burn`"));
    }
    for_each_vertex(geometry, [&](Point point) { bounds.add(point); });
  }
  if (shapeless.size() == layer.features.size()) throw Error("has no feature with a shape");
  if (!shapeless.empty()) warn("there is no shape in " + numbered(shapeless));
  const std::string crs = layer.crs;

  const FeaturePrices prices(burn, layer, layers_.timed);
  const std::string doubt = prices.unused_keys(layer);
  if (!doubt.empty()) warn(doubt);
  PricedFeatures features = priced(std::move(layer), prices);
  BurntCells cells(layers_, map_.frame, features.prices);
  has_painted_ = false;
  // Polygons that only adjoin a thin wall share all its cells, so they must not open it.
  reopened_.next_round();
  paint_areas(features, false, cells);
  reopened_.next_round();
  paint_areas(features, true, cells);
  paint_lines(features, cells);
  if (has_painted_) return;
  Frame kept = map_.frame;
  kept.origin = kept.at({1.0 * window_.kept.x, 1.0 * window_.kept.y});
  const std::string problem =
      features.has_skipped
          ? concat("`burn` skips all its features on the map", doubt.empty() ? "" : "; ", doubt)
          : off_the_map({name_, bounds, crs}, {window_.kept.width, window_.kept.height, kept},
                        options_);
  if (!options_.window) throw Error(problem);
  warn(problem);
}

PricedFeatures Burner::priced(VectorLayer layer, const FeaturePrices& prices) const {
  constexpr double kBandRows = 32;
  // A map's own cells are seldom what a GIS layer counts in, though its places often do.
  layer = in_map_frame(std::move(layer), map_,
                       options_.coords == Coords::cell ? std::nullopt : options_.coords);
  const CellLayout in_cells(layers_.width, layers_.height, Frame{.hex = map_.frame.hex}, {},
                            map_.systems);
  std::vector<std::tuple<double, double, std::size_t, double>> order;
  for (std::size_t i = 0; i < layer.features.size(); ++i) {
    Geometry& geometry = layer.features[i].geometry;
    to_cell_units(geometry, map_.frame);
    const auto [low, high] = bounds_of_shape(geometry);
    if (high.x < -1 || high.y < -1 || low.x > layers_.width + 1 || low.y > layers_.height + 1) {
      continue;
    }
    try {
      order.emplace_back(std::floor(low.y / kBandRows), low.x, i, prices.of(layer.features[i]));
    } catch (const Error& error) {
      if (cells_under(geometry, in_cells).empty()) continue;
      throw Error(concat("feature ", i + 1, " ", error.what()));
    }
  }
  std::ranges::sort(order);
  PricedFeatures features;
  for (const auto& [band, left, i, price] : order) {
    features.has_skipped = features.has_skipped || price == kSkipped;
    if (price == kSkipped) continue;
    features.shapes.push_back(std::move(layer.features[i].geometry));
    features.prices.push_back(price);
    features.numbers.push_back(i + 1);
  }
  return features;
}

/// Returns whether some of the cells were reopened.
bool Burner::paint(std::span<const RowSpan> spans, double price, BurntCells& cells, bool is_edge) {
  bool any_reopened = false;
  for (const RowSpan span : spans) {
    const Rect kept = window_.kept;
    has_painted_ =
        has_painted_ || kept.contains({std::clamp(kept.x, span.first, span.end - 1), span.y});
    if (price < kInfinity) {
      any_reopened = cells.price(span, price) || any_reopened;
    } else {
      note_open_cells(span, cells, notes.walls);
      reopened_.block(span, is_edge, cells);
    }
  }
  return any_reopened;
}

/// Paints all of each wall, or else the polygons of the other features.
void Burner::paint_areas(const PricedFeatures& features, bool of_walls, BurntCells& cells) {
  const std::size_t earlier_barriers = reopened_.walls().size();
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < features.shapes.size(); ++i) {
    const bool is_wall = features.prices[i] == kInfinity;
    if (of_walls ? is_wall : !is_wall && !features.shapes[i].polygons.empty()) chosen.push_back(i);
  }
  // Where polygons overlap, the last is filled.
  std::ranges::sort(chosen, {}, [&](std::size_t i) { return std::pair(-features.prices[i], i); });
  std::vector<Polygon> polygons;
  std::vector<double> prices;
  std::vector<RowSpan> spans;
  for (const std::size_t i : chosen) {
    const Geometry& shape = features.shapes[i];
    spans.clear();
    if (of_walls) {
      trace(shape, map_.frame, spans);
      reopened_.add_wall(shape);
    } else {
      trace({.polygons = shape.polygons}, map_.frame, spans);
    }
    paint(spans, features.prices[i], cells);
    polygons.insert(polygons.end(), shape.polygons.begin(), shape.polygons.end());
    prices.resize(polygons.size(), features.prices[i]);
  }
  if (!of_walls) reopened_.add_polygons(polygons, prices);
  fill(std::move(polygons), map_, [&](std::size_t polygon, RowSpan span) {
    paint({&span, 1}, prices[polygon], cells, false);
  });
  for (const Geometry& barrier : reopened_.walls().subspan(earlier_barriers)) {
    seal_corners(barrier, cells);
  }
}

/// Polygons that were traced from a raster often meet just at a cell's corner, where a diagonal
/// step could slip between them.
void Burner::seal_corners(const Geometry& barrier, BurntCells& cells) {
  if (map_.frame.hex != Hex::none) return;
  const auto seal = [&](Point vertex) {
    const Point corner{std::round(vertex.x), std::round(vertex.y)};
    if (std::max(std::abs(vertex.x - corner.x), std::abs(vertex.y - corner.y)) >
            detail::kOnBorder ||
        corner.x < 1 || corner.y < 1 || corner.x >= layers_.width || corner.y >= layers_.height) {
      return;
    }
    const Cell at{std::int32_t(corner.x), std::int32_t(corner.y)};
    const std::size_t below = cells.index_of(at);
    const std::size_t above = below - std::size_t(layers_.width);
    const auto is_wall = [&](std::size_t cell) { return layers_.walls[cell] != 0; };
    if (is_wall(above - 1) == is_wall(below) && is_wall(above) == is_wall(below - 1) &&
        is_wall(above) != is_wall(below)) {
      for (const int y : {at.y - 1, at.y}) reopened_.block({y, at.x - 1, at.x + 1}, true, cells);
    }
  };
  for (const Polygon& polygon : barrier.polygons) {
    for (const Polyline& ring : polygon) std::ranges::for_each(ring, seal);
  }
}

/// Paints the lines and points that are no walls, and gives all reopened cells their heights.
void Burner::paint_lines(PricedFeatures& features, BurntCells& cells) {
  std::vector<Polyline*> lines;
  std::vector<double> prices;
  for (std::size_t i = 0; i < features.shapes.size(); ++i) {
    if (features.prices[i] == kInfinity) continue;
    for (Polyline& line : features.shapes[i].lines) {
      if (!line.empty()) lines.push_back(&line);
    }
    prices.resize(lines.size(), features.prices[i]);
  }
  extend_to_banks(lines, reopened_.walls(), cells);
  std::vector<const Polyline*> bridges;
  std::vector<RowSpan> spans;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    spans.clear();
    trace_line(*lines[i], map_.frame, spans);
    const bool reopens = paint(spans, prices[i], cells);
    if (reopens) bridges.push_back(lines[i]);
    reopened_.add_line(*lines[i], spans, prices[i], reopens);
  }
  std::vector<std::size_t> fords;
  for (std::size_t i = 0; i < features.shapes.size(); ++i) {
    if (features.prices[i] == kInfinity || features.shapes[i].points.empty()) continue;
    spans.clear();
    trace({.points = features.shapes[i].points}, map_.frame, spans);
    if (paint(spans, features.prices[i], cells)) fords.push_back(features.numbers[i]);
    for (const Point point : features.shapes[i].points) {
      reopened_.add_line({point}, spans, features.prices[i], false);
    }
  }
  if (!fords.empty()) {
    std::ranges::sort(fords);
    warn(concat("a point opens only its own cell, which may not join two banks. Draw ",
                numbered(fords), " as a line"));
  }
  if (!std::holds_alternative<std::monostate>(layers_.heights)) give_heights(bridges, cells);
}

void Burner::give_heights(std::span<const Polyline* const> bridges, BurntCells& cells) {
  keep_ground_ashore(bridges, reopened_.walls(), cells);
  const bool has_margin = window_.kept != Rect(0, 0, layers_.width, layers_.height);
  lay_decks(bridges, z_scale_, cells);
  if (has_margin ? is_cut_by(window_, cells) : window_.cut_edges.any() && !bridges.empty()) {
    warn(
        "a bridge may end too far outside `window`, and so have other heights. Widen it to be "
        "sure");
  }
  if (const std::size_t blocked = span_gaps(cells)) {
    warn(concat("it covers ", count_of(blocked, "cell"), " with no height and no way to open ",
                "ground, which it leaves blocked"));
  }
}

}  // namespace

BurnNotes burn_window(Layers& layers, const LoadOptions& options, const CellLayout& map,
                      double z_scale, const BurnWindow& window) {
  if (layers.depth && !(options.barriers.empty() && options.burn.empty())) {
    throw Error(concat(options.burn.empty() ? "`barriers`" : "`burn`",
                       " cannot say which floors of a volume it is for. Put those cells in the "
                       "map, or in a layer of `costs`"));
  }
  Burner burner(layers, options, map, std::isnan(z_scale) ? 1 : z_scale, window);
  for (const Features& features : options.barriers) burner.add({features, kInfinity}, true);
  for (const Burn& burn : options.burn) burner.add(burn, false);
  burner.notes.walls.sides = sides_of(burner.walls(), map.frame);
  if (!options.burn.empty()) burner.finish();
  return std::move(burner.notes);
}

}  // namespace wayfield::io

namespace wayfield {

BurnNotes burn_features(Layers& layers, const LoadOptions& options,
                        const std::optional<Frame>& frame, double z_scale, Systems* systems) {
  const CellLayout map(layers.width, layers.height, frame, layers.hex, systems);
  return io::burn_window(layers, options, map, z_scale, {{0, 0, layers.width, layers.height}});
}

}  // namespace wayfield
