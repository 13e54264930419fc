#include "terminal/show.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "terminal/console.hpp"

namespace wayfield::cli {
namespace {

constexpr int kMostRows = 400;

// Among xterm's 256 colours. Each ramp runs from light to dark or back, so hue is never needed.
constexpr std::array kFloorRamp = {255, 253, 251, 249, 246, 243, 240, 237};
constexpr std::array kCostRamp = {230, 229, 223, 222, 180, 179, 137, 136};
constexpr std::array kHeightRamp = {65, 71, 107, 108, 144, 150, 186, 187, 223, 230, 231};
constexpr std::array kFieldRamp = {227, 191, 149, 113, 78, 72, 36, 30, 31, 25, 61, 55, 54};
constexpr std::array kMarkColours = {0, 161, 27, 90};
constexpr int kWhite = 231;
constexpr int kGrey = 240;

template <class Ramp>
auto pick(const Ramp& ramp, double share) {
  return ramp[std::lround(std::clamp(share, 0.0, 1.0) * static_cast<double>(ramp.size() - 1))];
}

int colour_of(const Dot& dot, Shading shading) {
  if (dot.mark != Mark::none) return kMarkColours[static_cast<int>(dot.mark)];
  if (shading == Shading::none || dot.walls > 0.5 || std::isnan(dot.value)) {
    return pick(kFloorRamp, dot.walls);
  }
  if (shading == Shading::costs) return pick(kCostRamp, dot.shade);
  return shading == Shading::heights ? pick(kHeightRamp, dot.shade) : pick(kFieldRamp, dot.shade);
}

struct Style {
  Screen screen;
  bool scaled = false;
  char first_rank = 0;  // The character of the value 0, where the map's own can be shown.
};

char first_rank(const Map& map, Shading shading) {
  if (shading == Shading::field) return 0;
  if (map.format == "letters") return 'a';
  return map.format == "digits" && shading != Shading::none ? '0' : 0;
}

std::string_view arrow(Cell step, const Style& style) {
  static constexpr std::array kArrows = {"↖", "↑", "↗", "←", "*", "→", "↙", "↓", "↘"};
  static constexpr std::array kPlain = {"\\", "^", "/", "<", "*", ">", "/", "V", "\\"};
  const int at = std::clamp(step.y, -1, 1) * 3 + std::clamp(step.x, -1, 1) + 4;
  if (style.scaled) return "*";
  return style.screen.unicode ? kArrows[at] : kPlain[at];
}

std::string glyph_of(const Dot& dot, Shading shading, const Style& style) {
  if (dot.mark == Mark::path) return std::string(arrow(dot.heading, style));
  if (dot.mark != Mark::none) return dot.mark == Mark::start ? "S" : "E";
  const bool wall = dot.walls > 0.5;
  if (style.first_rank != 0 && !wall) {
    const bool has_rank =
        dot.value == std::floor(dot.value) && (style.first_rank == 'a' || dot.value <= 9);
    return {has_rank ? static_cast<char>(style.first_rank + dot.value) : '+'};
  }
  if (style.screen.colour) return " ";
  if (wall) return "#";
  if (shading == Shading::none) return dot.walls > 0.2 ? ":" : ".";
  if (std::isnan(dot.value)) return " ";
  return {pick(std::string_view(shading == Shading::field ? "0123456789" : ".:-=+%"), dot.shade)};
}

/// One line of text, which repeats no colour that is already in force.
class Row {
 public:
  void add(std::string_view glyph, int foreground, int background) {
    if (foreground != foreground_) text_ += fmt::format("\x1b[38;5;{}m", foreground_ = foreground);
    if (background != background_) text_ += fmt::format("\x1b[48;5;{}m", background_ = background);
    text_ += glyph;
  }
  void add(std::string_view glyph) { text_ += glyph; }
  [[nodiscard]] std::string text() const { return text_ + (background_ < 0 ? "\n" : "\x1b[0m\n"); }

 private:
  std::string text_;
  int foreground_ = -1;
  int background_ = -1;
};

void print_glyphs(const Sketch& sketch, const Style& style) {
  // Two columns make a cell about square.
  const bool wide =
      style.screen.colour && !style.scaled && sketch.width * 2 <= style.screen.columns;
  for (int y = 0; y < sketch.height; ++y) {
    Row row;
    for (int x = 0; x < sketch.width; ++x) {
      const Dot& dot = sketch.at(x, y);
      const std::string glyph = glyph_of(dot, sketch.shading, style) + (wide ? " " : "");
      if (style.screen.colour) {
        row.add(glyph, dot.mark == Mark::none ? kGrey : kWhite, colour_of(dot, sketch.shading));
      } else {
        row.add(glyph);
      }
    }
    print(row.text());
  }
}

/// Half blocks give each character two square dots, one above the other.
void print_half_blocks(const Sketch& sketch, const Style& style) {
  for (int y = 0; y < sketch.height; y += 2) {
    Row row;
    for (int x = 0; x < sketch.width; ++x) {
      const Dot& upper = sketch.at(x, y);
      const Dot& lower = sketch.at(x, std::min(y + 1, sketch.height - 1));
      const Dot& marked = upper.mark > lower.mark ? upper : lower;
      if (marked.mark > Mark::path) {
        row.add(glyph_of(marked, sketch.shading, style), kWhite, colour_of(marked, sketch.shading));
      } else {
        row.add("▀", colour_of(upper, sketch.shading), colour_of(lower, sketch.shading));
      }
    }
    print(row.text());
  }
}

}  // namespace

void show(const Map& map, const Overlay& overlay) {
  Style style{.screen = screen()};
  const int scale = std::max(1 + (map.grid.width() - 1) / style.screen.columns,
                             1 + (map.grid.height() - 1) / kMostRows);
  style.scaled = scale > 1;
  if (!style.scaled) {
    const Sketch sketch = sketch_of(map, overlay, {1, 1});
    style.first_rank = first_rank(map, sketch.shading);
    print_glyphs(sketch, style);
    return;
  }
  if (style.screen.colour && style.screen.unicode) {
    print_half_blocks(sketch_of(map, overlay, {scale, scale}), style);
  } else {
    print_glyphs(sketch_of(map, overlay, {scale, 2 * scale}), style);
  }
  print(fmt::format("each character is {} x {} cells\n", scale, 2 * scale));
}

}  // namespace wayfield::cli
