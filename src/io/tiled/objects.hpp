#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/tiled/tilesets.hpp"

namespace wayfield::io::tiled {

/// An object, with all that it takes from its template.
struct Object {
  Outline outline{};
  std::uint32_t id = 0;  ///< Of its tile, with the bits that flip it; 0 for a plain shape.
  Tile tile{};
  std::string name{};
  std::string kind{};            ///< Its class, or else its tile's.
  std::optional<double> cost{};  ///< Its own, or else its tile's.
  bool hidden = false;

  /// The top left of a tile's picture, which hangs around the object's place.
  [[nodiscard]] Point picture_corner(bool isometric) const;
};

class ObjectReader {
 public:
  /// Adds the files that it opens to `files`.
  ObjectReader(const Source& source, const Tilesets& tilesets, CostProperty& costs,
               std::vector<std::string>& files)
      : source_(source), tilesets_(tilesets), costs_(costs), files_(files) {}

  [[nodiscard]] Object read(const Element& element);

 private:
  [[nodiscard]] Object read_template(Source& file);
  [[nodiscard]] Object read_over(Object base, const Source& source, const Element& element,
                                 const Tilesets& tilesets);

  const Source& source_;
  const Tilesets& tilesets_;
  CostProperty& costs_;
  std::vector<std::string>& files_;
  std::map<std::string_view, Object> templates_{{"", {}}};
};

}  // namespace wayfield::io::tiled
