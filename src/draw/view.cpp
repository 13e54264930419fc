#include "draw/view.hpp"

#include <cmath>
#include <utility>

#include "lattice/shape.hpp"

namespace wayfield::draw {
namespace {

constexpr double kLargestCell = 96;
constexpr double kThinnestPicture = 16;

Point scale_for(Rect area, double aspect, Point room) {
  const double across = even_scale(std::min(room.x / area.width, room.y / (area.height * aspect)));
  return {across, across * aspect};
}

Rect area_for(const Grid& grid, Rect subject, Point room) {
  constexpr int kFewestCells = 100;
  const Rect whole = whole_of(grid);
  const int side = std::max(kFewestCells, std::max(subject.width, subject.height) * 3 / 2);
  if (subject.empty() || scale_for(whole, cell_aspect(grid), room).x >= 1 ||
      side * 3 > std::max(whole.width, whole.height)) {
    return whole;
  }
  const int width = std::min(side, whole.width);
  const int height = std::min(side, whole.height);
  return {std::clamp(subject.x - (width - subject.width) / 2, 0, whole.width - width),
          std::clamp(subject.y - (height - subject.height) / 2, 0, whole.height - height), width,
          height};
}

/// Keeps a product that should be whole from landing just beside it.
constexpr double kSlack = 1e-7;

/// Along one axis, the first and the number of the target's units that unit `i` of the source
/// overlaps. A small unit belongs to the large one that holds its near edge.
std::pair<int, int> overlap_of(int i, double ratio, int count) {
  const auto edge = [&](int n) {
    const double at = ratio > 1 ? std::ceil(n * ratio - kSlack) : std::floor(n * ratio + kSlack);
    return static_cast<int>(at);
  };
  const int first = std::min(edge(i), count - 1);
  return {first, std::clamp(edge(i + 1), first + 1, count) - first};
}

}  // namespace

double even_scale(double pixels_to_a_cell) {
  const double fit = std::min(pixels_to_a_cell, kLargestCell);
  return fit >= 0.7 ? std::round(fit) : 1 / std::round(1 / fit + 0.1);
}

double cell_aspect(const Grid& grid) {
  if (grid.hex() != Hex::none) return shoves_rows(grid.hex()) ? kHexRows : 1 / kHexRows;
  const CellSize size = grid.cell_size(grid.height() / 2);
  const double aspect = size.y / size.x;
  return std::abs(aspect - 1) < 0.02 ? 1 : std::clamp(aspect, 0.25, 4.0);
}

View::View(const Grid& grid, Rect subject, Point room, Manner manner)
    : hex_(grid.hex()),
      manner_(manner),
      area_(area_for(grid, subject, room)),
      scale_(scale_for(area_, cell_aspect(grid), room)) {
  stretch(grid);
}

View::View(const Grid& grid, double pixels_to_a_unit)
    : hex_(grid.hex()),
      area_(whole_of(grid)),
      scale_{grid.cell_size().x * pixels_to_a_unit, grid.cell_size().y * pixels_to_a_unit} {
  stretch(grid);
}

/// A very thin picture could not be seen.
void View::stretch(const Grid& grid) {
  if (!shows_hexagons()) {
    scale_ = {std::max(scale_.x, kThinnestPicture / area_.width),
              std::max(scale_.y, kThinnestPicture / area_.height)};
  }
  blends_ = hex_ == Hex::none && !grid.has_fences() && !shows_cells() && cell_pixels() >= 1 &&
            scale_ != Point{1, 1};
  measure();
}

View::View(const Grid& grid, Cell block)
    : hex_(grid.hex()), area_(whole_of(grid)), scale_{1.0 / block.x, 1.0 / block.y} {
  constexpr int kSamplesASide = 12;  // So that a vast map takes no longer than a large one.
  stride_ = {1 + block.x / kSamplesASide, 1 + block.y / kSamplesASide};
  measure();
}

void View::measure() {
  const Point pitch{shoves_columns(hex_) ? kHexRows : 1, shoves_rows(hex_) ? kHexRows : 1};
  unit_ = {scale_.x / pitch.x, scale_.y / pitch.y};
  if (shows_hexagons()) {
    const Box box = box_of(hex_, area_);
    origin_ = box.low;
    width_ = static_cast<int>(std::ceil(pixel_at(box.high).x - kSlack));
    height_ = static_cast<int>(std::ceil(pixel_at(box.high).y - kSlack));
    return;
  }
  const auto pixels = [](int cells, double scale) {
    return static_cast<int>(scale > 1 ? std::ceil(cells * scale - kSlack)
                                      : std::floor((cells - 1) * scale + kSlack) + 1);
  };
  origin_ = {(area_.x - 0.5) * pitch.x, (area_.y - 0.5) * pitch.y};
  width_ = pixels(area_.width, scale_.x);
  height_ = pixels(area_.height, scale_.y);
}

Point View::pixel_at(Point point) const {
  const double down = (point.y - origin_.y) * unit_.y;
  return {(point.x - origin_.x) * unit_.x, manner_.rows_rise ? height_ - down : down};
}

Point View::point_at(Point pixel) const {
  const double down = manner_.rows_rise ? height_ - pixel.y : pixel.y;
  return origin_ + Point{pixel.x / unit_.x, down / unit_.y};
}

Rect View::pixels_of(Cell cell) const {
  if (shows_hexagons()) {
    const auto pixel = [&](double radii) {
      const Point at = centre(cell) + unit_ * (radii * kHexRadius);
      return Cell{std::clamp(static_cast<int>(at.x), 0, width_ - 1),
                  std::clamp(static_cast<int>(at.y), 0, height_ - 1)};
    };
    return detail::including(detail::including({}, pixel(-1)), pixel(1));
  }
  const auto [left, columns] = overlap_of(cell.x - area_.x, scale_.x, width_);
  const auto [top, rows] = overlap_of(cell.y - area_.y, scale_.y, height_);
  return {left, manner_.rows_rise ? height_ - top - rows : top, columns, rows};
}

Rect View::cells_of(int x, int y) const {
  if (shows_hexagons()) {
    const Cell cell = hexagon_at(hex_, point_at({x + 0.5, y + 0.5}));
    return area_.contains(cell) ? Rect(cell.x, cell.y, 1, 1) : Rect();
  }
  const auto [left, columns] = overlap_of(x, 1 / scale_.x, area_.width);
  const auto [top, rows] =
      overlap_of(manner_.rows_rise ? height_ - 1 - y : y, 1 / scale_.y, area_.height);
  return {area_.x + left, area_.y + top, columns, rows};
}

}  // namespace wayfield::draw
