#pragma once

#include <string>
#include <vector>

#include "draw/colour.hpp"

namespace wayfield::draw {

struct Character {
  std::string glyph = " ";
  Colour paper = kFloor;
  Colour ink = kWall;
};

/// Characters to write on, in rows.
class TextCanvas {
 public:
  TextCanvas(int width, int height)
      : width_(width), height_(height), characters_(static_cast<std::size_t>(width) * height) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// The place must be inside.
  [[nodiscard]] Character& at(Cell place) { return characters_.at(place.y * width_ + place.x); }

  /// A row's characters. With colour, it uses the nearest of xterm's 256.
  [[nodiscard]] std::string line(int y, bool colour) const;

 private:
  int width_;
  int height_;
  std::vector<Character> characters_;
};

}  // namespace wayfield::draw
