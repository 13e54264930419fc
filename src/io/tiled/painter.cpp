#include "io/tiled/painter.hpp"

#include <cmath>
#include <map>
#include <utility>

#include "io/placed.hpp"
#include "io/text/message.hpp"

namespace wayfield::io::tiled {
namespace {

bool fills_a_cell(const Outline& shape, const Frame& frame, Point cell) {
  constexpr double kNearly = 0.9;  // Boxes are drawn by hand.
  const Point span = placed({.column = frame.column, .row = frame.row}, shape.size);
  return shape.kind == Outline::Kind::rectangle && std::abs(span.x) >= kNearly * cell.x &&
         std::abs(span.y) >= kNearly * cell.y;
}

}  // namespace

Painter::Painter(const Source& source, const Element& map, const LoadOptions& options,
                 CostProperty& costs, Reading& reading)
    : source_(source),
      options_(options),
      costs_(costs),
      reading_(reading),
      corner_(reading.frame ? reading.frame->origin : Point{}),
      screen_(source, map, corner_),
      tilesets_(source, map, costs, reading.files),
      objects_(source, tilesets_, costs, reading.files) {}

Painting Painter::paint(std::span<const Layer> layers, bool with_hidden) {
  painting_ = {{reading_.layers.width, reading_.layers.height}};
  painting_.canvas.walls.resize(reading_.cells());
  painting_.canvas.ground.resize(reading_.cells());
  if (!options_.cost_property.empty()) painting_.canvas.costs.resize(reading_.cells(), NAN);
  for (const Layer& layer : layers) {
    if (layer.hidden && !layer.is_wall && !with_hidden) continue;
    layer_ = &layer;
    layer_cost_ = costs_.own(source_, *layer.element);
    if (!layer_cost_) layer_cost_ = costs_.inherited((*layer.element)["class"]);
    for (const Patch& patch : layer.patches) paint_patch(patch);
    paint_objects(with_hidden || layer.is_wall);
    warn(std::exchange(idle_, 0), layer.patches.empty() ? "object" : "tile",
         "a shape must enclose the centre of a cell");
    warn(std::exchange(hit_boxes_, 0), "collision shape",
         "outside `wall_layer`, only a box as large as a cell is solid");
  }
  return std::move(painting_);
}

void Painter::warn(std::size_t count, std::string_view noun, std::string_view reason) {
  if (count == 0) return;
  painting_.warnings.push_back(concat(source_.name(), ": no wall comes of ", count_of(count, noun),
                                      " in layer ", quote(layer_->path), ": ", reason));
}

std::optional<double> Painter::cost_of(std::optional<double> own, std::string_view kind) {
  if (layer_->is_wall) return std::nullopt;
  if (!own) own = costs_.inherited(kind);
  if (!own) own = layer_cost_;
  painting_.has_costs |= own.has_value();
  return own;
}

void Painter::paint_patch(const Patch& patch) {
  std::uint32_t last = 0;
  const Tile* tile = nullptr;
  std::optional<double> cost;
  const std::uint32_t* id = patch.tiles.data();
  for (std::int64_t y = patch.y; y < patch.y + patch.height; ++y) {
    for (std::int64_t x = patch.x; x < patch.x + patch.width; ++x, ++id) {
      if ((*id & kTileIdBits) == 0) continue;
      if (std::exchange(last, *id) != *id) {  // Tiles come in runs.
        tile = &tilesets_[*id];
        cost = cost_of(tile->cost, tile->kind);
      }
      paint_tile(*id, *tile, cost,
                 {static_cast<double>(x) - corner_.x, static_cast<double>(y) - corner_.y});
    }
  }
}

void Painter::paint_tile(std::uint32_t id, const Tile& tile, std::optional<double> cost,
                         Point cell) {
  const Element& owner = *layer_->element;
  const Point grid = screen_.tile();
  const Point own = tile.size.x > 0 && tile.size.y > 0 ? tile.size : grid;
  const Point shown = tile.fits_grid ? grid : own;
  const Point offset{layer_->offset.x + tile.offset.x * shown.x / own.x,
                     layer_->offset.y + tile.offset.y * shown.y / own.y};
  const bool is_plain = shown == grid && !screen_.isometric();

  bool by_shapes = false;
  if (!is_plain || !tile.shapes.empty()) {
    const Point foot = screen_.foot_of(cell);
    const double tall = (id & kFlippedDiagonally) != 0 ? shown.x : shown.y;
    const Frame picture =
        picture_frame(id, own, shown, {foot.x + offset.x, foot.y + offset.y - tall});
    if (!screen_.isometric()) fill(owner, {.size = own}, picture, {.ground = Ground::tile});
    by_shapes = paint_shapes(owner, tile, picture, cost);
  }

  // The tileset's offset only lines up a larger picture with the cell that it stands on.
  const Point shift = cells_moved(is_plain ? offset : layer_->offset, grid);
  if (!screen_.isometric()) {
    cell = {cell.x + shift.x, cell.y + shift.y};
  } else if (shift != Point{} && (layer_->is_wall || cost)) {
    owner.fail(source_,
               "has an offset, which on an isometric map may raise its tiles or move them. Set it "
               "to 0");
  }
  paint_cell(
      cell, by_shapes ? Brush{.ground = Ground::tile} : Brush{layer_->is_wall, cost, Ground::tile});
}

void Painter::paint_objects(bool with_hidden) {
  const bool from_top_down = (*layer_->element)["draworder"] != "index";
  std::multimap<double, const Element*> in_order;
  for (const Element& child : layer_->element->children) {
    if (child.tag != "object") continue;
    in_order.emplace(from_top_down ? child.number(source_, "y") : 0, &child);
  }
  for (const auto& [y, element] : in_order) {
    const Object object = objects_.read(*element);
    if (!object.hidden || with_hidden) paint_object(*element, object);
  }
}

void Painter::paint_object(const Element& element, const Object& object) {
  const bool is_mark = object.outline.kind == Outline::Kind::mark;
  const std::optional<double> cost = is_mark ? std::nullopt : cost_of(object.cost, object.kind);
  const bool counts = layer_->is_wall || cost;
  if (object.id == 0 && !counts) return;

  // A tile's picture stands upright, even where the ground is slanted.
  Frame frame = object.outline.frame(object.id != 0 ? Frame{} : screen_.ground());
  const Point at = placed(screen_.ground(), object.outline.place);
  frame.origin = {at.x + layer_->offset.x, at.y + layer_->offset.y};
  const Brush brush{layer_->is_wall, cost, Ground::object};
  if (object.id == 0) {
    if (!fill(element, object.outline, frame, brush)) ++idle_;
    return;
  }

  const Tile& tile = object.tile;
  const Frame picture = nested(frame, picture_frame(object.id, tile.size, object.outline.size,
                                                    object.picture_corner(screen_.isometric())));
  if (paint_shapes(element, tile, picture, cost)) return;
  if (!tile.shapes.empty() && (layer_->is_wall || cost == kInfinity)) {
    // The tile is known to be solid, so a slim trunk blocks the cell that it stands in.
    const Outline& shape = tile.shapes[0];
    const Point middle =
        screen_.in_cells(element, placed(nested(picture, shape.frame()), shape.middle()));
    paint_cell({std::floor(middle.x), std::floor(middle.y)}, brush);
  } else if (!fill(element, {.size = tile.size}, picture, brush) && counts) {
    ++idle_;
  }
}

// A tile with a finite cost can be crossed, whatever its shapes. False if they block no cell.
bool Painter::paint_shapes(const Element& owner, const Tile& tile, const Frame& picture,
                           std::optional<double> cost) {
  if (tile.shapes.empty() || cost.value_or(kInfinity) < kInfinity) return false;
  const bool is_solid = layer_->is_wall || cost;
  if (tile.slanted_shapes) {
    if (is_solid) return false;
    owner.fail(source_,
               "has tiles with collision shapes on an isometric grid, which cannot be read. Name "
               "it with `wall_layer`, or price those tiles with `cost_property`");
  }
  bool drawn = false;
  bool missed = false;
  for (const Outline& shape : tile.shapes) {
    const Frame frame = nested(picture, shape.frame());
    // Where the walls have a layer of their own, other shapes are mostly for coins and ladders.
    if (!is_solid && !options_.wall_layer.empty() && !fills_a_cell(shape, frame, screen_.tile())) {
      ++hit_boxes_;
    } else {
      (fill(owner, shape, frame, {.wall = !cost, .cost = cost}) ? drawn : missed) = true;
    }
  }
  if (missed && !drawn && !is_solid) ++idle_;
  painting_.has_shapes |= drawn;
  return drawn;
}

bool Painter::fill(const Element& owner, const Outline& outline, const Frame& frame,
                   const Brush& brush) {
  const auto to_cells = [&](Point at) { return screen_.in_cells(owner, placed(frame, at)); };
  return fill_outline(outline, to_cells, brush, painting_.canvas);
}

void Painter::paint_cell(Point cell, const Brush& brush) {
  Canvas& canvas = painting_.canvas;
  if (!(cell.x >= 0 && cell.x < canvas.width && cell.y >= 0 && cell.y < canvas.height)) return;
  const int x = static_cast<int>(cell.x);
  brush.paint(canvas, static_cast<int>(cell.y), x, x + 1);
}

}  // namespace wayfield::io::tiled
