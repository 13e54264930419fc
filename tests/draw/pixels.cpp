#include "draw/pixels.hpp"

#include <png.h>

#include <cmath>
#include <stdexcept>

namespace wayfield::testing {

bool alike(draw::Colour a, draw::Colour b) {
  return std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue) < 4;
}

namespace {

Cell pixel_at(const Picture& picture, Point point) {
  const auto [left, top] = picture.top_left;
  const auto [right, bottom] = picture.bottom_right;
  return {static_cast<int>((point.x - left) / (right - left) * picture.width),
          static_cast<int>((point.y - top) / (bottom - top) * picture.height)};
}

draw::Colour colour_of(const Picture& picture, Cell pixel) {
  const auto part = [&](int i) {
    return static_cast<float>(picture.pixels.at(3 * (pixel.y * picture.width + pixel.x) + i));
  };
  return {part(0), part(1), part(2)};
}

}  // namespace

draw::Colour colour_at(const Picture& picture, Point point) {
  return colour_of(picture, pixel_at(picture, point));
}

int count_in(const Picture& picture, draw::Colour colour, Point low, Point high) {
  const Cell first = pixel_at(picture, low);
  const Cell last = pixel_at(picture, high);
  int found = 0;
  for (int y = first.y; y < last.y; ++y) {
    for (int x = first.x; x < last.x; ++x)
      found += alike(colour_of(picture, {x, y}), colour) ? 1 : 0;
  }
  return found;
}

Pixels::Pixels(const std::string& file, Cell cells) : cells_(cells) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (!png_image_begin_read_from_file(&image, file.c_str()))
    throw std::runtime_error(image.message);
  image.format = PNG_FORMAT_RGB;
  bytes_.resize(PNG_IMAGE_SIZE(image));
  if (!png_image_finish_read(&image, nullptr, bytes_.data(), 0, nullptr)) {
    throw std::runtime_error(image.message);
  }
  width_ = static_cast<int>(image.width);
  height_ = static_cast<int>(image.height);

  constexpr int kSmallest = 10;
  const auto run_of_frame = [&](int x, int y, Cell step) {
    const draw::Colour frame = draw::mix(draw::kPaper, draw::kWall, 0.35);
    int length = 0;
    for (; whole().contains({x, y}) && alike(pixel(x, y), frame); x += step.x, y += step.y)
      ++length;
    return length;
  };
  for (int y = 1; y < height_; ++y) {
    for (int x = 1; x < width_; ++x) {
      if (!alike(pixel(x - 1, y), draw::kPaper) || !alike(pixel(x, y - 1), draw::kPaper)) continue;
      const Rect inside(x + 1, y + 1, run_of_frame(x, y, {1, 0}) - 2,
                        run_of_frame(x, y, {0, 1}) - 2);
      if (inside.width > kSmallest && inside.height > kSmallest) panels_.push_back(inside);
    }
  }
}

draw::Colour Pixels::pixel(int x, int y) const {
  const auto part = [&](int i) { return static_cast<float>(bytes_.at(3 * (y * width_ + x) + i)); };
  return {part(0), part(1), part(2)};
}

draw::Colour Pixels::at(double x, double y, int panel) const {
  const Rect box = panels_.at(panel);
  return pixel(box.x + static_cast<int>(x * box.width / cells_.x),
               box.y + static_cast<int>(y * box.height / cells_.y));
}

draw::Colour Pixels::of(Cell cell, int panel) const {
  return at(cell.x + 0.85, cell.y + 0.85, panel);
}

int Pixels::count(draw::Colour colour, Rect area) const {
  int found = 0;
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) found += alike(pixel(x, y), colour) ? 1 : 0;
  }
  return found;
}

}  // namespace wayfield::testing
