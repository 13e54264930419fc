#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "draw/view.hpp"

namespace wayfield::draw {

/// A cell's number. One that is not finite stands for none.
using CellValue = std::function<double(Cell)>;

/// A number for each pixel of a view; NaN where there is none.
class Plane {
 public:
  explicit Plane(const View& view)
      : width_(view.width()),
        height_(view.height()),
        values_(static_cast<std::size_t>(width_) * height_, NAN) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] const std::vector<double>& values() const { return values_; }

  /// NaN outside.
  [[nodiscard]] double at(int x, int y) const {
    return Rect(0, 0, width_, height_).contains({x, y}) ? values_[y * width_ + x] : NAN;
  }
  /// The pixel must be inside.
  void set(int x, int y, double value) { values_[y * width_ + x] = value; }
  /// All the pixels of a cell, which must be in the view.
  void set_cell(const View& view, Cell cell, double value);

  /// Whether a pixel beside this one has another number, or none.
  [[nodiscard]] bool is_border(int x, int y) const;
  /// Whether one has none.
  [[nodiscard]] bool is_outline(int x, int y) const;

  /// Calls `visit(x, y, value)` for each pixel that has a number.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; ++x) {
        if (const double value = values_[y * width_ + x]; !std::isnan(value)) visit(x, y, value);
      }
    }
  }

 private:
  [[nodiscard]] bool any_beside(int x, int y, const auto& test) const {
    return (x > 0 && test(at(x - 1, y))) || (x + 1 < width_ && test(at(x + 1, y))) ||
           (y > 0 && test(at(x, y - 1))) || (y + 1 < height_ && test(at(x, y + 1)));
  }

  int width_;
  int height_;
  std::vector<double> values_;
};

/// Each pixel has the mean of its cells' numbers.
[[nodiscard]] Plane averaged(const View& view, const CellValue& value_of);
/// The same, but cells of a few pixels run into each other, so that slopes and contours are smooth.
[[nodiscard]] Plane smoothed(const View& view, const CellValue& value_of);

}  // namespace wayfield::draw
