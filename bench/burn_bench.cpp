// A country's roads, from their file onto a map.

#include <cmath>
#include <filesystem>
#include <memory>
#include <random>

#include "contest.hpp"
#include "wayfield/output_layer.hpp"
#include "wayfield/rasters.hpp"

namespace wayfield::bench {
namespace {

constexpr int kCountrySide = 4096;

/// Each has ten vertices, about three cells apart, and one of five costs.
OutputLayer winding_roads(int count) {
  std::mt19937 random(1);
  const auto share = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
  OutputLayer roads{.name = "roads", .columns = {{"cost"}}};
  for (int i = 0; i < count; ++i) {
    Track road{{kCountrySide * share(), kCountrySide * share()}};
    for (double heading = 6.28 * share(); road.size() < 10; heading += share() - 0.5) {
      road.push_back(
          {road.back().x + 3 * std::cos(heading), road.back().y + 3 * std::sin(heading)});
    }
    roads.features.push_back({.lines = {road}, .attributes = {1.0 + i % 5}});
  }
  return roads;
}

Rivals burnt_roads() {
  namespace fs = std::filesystem;
  const std::string name = "wayfield-roads-" + std::to_string(std::random_device()()) + ".gpkg";
  const std::shared_ptr<fs::path> file(new fs::path(fs::temp_directory_path() / name),
                                       [](const fs::path* path) {
                                         std::error_code ignored;
                                         fs::remove(*path, ignored);
                                         delete path;
                                       });
  const Map country{.grid = Grid(kCountrySide, kCountrySide), .frame = Frame{}};
  save_layer(winding_roads(100'000), country, *file);
  return {
      .baseline = [file] { return double(read_vector_file(file->string()).layer.features.size()); },
      .ours =
          [file] {
            Layers layers{kCountrySide, kCountrySide};
            const LoadOptions options{.burn = {{.features = file->string(), .field = "cost"}}};
            return double(burn_features(layers, options, Frame{}).files.size());
          },
      .same_answers = false};
}

const Programme kBurning([] {
  if (!reads_gis_files()) return;
  enter({"100,000 roads read and burnt", "GDAL reading them alone"}, "4096", burnt_roads);
});

}  // namespace
}  // namespace wayfield::bench
