#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "io/tiled/element.hpp"
#include "wayfield/map.hpp"

namespace wayfield::io::tiled {

/// How a tileset's tiles lie when they are placed as objects.
struct TileLook {
  std::string alignment{};  ///< Such as "topleft".
  Point size{};
  Point offset{};
};

/// What matters of the tilesets of a map or a template. Their pictures are never opened.
class Tilesets {
 public:
  /// Adds the files that it opens to `files`. With a `cost_property`, it refuses tilesets in which
  /// no tile has it.
  Tilesets(const Source& source, const Element& owner, std::string_view cost_property,
           std::vector<std::string>& files);

  /// By the id of each tile that has the cost property.
  [[nodiscard]] const std::unordered_map<std::uint32_t, double>& costs() const { return costs_; }
  [[nodiscard]] TileLook look(std::uint32_t tile) const;

 private:
  void add(const Source& source, const Element& tileset, std::int64_t first);

  std::string_view cost_property_;
  std::vector<std::string> properties_;
  std::unordered_map<std::uint32_t, double> costs_;
  std::map<std::int64_t, TileLook> looks_;  // By the id of the first tile.
};

}  // namespace wayfield::io::tiled
