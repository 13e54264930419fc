#pragma once

#include "gis/terrain.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/rasters.hpp"

namespace wayfield::testing {

/// In its grids the centres of cells are whole numbers, and are 10 m apart.
class Burning : public Terrain {
 protected:
  static Features features(std::vector<VectorFeature> all) {
    return std::make_shared<VectorLayer>(VectorLayer{"drawn", "", {"kind"}, std::move(all)});
  }
  static VectorFeature line(Polyline points, Attribute kind = {}) {
    return {{.lines = {std::move(points)}}, {std::move(kind)}};
  }
  static VectorFeature box(Point low, Point high, Attribute kind = {}) {
    return {{.polygons = {{{low, {high.x, low.y}, high, {low.x, high.y}, low}}}},
            {std::move(kind)}};
  }
  static Layers plain(int width, int height) {
    return {.width = width, .height = height, .cell_sizes = {{10, 10}}};
  }
  /// Five rows with these heights.
  static Layers ground(const std::vector<double>& row) {
    Layers layers = plain(static_cast<int>(row.size()), 5);
    std::vector<double> heights;
    for (int y = 0; y < layers.height; ++y) heights.insert(heights.end(), row.begin(), row.end());
    layers.heights = heights;
    return layers;
  }
  static Grid burnt(Layers layers, const LoadOptions& options) {
    EXPECT_THAT(burn_features(layers, options, std::nullopt).warnings, ::testing::IsEmpty());
    return Grid(std::move(layers));
  }
  static bool joins(const Grid& grid, Cell from, Cell to, const Rules& rules = {}) {
    return Pathfinder(grid, rules).route({{from}, {to}}).status == Status::found;
  }
  static std::vector<double> profile(const Grid& grid) {
    std::vector<double> heights(grid.width());
    for (int x = 0; x < grid.width(); ++x) heights[x] = grid.height_at({x, 2});
    return heights;
  }
  static auto are(const std::vector<double>& heights) {
    return ::testing::Pointwise(::testing::DoubleNear(1e-6), heights);
  }
  static std::string why_not(const LoadOptions& options) try {
    burnt(plain(5, 5), options);
    return "";
  } catch (const Error& error) {
    return error.what();
  }
};

}  // namespace wayfield::testing
