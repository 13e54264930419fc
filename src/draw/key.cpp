#include "draw/key.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "draw/text.hpp"
#include "io/text/number.hpp"

namespace wayfield::draw {
namespace {

constexpr Lettering kWords{.height = 14};
constexpr Lettering kNumbers{.height = 12};
constexpr int kSymbol = 18;
constexpr int kHalfRow = 12;
constexpr int kScaleDepth = 34;
constexpr int kScaleLength = 400;
constexpr int kGap = 10;

int pixels(double length) { return static_cast<int>(std::ceil(length)); }

Point point_at(Cell pixel, double right = 0, double down = 0) {
  return {pixel.x + right, pixel.y + down};
}

void draw_bar(Canvas& canvas, Cell at, int length, const Ramp& ramp) {
  for (int i = 0; i < length; ++i) {
    canvas.fill({at.x + i, at.y - kSymbol / 2, 1, kSymbol}, ramp.at(i / (length - 1.0)));
  }
}

/// Every tick has a line, and as many have numbers as fit at even intervals.
void draw_ticks(Canvas& canvas, Cell at, const Scale& scale) {
  const std::vector<double> ticks = scale.ticks();
  const auto text_of = [](double tick) { return io::rounded_text(tick, 6); };
  double widest = 0;
  for (const double tick : ticks) widest = std::max(widest, kNumbers.width_of(text_of(tick)));
  const double apart = ticks.size() > 1 ? scale.share_of(ticks[1]) - scale.share_of(ticks[0]) : 1;
  const std::size_t every = pixels((widest + 1.5 * kGap) / (apart * kScaleLength));
  for (std::size_t i = 0; i < ticks.size(); ++i) {
    const int x = at.x + static_cast<int>(scale.share_of(ticks[i]) * (kScaleLength - 1));
    const bool numbered = i % every == 0;
    canvas.fill({x, at.y - kSymbol / 2, 1, kSymbol + (numbered ? 5 : 0)}, kInk, 0.6);
    if (!numbered) continue;
    const std::string text = text_of(ticks[i]);
    kNumbers.write(canvas, {x + 0.5 - kNumbers.width_of(text) / 2, at.y + 30.5}, text);
  }
}

}  // namespace

void Key::add(Entry entry) {
  if (std::ranges::count(entries_, entry.label, &Entry::label) > 0) return;
  // Scales are deeper than the rest, and would break up their rows, so they go last.
  const bool at_end = entry.begins_row || std::ranges::any_of(entries_, &Entry::begins_row);
  const auto place =
      at_end ? entries_.end() : std::ranges::upper_bound(entries_, entry.depth, {}, &Entry::depth);
  entries_.insert(place, std::move(entry));
}

void Key::add_symbol(const std::string& label, int width, const Painter& paint) {
  const int indent = width > 0 ? width + kGap : 0;
  add({label, indent + pixels(kWords.width_of(label)), kHalfRow, [=](Canvas& canvas, Cell at) {
         paint(canvas, at);
         kWords.write(canvas, point_at(at, indent, 6), label);
       }});
}

void Key::add_mark(const std::string& label, Mark mark) {
  add_symbol(label, kSymbol, [=](Canvas& canvas, Cell at) {
    draw_mark(canvas, mark, point_at(at, kSymbol / 2.0), kSymbol);
  });
}

void Key::add_lines(const std::string& label, const std::vector<Polyline>& lines, const Nib& nib) {
  double reach = 0;
  for (const Polyline& line : lines) {
    for (const Point point : line) reach = std::max(reach, std::abs(point.x) + nib.width / 2);
  }
  add_symbol(label, pixels(2 * reach), [=](Canvas& canvas, Cell at) {
    std::vector<Polyline> placed = lines;
    for (Polyline& line : placed) {
      for (Point& point : line) point = point + point_at(at, reach);
    }
    canvas.stroke(placed, nib);
  });
}

void Key::add_line(const std::string& label, const Nib& nib) {
  const double half = nib.gap > 0 ? 16.5 : 12;
  add_lines(label, {{{-half, 0}, {half, 0}}}, nib);
}

void Key::add_swatch(const std::string& label, Colour colour, std::optional<Colour> rim) {
  add_symbol(label, kSymbol, [=](Canvas& canvas, Cell at) {
    canvas.fill({at.x, at.y - kSymbol / 2, kSymbol, kSymbol},
                rim.value_or(mix(colour, kWall, 0.3)));
    canvas.fill({at.x + 1, at.y - kSymbol / 2 + 1, kSymbol - 2, kSymbol - 2}, colour);
  });
}

void Key::add_ramp(const std::string& label, const Ramp& ramp) {
  add_symbol(label, 60, [&ramp](Canvas& canvas, Cell at) { draw_bar(canvas, at, 60, ramp); });
}

void Key::add_note(const std::string& text) {
  add_symbol(text, 0, [](Canvas& /*canvas*/, Cell /*at*/) {});
}

void Key::add_scale(const Scale& scale) {
  const int indent = pixels(kWords.width_of(scale.name)) + kGap;
  add({scale.name, indent + kScaleLength + kGap, kScaleDepth, [=](Canvas& canvas, Cell at) {
         kWords.write(canvas, point_at(at, 0, 6), scale.name);
         draw_bar(canvas, {at.x + indent, at.y}, kScaleLength, *scale.ramp);
         draw_ticks(canvas, {at.x + indent, at.y}, scale);
       }});
}

void Key::add_bar(const ScaleBar& bar, double width) {
  const std::string end = io::rounded_text(bar.length, 6);
  const std::string words =
      bar.unit + (bar.caveat.empty() || bar.unit.empty() ? "" : " ") + bar.caveat;
  const int parts = end.find('2') == std::string::npos ? 5 : 4;
  const int indent = pixels(width) + kGap;
  const double after = std::max(kWords.width_of(words), kNumbers.width_of(end) / 2);
  add({"scale bar", indent + pixels(after), kScaleDepth,
       [=](Canvas& canvas, Cell at) {
         const auto edge = [&](int part) { return at.x + int(std::lround(width * part / parts)); };
         canvas.fill({at.x, at.y - 4, edge(parts) - at.x, 9}, kInk);
         for (int part = 1; part < parts; part += 2) {
           const int rim = part + 1 == parts ? 1 : 0;
           canvas.fill({edge(part), at.y - 3, edge(part + 1) - edge(part) - rim, 7}, kPaper);
         }
         kNumbers.write(canvas, point_at(at, -kNumbers.width_of("0") / 2, 24.5), "0");
         kNumbers.write(canvas, point_at(at, width - kNumbers.width_of(end) / 2, 24.5), end);
         kWords.write(canvas, point_at(at, indent, 6), words);
       },
       true});
}

int Key::least_width() const {
  int width = 0;
  for (const Entry& entry : entries_) width = std::max(width, entry.width);
  return width;
}

std::vector<Cell> Key::places(int width) const {
  std::vector<Cell> places;
  Cell next{0, kHalfRow};
  int bottom = 0;
  for (const Entry& entry : entries_) {
    if (next.x > 0 && (entry.begins_row || next.x + entry.width > width))
      next = {0, bottom + kGap + kHalfRow};
    places.push_back(next);
    bottom = std::max(bottom, next.y + entry.depth);
    next.x += entry.width + 3 * kGap;
  }
  return places;
}

int Key::height(int width) const {
  const std::vector<Cell> at = places(width);
  int bottom = 0;
  for (std::size_t i = 0; i < at.size(); ++i)
    bottom = std::max(bottom, at[i].y + entries_[i].depth);
  return bottom;
}

void Key::draw(Canvas& canvas, Cell corner, int width) const {
  const std::vector<Cell> at = places(width);
  for (std::size_t i = 0; i < at.size(); ++i) {
    entries_[i].paint(canvas, {corner.x + at[i].x, corner.y + at[i].y});
  }
}

}  // namespace wayfield::draw
