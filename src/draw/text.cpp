#include "draw/text.hpp"

#include <algorithm>

#include "draw/glyphs.hpp"
#include "io/text/encoding.hpp"
#include "io/text/number.hpp"

namespace wayfield::draw {
namespace {

/// An arc from the line's end to `to`, inside the corner. A right angle gives a quarter ellipse.
void add_arc(Polyline& line, Point corner, Point to) {
  constexpr int kPieces = 8;
  constexpr double kPull = 0.75;
  const Point from = line.back();
  for (int i = 1; i <= kPieces; ++i) {
    const double t = static_cast<double>(i) / kPieces;
    const double a = (1 - t) * (1 - t);
    const double b = 2 * kPull * t * (1 - t);
    const double c = t * t;
    line.push_back({(a * from.x + b * corner.x + c * to.x) / (a + b + c),
                    (a * from.y + b * corner.y + c * to.y) / (a + b + c)});
  }
}

/// Removes the text up to the first separator, and that too.
std::string_view take(std::string_view& text, char separator) {
  const std::string_view first = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(first.size() + 1, text.size()));
  return first;
}

Polyline line_of(std::string_view stroke) {
  Polyline line;
  Point corner;
  bool in_arc = false;
  while (!stroke.empty()) {
    const bool rounded = stroke.starts_with('~');
    if (rounded) stroke.remove_prefix(1);
    const Point point{*io::parse_number(take(stroke, ',')), *io::parse_number(take(stroke, ' '))};
    if (in_arc) {
      const Point halfway{(corner.x + point.x) / 2, (corner.y + point.y) / 2};
      add_arc(line, corner, rounded ? halfway : point);
    } else if (!rounded) {
      line.push_back(point);
    }
    corner = point;
    in_arc = rounded;
  }
  return line;
}

struct Shaped {
  std::vector<Polyline> lines;
  double width = 0;
};

Shaped shape(std::string_view text, const Lettering& lettering, Point start) {
  const double unit = lettering.height / kCapitalHeight;
  const double pen = lettering.height * lettering.weight;
  const double gap = 1.9 * unit;
  Shaped shaped;
  while (!text.empty()) {
    const std::string_view character = io::take_character(text);
    const Letter letter = letter_of(character).value_or(Letter{"0,0 0,14 8,14 8,0 0,0"});
    const double left = start.x + shaped.width + pen / 2;
    double right = character == " " ? 2.8 : character == "1" ? 4.8 : 0;  // Room of their own.
    for (std::string_view strokes = letter.strokes; !strokes.empty();) {
      for (Point& point : shaped.lines.emplace_back(line_of(take(strokes, '|')))) {
        right = std::max(right, point.x);
        point = {left + point.x * unit, start.y - point.y * unit};
      }
    }
    for (std::string_view strokes = letter.accent; !strokes.empty();) {
      for (Point& point : shaped.lines.emplace_back(line_of(take(strokes, '|')))) {
        point = {left + (right / 2 + point.x) * unit, start.y - (point.y + letter.lift) * unit};
      }
    }
    shaped.width += right * unit + pen + gap;
  }
  shaped.width = std::max(shaped.width - gap, 0.0);
  return shaped;
}

}  // namespace

double Lettering::width_of(std::string_view text) const { return shape(text, *this, {}).width; }

void Lettering::write(Canvas& canvas, Point start, std::string_view text) const {
  canvas.stroke(shape(text, *this, start).lines, {height * weight, colour, halo});
}

bool can_write(std::string_view text) {
  while (!text.empty()) {
    if (!letter_of(io::take_character(text))) return false;
  }
  return true;
}

std::string shortened(std::string_view name) {
  constexpr int kMostCharacters = 32;
  std::string text;
  for (int i = 0; i < kMostCharacters && !name.empty(); ++i) text += io::take_character(name);
  return name.empty() ? text : text + "...";
}

}  // namespace wayfield::draw
