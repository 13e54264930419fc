// Where each floor lies in the stack: by its frame if it has one, and otherwise at the top left.

#include <algorithm>
#include <cmath>

#include "io/gis/layer.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/text/message.hpp"
#include "io/volumes/floors.hpp"

namespace wayfield::io {
namespace {

[[noreturn]] void fail_as_unlike(const FloorFile& floor, const FloorFile& other,
                                 std::string_view what, std::string_view way_out) {
  floor.source->fail(concat("differs from ", other.source->name(), " in ", what,
                            ", which all floors share. ", way_out));
}

/// A floor that gives no size to its cells takes the others'. The rows of a small raster in degrees
/// are alike enough.
void share_cell_size(std::span<const FloorFile> floors, Layers& stack) {
  const auto near = [](double one, double other) { return std::abs(one / other - 1) <= 1e-3; };
  const FloorFile* first = nullptr;
  for (const FloorFile& floor : floors) {
    const std::vector<CellSize>& sizes = floor.reading.layers.cell_sizes;
    for (const auto [x, y] : sizes) {
      if (first == nullptr) {
        first = &floor;
        stack.cell_sizes = {sizes[sizes.size() / 2]};
      }
      const CellSize shared = stack.cell_sizes[0];
      if (near(x, shared.x) && near(y, shared.y)) continue;
      if (first == &floor) {
        floor.source->fail(
            "has rows whose cells differ in size, but those of floors are all alike. Project it "
            "with gdalwarp, or read a smaller `window`");
      }
      fail_as_unlike(
          floor, *first,
          concat("the size of its cells, ", x, ",", y, " against ", shared.x, ",", shared.y),
          "Resample one of them");
    }
  }
}

/// The column and row of `base` at which a floor with a frame begins.
Point corner_among(const FloorFile& floor, const FloorFile& base) {
  const Frame& frame = *base.reading.frame;
  const Layers& layers = floor.reading.layers;
  Extent own{layers.width, layers.height, floor.reading.frame};
  const Point corner = frame.in_cells(own.frame->origin);
  const Point whole{std::round(corner.x), std::round(corner.y)};
  Extent among{layers.width, layers.height, frame};
  among.frame->origin = own.frame->origin;
  if (own.frame->unit != frame.unit || !same_place(own, among)) {
    fail_as_unlike(floor, base, "its coordinate system, or in the size or the turn of its cells",
                   "Resample one of them onto the other's cells");
  }
  if (!(std::hypot(corner.x - whole.x, corner.y - whole.y) <= 0.01)) {
    const Point to = frame.at(whole);
    floor.source->fail(concat("has cells that lie between those of ", base.source->name(),
                              ". To align the floors, add ",
                              rounded_text(to.x - own.frame->origin.x, 4), ",",
                              rounded_text(to.y - own.frame->origin.y, 4),
                              " to its origin, or resample it onto those cells"));
  }
  return whole;
}

void require_same_lattice(const LoadOptions& options, std::span<const FloorFile> floors,
                          Layers& stack) {
  const FloorFile& ground = floors[0];
  stack.hex = ground.reading.layers.hex;
  stack.wrap = options.wrap.value_or(ground.reading.layers.wrap);
  for (const FloorFile& floor : floors) {
    const Layers& layers = floor.reading.layers;
    if (layers.hex != stack.hex) {
      fail_as_unlike(floor, ground, "the shape of its cells", "Give them all the same with `hex`");
    }
    if (options.wrap.value_or(layers.wrap) != stack.wrap) {
      fail_as_unlike(floor, ground, "the edges that it joins", "Choose them with `wrap`");
    }
    if ((wraps_x(stack.wrap) && layers.width != stack.width) ||
        (wraps_y(stack.wrap) && layers.height != stack.height)) {
      floor.source->fail("is smaller than the other floors, so `wrap` cannot join its edges");
    }
    if (is_shoved(stack.hex, floor.corner)) {
      floor.source->fail("lies an odd number of hexagons from the edge of the other floors");
    }
  }
}

}  // namespace

void align_floors(const LoadOptions& options, std::span<FloorFile> floors, Reading& stack) {
  if (!options.cell_size) share_cell_size(floors, stack.layers);
  const auto base =
      std::ranges::find_if(floors, [](auto& floor) { return floor.reading.frame.has_value(); });
  if (base != floors.end()) stack.frame = base->reading.frame;
  std::vector<Point> corners(floors.size());
  Bounds bounds;
  for (std::size_t z = 0; z < floors.size(); ++z) {
    Reading& reading = floors[z].reading;
    // A finite Tiled map begins at the tile 0,0 of an infinite one.
    if (!reading.frame && stack.frame && stack.frame->unit == "tiles") {
      reading.frame = Frame{.unit = "tiles", .hex = reading.layers.hex};
    }
    if (stack.frame && !reading.frame) continue;
    if (stack.frame) corners[z] = corner_among(floors[z], *base);
    bounds.add(corners[z]);
    bounds.add({corners[z].x + reading.layers.width, corners[z].y + reading.layers.height});
  }
  const auto [low, high] = bounds;
  stack.set_size(Source("", "the stack of floors"), high.x - low.x, high.y - low.y,
                 static_cast<double>(floors.size()));
  if (stack.frame) stack.frame->origin = stack.frame->at(low);
  for (std::size_t z = 0; z < floors.size(); ++z) {
    const Reading& reading = floors[z].reading;
    if (!stack.frame || reading.frame) {
      floors[z].corner = {int(corners[z].x - low.x), int(corners[z].y - low.y)};
    } else if (reading.layers.width != stack.layers.width ||
               reading.layers.height != stack.layers.height) {
      floors[z].source->fail(concat("does not say where it lies, as ", base->source->name(),
                                    " does, so it must cover all ", stack.layers.width, " x ",
                                    stack.layers.height, " cells of the floors; but it has ",
                                    reading.size_text()));
    }
  }
  require_same_lattice(options, floors, stack.layers);
  const auto small = std::ranges::find_if(
      floors, [&](auto& floor) { return floor.reading.cells() * floors.size() < stack.cells(); });
  if (stack.frame || small == floors.end()) return;
  stack.warnings.push_back(concat(small->source->name(), ": is ", small->reading.size_text(),
                                  " cells, so it is laid at the top left and padded with walls to ",
                                  stack.layers.width, " x ", stack.layers.height));
}

}  // namespace wayfield::io
