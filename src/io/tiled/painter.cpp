#include "io/tiled/painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield::io::tiled {
namespace {

/// Games give collision shapes to what is collected or climbed too, and only a layer's name tells.
bool names_pickups(std::string_view layer) {
  constexpr std::array kWords = {"coin", "collectable", "collectible", "gem",    "ladder",
                                 "loot", "pickup",      "powerup",     "trigger"};
  std::string name = lower_case(layer);
  std::erase_if(name, [](char c) { return c < 'a' || c > 'z'; });
  if (name.ends_with('s')) name.pop_back();
  return std::ranges::count(kWords, name) > 0;
}

}  // namespace

Painting Painter::paint(std::span<const Layer> layers, bool with_hidden) {
  painting_ = {{screen_.tiling(), screen_.surround()}};
  Canvas& canvas = painting_.canvas;
  canvas.ground.resize(canvas.walls.size());
  canvas.crossed.resize(canvas.walls.size());
  if (priced_) canvas.costs.resize(canvas.walls.size(), NAN);
  canvas.unpriced.resize(canvas.costs.size());
  canvas.crossed_by_cost.resize(canvas.costs.size());
  for (const Layer& layer : layers) {
    if (layer.hidden && !layer.is_wall && !with_hidden) continue;
    layer_ = &layer;
    holds_pickups_ = names_pickups((*layer.element)["name"]);
    layer_cost_ = costs_.own(source_, *layer.element);
    if (!layer_cost_) layer_cost_ = costs_.inherited((*layer.element)["class"]);
    for (const Patch& patch : layer.patches) paint_patch(patch);
    paint_objects(with_hidden || layer.is_wall);
    if (marks_ == 0) continue;
    painting_.warnings.push_back(concat(source_.name(), ": no wall comes of ",
                                        count_of(std::exchange(marks_, 0), "object"), " in layer ",
                                        quote(layer.path), ": a point or a text has no shape"));
  }
  return std::move(painting_);
}

Brush Painter::brush_of(std::optional<double> cost, Ground ground) const {
  return {layer_->is_wall, cost, ground, !cost && priced_};
}

std::optional<double> Painter::cost_of(std::optional<double> own, std::string_view kind,
                                       const Tile& tile) {
  if (layer_->is_wall) return std::nullopt;
  if (!own) own = costs_.inherited(kind);
  if (!own) own = tile.tileset_cost;
  if (!own) own = costs_.inherited(tile.tileset_kind);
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
        cost = cost_of(tile->cost, tile->kind, *tile);
      }
      paint_tile(*id, *tile, cost, {static_cast<double>(x), static_cast<double>(y)});
    }
  }
}

void Painter::paint_tile(std::uint32_t id, const Tile& tile, std::optional<double> cost, Point at) {
  const Element& owner = *layer_->element;
  const Point grid = screen_.tile();
  const Point own = tile.size.x > 0 && tile.size.y > 0 ? tile.size : grid;
  const Point shown = tile.fits_grid ? grid : own;
  const Point offset{layer_->offset.x + tile.offset.x * shown.x / own.x,
                     layer_->offset.y + tile.offset.y * shown.y / own.y};
  const bool orthogonal = screen_.orientation() == Orientation::orthogonal;
  const bool is_plain = shown == grid && orthogonal;

  bool by_shapes = false;
  if ((orthogonal && !is_plain) || !tile.shapes.empty()) {
    const Point foot = screen_.foot_of(at);
    const bool hexagonal = screen_.orientation() == Orientation::hexagonal;
    const double tall = (id & kFlippedDiagonally) != 0 && !hexagonal ? shown.x : shown.y;
    const Frame picture = (hexagonal ? hexagon_picture_frame : picture_frame)(
        id, own, shown, {foot.x + offset.x, foot.y + offset.y - tall});
    if (orthogonal && !is_plain) fill(owner, {.size = own}, picture, {.ground = Ground::tile});
    by_shapes = paint_shapes(owner, tile, picture, cost);
  }

  // The tileset's offset only lines up a larger picture with the cell that it stands on.
  const Point shift = cells_moved(is_plain ? offset : layer_->offset, grid);
  if (orthogonal) {
    at = {at.x + shift.x, at.y + shift.y};
  } else if (shift != Point{} && (layer_->is_wall || cost)) {
    owner.fail(source_,
               "has an offset, which on a map that is not orthogonal may raise its tiles or move "
               "them. Set it "
               "to 0");
  }
  if (const auto cell = screen_.cell_of(at)) {
    (by_shapes ? Brush{.ground = Ground::object} : brush_of(cost, Ground::tile))
        .paint(painting_.canvas, *cell);
  }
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
  if (object.id == 0 && object.outline.is_mark()) {
    marks_ += layer_->is_wall ? 1 : 0;
    return;
  }
  const std::optional<double> cost = cost_of(object.cost, object.kind, object.tile);
  if (object.id == 0 && !layer_->is_wall && !cost) return;

  const Frame frame = screen_.frame_of(object.outline, object.id != 0, layer_->offset);
  const Brush brush = brush_of(cost, Ground::object);
  if (object.id == 0) return fill(element, object.outline, frame, brush);

  const Tile& tile = object.tile;
  const Frame picture = nested(
      frame, picture_frame(object.id, tile.size, object.outline.size,
                           object.picture_corner(screen_.orientation() == Orientation::isometric)));
  if (!paint_shapes(element, tile, picture, cost))
    fill(element, {.size = tile.size}, picture, brush);
}

// A tile with a finite cost can be crossed, whatever its shapes. False if they do not count.
bool Painter::paint_shapes(const Element& owner, const Tile& tile, const Frame& picture,
                           std::optional<double> cost) {
  if (tile.shapes.empty() || cost.value_or(kInfinity) < kInfinity) return false;
  const bool is_solid = layer_->is_wall || cost;
  if (!is_solid && holds_pickups_) return false;
  // A line along the picture's edge belongs to this tile, and not to its neighbour.
  constexpr double kInset = 1e-6;
  const Point size = tile.size.x > 0 && tile.size.y > 0 ? tile.size : screen_.tile();
  const Frame inset = nested(
      picture, {{kInset * size.x, kInset * size.y}, {1 - 2 * kInset, 0}, {0, 1 - 2 * kInset}});
  // An isometric tileset measures them from the top of a diamond at the picture's bottom left.
  Frame axes;
  if (const auto diamond = tile.diamond) {
    axes = slanted_axes(*diamond);
    axes.origin = {diamond->x / 2, size.y - diamond->y};
  }
  for (const Outline& shape : tile.shapes) {
    Frame frame = shape.frame({.column = axes.column, .row = axes.row});
    frame.origin = axes.at(shape.place);
    fill(owner, shape, nested(shape.kind == Outline::Kind::line ? inset : picture, frame),
         {.wall = !cost, .cost = cost});
  }
  painting_.has_shapes = true;
  return true;
}

void Painter::fill(const Element& owner, const Outline& outline, const Frame& frame,
                   const Brush& brush) {
  paint_shape(screen_.shape_of(owner, outline, frame), brush, painting_.canvas);
}

}  // namespace wayfield::io::tiled
