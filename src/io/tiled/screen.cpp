#include "io/tiled/screen.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "io/text/message.hpp"

namespace wayfield::io::tiled {
namespace {

/// The position of an attribute's value among those that it may have. The first is the default.
std::size_t choice_of(const Source& source, const Element& map, std::string_view name,
                      const std::vector<std::string>& values) {
  const auto found =
      std::ranges::find(values, map[name].empty() ? std::string_view(values[0]) : map[name]);
  if (found != values.end()) return found - values.begin();
  map.fail(source, concat("has the ", name, " ", quote(map[name]), ", but only ", list(values),
                          " can be read"));
}

}  // namespace

Screen::Screen(const Source& source, const Element& map, std::span<const Layer> layers, Wrap wrap,
               Reading& reading)
    : source_(source),
      orientation_(static_cast<Orientation>(choice_of(
          source, map, "orientation", {"orthogonal", "isometric", "staggered", "hexagonal"}))),
      tile_(tile_size(source, map)) {
  if (orientation_ >= Orientation::staggered) read_stagger(map);
  measure(map, layers);
  reading.set_size(source, count_.x, count_.y);
  if (is_infinite(map)) reading.frame = Frame{.origin = first_, .unit = "tiles"};
  if (orientation_ == Orientation::staggered) {
    if (wrap != Wrap::none)
      source.fail("is staggered, so its edges run aslant its cells, and `wrap` cannot join them");
    lay_diamonds(reading);
  } else if (orientation_ == Orientation::hexagonal) {
    // The first row of an infinite map may be an odd one.
    const bool even = is_shoved_tile(first_);
    const bool by_rows = shoves_rows(stagger_);
    reading.layers.hex =
        by_rows ? (even ? Hex::even_r : Hex::odd_r) : (even ? Hex::even_q : Hex::odd_q);
    nodes_ = {centre_of(first_), by_rows ? Point{2 * pitch_.x, 0} : Point{0, 2 * pitch_.y}, pitch_};
  } else {
    const bool isometric = orientation_ == Orientation::isometric;
    if (isometric) ground_ = slanted_axes(tile_);
    nodes_ = {.column = ground_.at({isometric ? tile_.y : tile_.x, 0}),
              .row = ground_.at({0, tile_.y})};
    nodes_.origin = nodes_.at({first_.x + 0.5, first_.y + 0.5});
  }
  tiling_ = {reading.layers.width, reading.layers.height, reading.layers.hex, wrap};
}

void Screen::read_stagger(const Element& map) {
  const bool by_rows = choice_of(source_, map, "staggeraxis", {"y", "x"}) == 0;
  const bool even = choice_of(source_, map, "staggerindex", {"odd", "even"}) == 1;
  stagger_ = by_rows ? (even ? Hex::even_r : Hex::odd_r) : (even ? Hex::even_q : Hex::odd_q);
  const double length =
      orientation_ == Orientation::hexagonal ? map.number(source_, "hexsidelength") : 0;
  const Point side = by_rows ? Point{0, length} : Point{length, 0};
  // Tiled lays them out in whole pixels.
  const Point point{std::trunc((tile_.x - side.x) / 2), std::trunc((tile_.y - side.y) / 2)};
  pitch_ = {point.x + side.x, point.y + side.y};
  half_ = {point.x + side.x / 2, point.y + side.y / 2};
  if (length < 0 || pitch_.x <= 0 || pitch_.y <= 0) {
    map.fail(source_, "needs tiles of at least 2 x 2 pixels, and no hexsidelength below 0");
  }
}

// An infinite map is as large as the box around its chunks, where they are drawn.
void Screen::measure(const Element& map, std::span<const Layer> layers) {
  const Point size{static_cast<double>(map.whole(source_, "width")),
                   static_cast<double>(map.whole(source_, "height"))};
  const bool infinite = is_infinite(map);
  Point low{kInfinity, kInfinity};
  Point high{-kInfinity, -kInfinity};
  for (const Layer& layer : layers) {
    const Point shift = infinite && orientation_ == Orientation::orthogonal
                            ? cells_moved(layer.offset, tile_)
                            : Point{};
    for (const Patch& patch : layer.patches) {
      const Point start{shift.x + static_cast<double>(patch.x),
                        shift.y + static_cast<double>(patch.y)};
      const Point end{start.x + static_cast<double>(patch.width),
                      start.y + static_cast<double>(patch.height)};
      if (!infinite && end != size) {
        layer.element->fail(source_, concat("is ", end.x, " x ", end.y, " tiles, but the map is ",
                                            size.x, " x ", size.y));
      }
      low = {std::min(low.x, start.x), std::min(low.y, start.y)};
      high = {std::max(high.x, end.x), std::max(high.y, end.y)};
    }
  }
  first_ = low.x == kInfinity ? Point{} : low;
  count_ = low.x == kInfinity ? size : Point{high.x - low.x, high.y - low.y};
}

// A staggered map's diamonds are squares, turned by 45 degrees, and the grid is the box around
// them. Its axes start from the corner of a diamond that Tiled's column and row name on a shoved
// line, so that this point is inside the cell.
void Screen::lay_diamonds(Reading& reading) {
  nodes_ = shoves_rows(stagger_) ? Frame{centre_of(first_), {pitch_.x, -pitch_.y}, pitch_}
                                 : Frame{centre_of(first_), pitch_, {-pitch_.x, pitch_.y}};
  Point low{};
  Point high{};
  for (const double x : {0.0, 1.0, count_.x - 2, count_.x - 1}) {
    for (const double y : {0.0, 1.0, count_.y - 2, count_.y - 1}) {
      const Point node = nodes_.in_cells(centre_of({first_.x + std::clamp(x, 0.0, count_.x - 1),
                                                    first_.y + std::clamp(y, 0.0, count_.y - 1)}));
      low = {std::min(low.x, node.x), std::min(low.y, node.y)};
      high = {std::max(high.x, node.x), std::max(high.y, node.y)};
    }
  }
  reading.set_size(source_, std::round(high.x - low.x) + 1, std::round(high.y - low.y) + 1);
  nodes_.origin = nodes_.at(low);

  const Point size =
      shoves_rows(stagger_) ? Point{2 * pitch_.x, pitch_.y} : Point{pitch_.x, 2 * pitch_.y};
  const auto in_tiles = [&](Point pixels) { return Point{pixels.x / size.x, pixels.y / size.y}; };
  const Point corner = nodes_.at({-0.5, -0.5});
  reading.frame = Frame{.origin = in_tiles({corner.x - half_.x, corner.y - half_.y}),
                        .column = in_tiles(nodes_.column),
                        .row = in_tiles(nodes_.row),
                        .unit = "tiles"};
}

bool Screen::is_shoved_tile(Point tile) const {
  return is_shoved(stagger_,
                   {std::fmod(tile.x, 2) != 0 ? 1 : 0, std::fmod(tile.y, 2) != 0 ? 1 : 0});
}

Point Screen::centre_of(Point tile) const {
  if (stagger_ == Hex::none) return nodes_.at({tile.x - first_.x, tile.y - first_.y});
  double& along = shoves_rows(stagger_) ? tile.x : tile.y;
  along = 2 * along + (is_shoved_tile(tile) ? 1 : 0);
  return {tile.x * pitch_.x + half_.x, tile.y * pitch_.y + half_.y};
}

Point Screen::foot_of(Point tile) const {
  const Point centre = centre_of(tile);
  const Point half = stagger_ == Hex::none ? Point{tile_.x / 2, tile_.y / 2} : half_;
  return {centre.x - half.x, centre.y + half.y};
}

std::optional<Cell> Screen::cell_of(Point tile) const {
  const Point at{tile.x - first_.x, tile.y - first_.y};
  if (!(at.x >= 0 && at.x < count_.x && at.y >= 0 && at.y < count_.y)) return std::nullopt;
  if (orientation_ == Orientation::staggered)
    return tiling_.cell_at(nodes_.in_cells(centre_of(tile)));
  return Cell{static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y)};
}

std::vector<std::uint8_t> Screen::surround() const {
  const bool has_any = orientation_ == Orientation::staggered;
  std::vector<std::uint8_t> outside(tiling_.index_of({0, tiling_.height}), has_any ? 1 : 0);
  for (int y = 0; has_any && y < count_.y; ++y) {
    for (int x = 0; x < count_.x; ++x) {
      if (const auto cell = cell_of({first_.x + x, first_.y + y}))
        outside[tiling_.index_of(*cell)] = 0;
    }
  }
  return outside;
}

// A tile's picture stands upright, even where the ground is slanted.
Frame Screen::frame_of(const Outline& outline, bool is_picture, Point offset) const {
  Frame frame = outline.frame(is_picture ? Frame{} : ground_);
  const Point at = ground_.at(outline.place);
  frame.origin = {at.x + offset.x, at.y + offset.y};
  return frame;
}

Point Screen::in_nodes(const Element& owner, Point pixels) const {
  const Point point = nodes_.in_cells(pixels);
  if (std::abs(point.x) <= kFarthest && std::abs(point.y) <= kFarthest) return point;
  owner.fail(source_, "reaches more than 1e12 tiles from the map");
}

Shape Screen::shape_of(const Element& owner, const Outline& outline, const Frame& frame) const {
  return tiled::shape_of(outline, [&](Point at) { return in_nodes(owner, frame.at(at)); });
}

Frame slanted_axes(Point tile) {
  const double slant = tile.x / tile.y / 2;
  return {.column = {slant, 0.5}, .row = {-slant, 0.5}};
}

Frame picture_frame(std::uint32_t id, Point own, Point shown, Point corner) {
  Frame frame{.origin = corner, .column = {shown.x / own.x, 0}, .row = {0, shown.y / own.y}};
  if ((id & kFlippedDiagonally) != 0) {
    std::swap(frame.column.x, frame.column.y);
    std::swap(frame.row.x, frame.row.y);
    std::swap(shown.x, shown.y);
  }
  const auto mirror = [&](double Point::* axis) {
    frame.origin.*axis += shown.*axis;
    frame.column.*axis *= -1;
    frame.row.*axis *= -1;
  };
  if ((id & kFlippedAcross) != 0) mirror(&Point::x);
  if ((id & kFlippedDown) != 0) mirror(&Point::y);
  return frame;
}

Frame hexagon_picture_frame(std::uint32_t id, Point own, Point shown, Point corner) {
  const Outline turn{.place = {corner.x + shown.x / 2, corner.y + shown.y / 2},
                     .rotation = ((id & kFlippedDiagonally) != 0 ? 60.0 : 0) +
                                 ((id & kTurnedAThird) != 0 ? 120 : 0)};
  return nested(turn.frame(),
                picture_frame(id & ~kFlippedDiagonally, own, shown, {-shown.x / 2, -shown.y / 2}));
}

Frame nested(const Frame& outer, const Frame& inner) {
  const Frame axes{.column = outer.column, .row = outer.row};
  return {outer.at(inner.origin), axes.at(inner.column), axes.at(inner.row)};
}

}  // namespace wayfield::io::tiled
