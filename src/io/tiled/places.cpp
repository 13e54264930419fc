#include "io/tiled/places.hpp"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/text/encoding.hpp"

namespace wayfield::io::tiled {
namespace {

/// A point and a picture stand on one cell, and a shape is all the cells under it.
std::vector<Cell> cells_of_object(const Screen& screen, const Layer& layer, const Element& element,
                                  const Object& object) {
  const Frame frame = screen.frame_of(object.outline, object.id != 0, layer.offset);
  if (object.id == 0 && !object.outline.is_mark()) {
    return cells_under(screen.shape_of(element, object.outline, frame), screen.tiling());
  }
  const Point size = object.outline.size;
  Point spot{size.x / 2, size.y / 2};
  if (object.id != 0) {
    // A figure that is taller than a tile stands on the lowest one.
    const Point corner = object.picture_corner(screen.orientation() == Orientation::isometric);
    spot = {corner.x + size.x / 2, corner.y + size.y - std::min(size.y, screen.tile().y) / 2};
  }
  const auto cell = screen.tiling().cell_at(screen.in_nodes(element, frame.at(spot)));
  return cell ? std::vector{*cell} : std::vector<Cell>{};
}

/// The objects that one word stands for. A name counts before a class, and what is shown before
/// what is hidden.
struct Namesakes {
  int rank = 0;
  std::vector<Cell> cells{};

  void add(int own_rank, const std::vector<Cell>& more) {
    if (own_rank > rank) *this = {own_rank};
    if (own_rank == rank) cells.insert(cells.end(), more.begin(), more.end());
  }
};

/// The cells of the first of these words that some marker has, in any case.
std::vector<Cell> cells_called(const std::vector<Marker>& markers,
                               std::initializer_list<std::string_view> words) {
  for (const std::string_view word : words) {
    std::vector<Cell> cells;
    for (const Marker& marker : markers) {
      if (lower_case(marker.name) == word)
        cells.insert(cells.end(), marker.cells.begin(), marker.cells.end());
    }
    if (!cells.empty()) return cells;
  }
  return {};
}

}  // namespace

void read_places(const Screen& screen, std::span<const Layer> layers, ObjectReader& objects,
                 Reading& reading) {
  std::map<std::string, Namesakes> places;
  for (const Layer& layer : layers) {
    for (const Element& element : layer.element->children) {
      // A draft may use a template that is long gone.
      if (element.tag != "object" ||
          (layer.hidden && element["name"].empty() && class_name(element).empty()))
        continue;
      const Object object = objects.read(element);
      if (object.name.empty() && object.kind.empty()) continue;
      const std::vector<Cell> cells = cells_of_object(screen, layer, element, object);
      const int shown = layer.hidden || object.hidden ? 0 : 2;
      if (!object.name.empty()) places[object.name].add(shown + 1, cells);
      if (!object.kind.empty()) places[object.kind].add(shown, cells);
    }
  }
  for (auto& [name, place] : places) {
    std::vector<Cell>& cells = place.cells;
    std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    if (!cells.empty()) reading.markers.push_back({name, std::move(cells)});
  }
  reading.starts = cells_called(reading.markers, {"start", "player", "spawn"});
  reading.goals = cells_called(reading.markers, {"goal", "exit", "finish", "end"});
}

}  // namespace wayfield::io::tiled
