// Sets a map's characters out on a terminal.

#include <algorithm>
#include <string>
#include <vector>

#include "draw/characters.hpp"
#include "draw/overlay.hpp"
#include "draw/steps.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield {
namespace draw {
namespace {

/// Where each cell's characters go.
struct Layout {
  Cell pitch;           ///< From one column or row to the next.
  Rect body;            ///< A cell's characters, counted from the one that bears its glyph.
  bool walled = false;  ///< Whether there is a character for each side, halfway between glyphs.

  /// The cell may be outside the grid.
  [[nodiscard]] Cell place_of(Hex hex, Cell cell) const {
    const int shove = is_shoved(hex, cell) ? 1 : 0;
    const int rim = walled ? 1 : 0;
    return {rim - body.x + cell.x * pitch.x + (shoves_rows(hex) ? shove * pitch.x / 2 : 0),
            rim - body.y + cell.y * pitch.y + (shoves_columns(hex) ? shove * pitch.y / 2 : 0)};
  }

  [[nodiscard]] Cell size(const Grid& grid) const {
    const int rim = walled ? 2 : 0;
    const Cell shove{shoves_rows(grid.hex()) ? pitch.x / 2 : 0,
                     shoves_columns(grid.hex()) ? pitch.y / 2 : 0};
    return {(grid.width() - 1) * pitch.x + body.width + rim + shove.x,
            (grid.height() - 1) * pitch.y + body.height + rim + shove.y};
  }
};

/// The roomiest that fits. The terminal has a column for each of the grid's.
Layout layout_for(const Grid& grid, Terminal terminal) {
  const Hex hex = grid.hex();
  std::vector<Layout> layouts;
  if (grid.has_fences()) {
    layouts.push_back(shoves_columns(hex) ? Layout{{4, 4}, {-1, -1, 3, 3}, true}
                                          : Layout{{4, 2}, {-1, 0, 3, 1}, true});
    if (hex == Hex::none) layouts.push_back({{2, 2}, {0, 0, 1, 1}, true});
  }
  if (shoves_columns(hex)) {
    layouts.push_back({{3, 2}, {-1, 0, 3, 2}});
    layouts.push_back({{1, 2}, {0, 0, 1, 2}});
  }
  // Two columns make a block of colour about square.
  if (shoves_rows(hex) || (hex == Hex::none && terminal.colour))
    layouts.push_back({{2, 1}, {0, 0, 2, 1}});
  for (const Layout& layout : layouts) {
    if (layout.size(grid).x <= terminal.columns) return layout;
  }
  return {{1, 1}, {0, 0, 1, 1}};
}

/// The characters of the side between a cell and the one so far on.
Rect side_of(const Layout& layout, Hex hex, Cell cell, Cell offset) {
  const Cell from = layout.place_of(hex, cell);
  const Cell to = layout.place_of(hex, {cell.x + offset.x, cell.y + offset.y});
  const Cell middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
  return from.x == to.x ? Rect(middle.x + layout.body.x, middle.y, layout.body.width, 1)
                        : Rect(middle.x, middle.y, 1, 1);
}

void write_sides(TextCanvas& canvas, const Grid& grid, const Layout& layout, Terminal terminal) {
  const Hex hex = grid.hex();
  for (int y = 0; hex == Hex::none && y < canvas.height(); y += layout.pitch.y) {
    for (int x = 0; x < canvas.width(); x += layout.pitch.x) canvas.at({x, y}).glyph = "+";
  }
  for_each_barrier(grid, whole_of(grid), [&](Cell cell, Cell offset, Barrier barrier) {
    const Rect side = side_of(layout, hex, cell, offset);
    const Point way = span_of(hex, cell, offset);
    const char* const glyph = way.x == 0 ? "-" : way.y == 0 ? "|" : way.x * way.y > 0 ? "/" : "\\";
    for (int i = 0; i < side.width; ++i) canvas.at({side.x + i, side.y}).glyph = glyph;
    if (barrier == Barrier::edge || barrier == Barrier::fence) return;
    canvas.at({side.x + side.width / 2, side.y}) = {
        pointer(barrier == Barrier::way_out ? way : way * -1, terminal), kFloor, kOneWay};
  });
}

/// Carries the route's colour across the sides that it passes.
void join_route(TextCanvas& canvas, MapView map, const Route& route, const Layout& layout) {
  const Hex hex = map.grid.hex();
  for (const Leg& step : steps_of(route, map)) {
    const auto [from, to, beyond, kind] = step;
    const Cell offset = offset_of(step);
    if (kind != RouteLine::Kind::walk || std::ranges::count(sides_of(hex, from), offset) == 0)
      continue;
    for (const Rect side :
         {side_of(layout, hex, from, offset), side_of(layout, hex, to, {-offset.x, -offset.y})}) {
      for (int i = 0; i < side.width; ++i) {
        Character& character = canvas.at({side.x + i, side.y});
        character = {character.glyph, kRoute, kPaper};
      }
    }
  }
}

std::string cell_by_cell(MapView map, const Overlay& overlay, const Layout& layout,
                         Terminal terminal) {
  const Grid& grid = map.grid;
  const View view(grid, {1, 1});
  const Characters characters(map, overlay, view, terminal, layout.walled);
  TextCanvas canvas(layout.size(grid).x, layout.size(grid).y);
  const Rect body = layout.body;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      const Character& character = characters.at(x, y).character;
      const Cell place = layout.place_of(grid.hex(), {x, y});
      const bool solid = layout.walled && character.glyph == "#";
      for (int i = 0; i < body.width * body.height; ++i) {
        canvas.at({place.x + body.x + i % body.width, place.y + body.y + i / body.width}) = {
            solid ? "#" : " ", character.paper, character.ink};
      }
      canvas.at(place) = character;
    }
  }
  if (layout.walled) write_sides(canvas, grid, layout, terminal);
  if (layout.walled && overlay.route != nullptr) join_route(canvas, map, *overlay.route, layout);
  const bool flattened = shoves_rows(grid.hex()) && layout.pitch.x == 1;
  return canvas.text(terminal.colour) +
         (flattened ? "the rows of hexagons need a wider terminal to be staggered\n" : "") +
         characters.key();
}

std::string scaled_down(MapView map, const Overlay& overlay, int scale, Terminal terminal) {
  // Half blocks give each character two square dots, one above the other.
  const int dots = terminal.colour && terminal.unicode ? 2 : 1;
  const View view(map.grid, {scale, 2 * scale / dots});
  const Characters characters(map, overlay, view, terminal, false);
  TextCanvas canvas(view.width(), (view.height() + dots - 1) / dots);
  for (int y = 0; y < canvas.height(); ++y) {
    for (int x = 0; x < canvas.width(); ++x) {
      const Dot& upper = characters.at(x, dots * y);
      const Dot& lower = characters.at(x, std::min(dots * y + dots, view.height()) - 1);
      const Dot& top = upper.shown > lower.shown ? upper : lower;
      const bool whole = dots == 1 || top.shown == Shown::link || top.shown == Shown::place;
      canvas.at({x, y}) =
          whole ? top.character : Character{"▀", lower.character.paper, upper.character.paper};
    }
  }
  return io::concat(canvas.text(terminal.colour), "each character is ", scale, " x ", 2 * scale,
                    " cells\n", characters.key());
}

}  // namespace
}  // namespace draw

std::string sketch_of(MapView map, const Overlay& overlay, Terminal terminal) {
  constexpr int kMostRows = 400;
  if (terminal.columns < 1) {
    throw Error(io::concat("a terminal has at least 1 column, not ", terminal.columns));
  }
  draw::checked_area(map.grid, overlay);
  std::string text;
  for (const std::string& line : {overlay.title, overlay.caption}) {
    if (!line.empty()) text += io::printable(line) + "\n";
  }
  const int scale = std::max(1 + (map.grid.width() - 1) / terminal.columns,
                             1 + (map.grid.height() - 1) / kMostRows);
  return text + (scale > 1 ? draw::scaled_down(map, overlay, scale, terminal)
                           : draw::cell_by_cell(map, overlay, draw::layout_for(map.grid, terminal),
                                                terminal));
}

}  // namespace wayfield
