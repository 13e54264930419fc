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

constexpr int kMostRows = 400;
constexpr int kScreenful = 60;  ///< The most for projections, which are read together.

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
Layout layout_for(const Grid& grid, bool fenced, Terminal terminal) {
  const Hex hex = grid.hex();
  std::vector<Layout> layouts;
  if (fenced) {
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

TextCanvas cell_by_cell(const Scene& scene, const Characters& characters, const Layout& layout,
                        Terminal terminal) {
  const Grid& grid = scene.map.grid;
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
  if (!layout.walled) return canvas;
  write_sides(canvas, grid, layout, terminal);
  for (const Route& part : scene.parts) join_route(canvas, scene.map, part, layout);
  return canvas;
}

/// Half blocks give each character two square dots, one above the other.
int dots_in_a_character(Terminal terminal) { return terminal.colour && terminal.unicode ? 2 : 1; }

TextCanvas scaled_down(const View& view, const Characters& characters, int dots) {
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
  return canvas;
}

/// One scene's room on the terminal.
struct Tile {
  const Scene* scene;
  std::optional<Layout> layout;  ///< None where it is scaled down.
  View view;
  Cell size;
  std::string note{};
  int left = 0;  ///< It begins a row of tiles if this is 0.

  [[nodiscard]] std::string label() const {
    return scene->facet != nullptr ? scene->facet->label : "";
  }
};

/// At a scale above 1, a character is so many of the first scene's columns wide.
Tile tile_of(const Scene& scene, const Scene& first, int scale, Terminal terminal) {
  const Grid& grid = scene.map.grid;
  if (scale == 1) {
    const Layout layout =
        layout_for(grid, scene.whole.grid.has_fences() && !scene.is_projection(), terminal);
    const bool flattened = shoves_rows(grid.hex()) && layout.pitch.x == 1;
    return {&scene, layout, View(grid, Cell{1, 1}), layout.size(grid),
            flattened ? "the rows of hexagons need a wider terminal to be staggered" : ""};
  }
  const int dots = dots_in_a_character(terminal);
  Cell block{scale, 2 * scale / dots};
  Cell joined{1, 1};  // The volume's cells in each of the scene's.
  if (scene.is_projection()) {
    const auto in_proportion = [&](int cells, double side) {
      const double exact = cells * first.map.grid.cell_size().x / side;
      return static_cast<int>(std::lround(std::clamp<double>(exact, 1, kMaxSide)));
    };
    block = {in_proportion(block.x, grid.cell_size().x),
             in_proportion(block.y, grid.cell_size().y)};
    // Cells that are very oblong lose their proportions, where they would else not fit.
    block = {std::max(block.x, 1 + (grid.width() - 1) / terminal.columns),
             std::max(block.y, std::min(scale, 1 + (grid.height() - 1) / (kScreenful / 4)))};
    const Projection& how = scene.facet->projection;
    joined = {1 << how.shifts[how.across], 1 << how.shifts[how.down]};
  }
  const View view(grid, block);
  return {&scene,
          std::nullopt,
          view,
          {view.width(), (view.height() + dots - 1) / dots},
          io::concat("each character is ", block.x * joined.x, " x ", dots * block.y * joined.y,
                     " cells")};
}

/// Sets the tiles in rows, wrapped as words are, and returns how many lines they take.
int set_in_rows(std::span<Tile> tiles, int columns) {
  constexpr int kGutter = 3;
  int least_width = 0;
  for (const Tile& tile : tiles) {
    if (!tile.scene->is_projection()) least_width = std::max(least_width, int(tile.label().size()));
  }
  int left = 0;
  int top = 0;
  int bottom = 0;
  for (Tile& tile : tiles) {
    const int width = std::max({tile.size.x, least_width, int(tile.label().size())});
    if (left > 0 && left + width > columns) left = 0, top = bottom + 1;
    tile.left = left;
    left += width + kGutter;
    bottom = std::max(bottom, top + 1 + tile.size.y);
  }
  return bottom;
}

/// At the finest scale that fits.
std::vector<Tile> tiles_of(const std::deque<Scene>& scenes, Terminal terminal) {
  const Scene& first = scenes[0];
  const Grid& grid = first.map.grid;
  int scale =
      std::max(1 + (grid.width() - 1) / terminal.columns, 1 + (grid.height() - 1) / kMostRows);
  for (;; scale += 1 + scale / 16) {
    std::vector<Tile> tiles;
    tiles.reserve(scenes.size());
    for (const Scene& scene : scenes) tiles.push_back(tile_of(scene, first, scale, terminal));
    const int lines = set_in_rows(tiles, terminal.columns);
    const auto fits = [&](const Tile& tile) { return tile.size.x <= terminal.columns; };
    if (first.facet == nullptr || (lines <= (first.is_projection() ? kScreenful : kMostRows) &&
                                   std::ranges::all_of(tiles, fits))) {
      return tiles;
    }
  }
}

/// The canvases are those of a row of tiles.
std::string row_text(std::span<const Tile> tiles, std::span<const TextCanvas> canvases,
                     bool colour) {
  int height = 0;
  for (const TextCanvas& canvas : canvases) height = std::max(height, canvas.height());
  std::string text;
  for (int y = tiles[0].label().empty() ? 0 : -1; y < height; ++y) {
    int column = 0;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      if (y >= canvases[i].height()) continue;
      text.append(tiles[i].left - column, ' ');
      text += y < 0 ? tiles[i].label() : canvases[i].line(y, colour);
      column = tiles[i].left + (y < 0 ? int(tiles[i].label().size()) : canvases[i].width());
    }
    while (text.ends_with(' ')) text.pop_back();
    text += '\n';
  }
  return text;
}

std::string text_of_scenes(const std::deque<Scene>& scenes, Terminal terminal) {
  const std::vector<Tile> tiles = tiles_of(scenes, terminal);
  const CostSpan field_costs = span_of(scenes, &Scene::field);
  std::deque<Ground> grounds;
  for (const Tile& tile : tiles) grounds.emplace_back(*tile.scene, tile.view, field_costs);
  Ground::fit_scales(grounds);

  std::vector<std::string> key;
  const auto explain = [&](const std::string& line) {
    if (!line.empty() && std::ranges::find(key, line) == key.end()) key.push_back(line);
  };
  const bool alike = std::ranges::count(tiles, tiles[0].note, &Tile::note) == std::ssize(tiles);
  for (const Tile& tile : tiles) explain(alike ? tile.note : tile.label() + ": " + tile.note);
  std::string text;
  std::vector<TextCanvas> row;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    const auto& [scene, layout, view, size, note, left] = tiles[i];
    const Characters characters(*scene, view, grounds[i], terminal, layout && layout->walled);
    std::ranges::for_each(characters.key(), explain);
    row.push_back(layout ? cell_by_cell(*scene, characters, *layout, terminal)
                         : scaled_down(view, characters, dots_in_a_character(terminal)));
    if (i + 1 < tiles.size() && tiles[i + 1].left > 0) continue;
    if (!text.empty()) text += '\n';
    text += row_text(std::span(tiles).first(i + 1).last(row.size()), row, terminal.colour);
    row.clear();
  }
  for (const std::string& line : key) text += line + "\n";
  return text;
}

}  // namespace
}  // namespace draw

std::string sketch_of(MapView map, const Overlay& overlay, Terminal terminal) {
  if (terminal.columns < 1) {
    throw Error(io::concat("a terminal has at least 1 column, not ", terminal.columns));
  }
  draw::checked_area(map.grid, overlay);
  std::string text;
  for (const std::string& line : {overlay.title, overlay.caption}) {
    if (!line.empty()) text += io::printable(line) + "\n";
  }
  const std::vector<draw::Facet> facets = draw::facets_of(map);
  return text + draw::text_of_scenes(draw::scenes_of(map, {&overlay, 1}, facets), terminal);
}

}  // namespace wayfield
