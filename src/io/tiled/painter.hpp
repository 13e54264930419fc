#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/tiled/canvas.hpp"
#include "io/tiled/layers.hpp"
#include "io/tiled/objects.hpp"
#include "io/tiled/screen.hpp"

namespace wayfield::io::tiled {

/// The map's layers, drawn on its cells.
struct Painting {
  Canvas canvas{};
  bool has_costs = false;   ///< Something outside the wall layers has the cost property.
  bool has_shapes = false;  ///< Some tile's collision shape made a wall.
  std::vector<std::string> warnings{};
};

/// Draws tiles and objects where Tiled shows them.
class Painter {
 public:
  Painter(const Source& source, const Screen& screen, const Tilesets& tilesets,
          ObjectReader& objects, CostProperty& costs, bool priced)
      : source_(source),
        screen_(screen),
        tilesets_(tilesets),
        objects_(objects),
        costs_(costs),
        priced_(priced) {}

  /// A wall layer is drawn even if it is hidden.
  [[nodiscard]] Painting paint(std::span<const Layer> layers, bool with_hidden);

 private:
  void paint_patch(const Patch& patch);
  void paint_tile(std::uint32_t id, const Tile& tile, std::optional<double> cost, Point at);
  void paint_objects(bool with_hidden);
  void paint_object(const Element& element, const Object& object);
  bool paint_shapes(const Element& owner, const Tile& tile, const Frame& picture,
                    std::optional<double> cost);
  void fill(const Element& owner, const Outline& outline, const Frame& frame, const Brush& brush);
  [[nodiscard]] Brush brush_of(std::optional<double> cost, Ground ground) const;
  [[nodiscard]] std::optional<double> cost_of(std::optional<double> own, std::string_view kind,
                                              const Tile& tile);

  const Source& source_;
  const Screen& screen_;
  const Tilesets& tilesets_;
  ObjectReader& objects_;
  CostProperty& costs_;
  bool priced_;  // There is a cost property.
  Painting painting_;

  // Of the layer that is being drawn.
  const Layer* layer_ = nullptr;
  std::optional<double> layer_cost_;
  bool holds_pickups_ = false;
  std::size_t marks_ = 0;  // Points and texts that were meant as walls.
};

}  // namespace wayfield::io::tiled
