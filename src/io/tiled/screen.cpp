#include "io/tiled/screen.hpp"

#include <cmath>
#include <utility>

#include "io/placed.hpp"
#include "io/tiled/layers.hpp"
#include "io/tiled/shape.hpp"

namespace wayfield::io::tiled {

Screen::Screen(const Source& source, const Element& map, Point corner)
    : source_(source),
      tile_(tile_size(source, map)),
      isometric_(map["orientation"] == "isometric") {
  // An isometric map measures objects along its slanted axes, in tile heights on both.
  const double slant = tile_.x / tile_.y / 2;
  if (isometric_) ground_ = {.column = {slant, 0.5}, .row = {-slant, 0.5}};
  cells_ = {.column = placed(ground_, {isometric_ ? tile_.y : tile_.x, 0}),
            .row = placed(ground_, {0, tile_.y})};
  cells_.origin = placed(cells_, corner);
}

Point Screen::foot_of(Point cell) const {
  const Point top = placed(cells_, cell);
  return {isometric_ ? top.x - tile_.x / 2 : top.x, top.y + tile_.y};
}

Point Screen::in_cells(const Element& owner, Point pixels) const {
  const Point point = cells_.in_cells(pixels);
  if (std::abs(point.x) <= kFarthest && std::abs(point.y) <= kFarthest) return point;
  owner.fail(source_, "reaches more than 1e12 tiles from the map");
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

Frame nested(const Frame& outer, const Frame& inner) {
  const Frame axes{.column = outer.column, .row = outer.row};
  return {placed(outer, inner.origin), placed(axes, inner.column), placed(axes, inner.row)};
}

}  // namespace wayfield::io::tiled
