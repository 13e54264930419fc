#include "draw/plane.hpp"

namespace wayfield::draw {
namespace {

/// A weighted mean of the finite numbers.
struct Mean {
  double sum = 0;
  double weights = 0;

  bool add(double value, double weight = 1) {
    if (!std::isfinite(value)) return false;
    sum += value * weight;
    weights += weight;
    return true;
  }
  [[nodiscard]] double value() const { return weights > 0 ? sum / weights : NAN; }
};

/// Between the cell and its neighbours toward `offset`, which is in cells from its centre.
double interpolated(const CellValue& value_of, Cell cell, Point offset) {
  const Cell far{cell.x + (offset.x < 0 ? -1 : 1), cell.y + (offset.y < 0 ? -1 : 1)};
  const double across = std::abs(offset.x);
  const double down = std::abs(offset.y);
  Mean mean;
  if (!mean.add(value_of(cell), (1 - across) * (1 - down))) return NAN;
  const bool beside = mean.add(value_of({far.x, cell.y}), across * (1 - down));
  const bool below = mean.add(value_of({cell.x, far.y}), (1 - across) * down);
  if (beside || below) mean.add(value_of(far), across * down);  // Nothing seeps through a wall.
  return mean.value();
}

}  // namespace

void Plane::set_cell(const View& view, Cell cell, double value) {
  const Rect box = view.pixels_of(cell);
  for (int y = box.y; y < box.y + box.height; ++y) {
    for (int x = box.x; x < box.x + box.width; ++x) {
      if (!view.shows_hexagons() || view.cells_of(x, y).contains(cell)) set(x, y, value);
    }
  }
}

bool Plane::is_border(int x, int y) const {
  return any_beside(x, y, [own = at(x, y)](double other) { return other != own; });
}

bool Plane::is_outline(int x, int y) const {
  return any_beside(x, y, [](double other) { return std::isnan(other); });
}

Plane averaged(const View& view, const CellValue& value_of) {
  Plane plane(view);
  Rect cells;
  Mean mean;
  for (int y = 0; y < view.height(); ++y) {
    for (int x = 0; x < view.width(); ++x) {
      if (const Rect next = view.cells_of(x, y); next != cells) {
        cells = next;
        mean = {};
        for (int row = cells.y; row < cells.y + cells.height; row += view.stride().y) {
          for (int i = 0; i < cells.width; i += view.stride().x) {
            mean.add(value_of({cells.x + i, row}));
          }
        }
      }
      plane.set(x, y, mean.value());
    }
  }
  return plane;
}

Plane smoothed(const View& view, const CellValue& value_of) {
  const Point scale = view.scale();
  if (!view.blends_cells()) return averaged(view, value_of);
  Plane plane(view);
  for (int y = 0; y < view.height(); ++y) {
    for (int x = 0; x < view.width(); ++x) {
      const Rect cells = view.cells_of(x, y);
      const Cell cell{cells.x, cells.y};
      const Point centre = view.centre(cell);
      const Point offset{(x + 0.5 - centre.x) / scale.x, (y + 0.5 - centre.y) / scale.y};
      plane.set(x, y, interpolated(value_of, cell, view.way(offset)));
    }
  }
  return plane;
}

}  // namespace wayfield::draw
