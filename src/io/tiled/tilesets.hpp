#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "io/tiled/outline.hpp"
#include "io/tiled/properties.hpp"

namespace wayfield::io::tiled {

struct Tile {
  Point size{};             ///< Of its picture; 0 if that is not known.
  Point offset{};           ///< Of its picture from where it is placed.
  std::string alignment{};  ///< Where an object's place is on the picture, such as "topleft".
  bool fits_grid = false;   ///< A tile layer stretches the picture to one cell.
  std::optional<Point> diamond{};  ///< The isometric grid on which its shapes are measured, if any.

  std::string kind{};  ///< Its class.
  std::optional<double> cost{};
  std::string tileset_kind{};
  std::optional<double> tileset_cost{};
  std::vector<Outline> shapes{};  ///< From Tiled's collision editor.
};

/// What matters of the tilesets of a map or a template. Their pictures are never opened.
class Tilesets {
 public:
  /// Adds the files that it opens to `files`.
  Tilesets(const Source& source, const Element& owner, CostProperty& costs,
           std::vector<std::string>& files);

  /// The bits of `id` that flip the tile are ignored.
  [[nodiscard]] const Tile& operator[](std::uint32_t id) const;

 private:
  void add(const Source& source, const Element& tileset, std::int64_t first, CostProperty& costs);

  std::map<std::int64_t, Tile> plain_{{INT64_MIN, {}}};  // Of each tileset, by its first id.
  std::unordered_map<std::int64_t, Tile> described_;
};

}  // namespace wayfield::io::tiled
