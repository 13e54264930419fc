// Fields and long routes on large rasters.

#include <filesystem>
#include <memory>
#include <random>

#include "courses.hpp"
#include "maps.hpp"
#include "textbook.hpp"
#include "wayfield/export.hpp"
#include "wayfield/io.hpp"
#include "wayfield/rasters.hpp"

namespace wayfield::bench {
namespace {

constexpr int kSide = 4096;
constexpr Cell kCorner{0, 0};
const Rules kMeanCharge{.charge = Charge::mean};

/// So many fields from the corner. It totals their costs to the far one.
std::function<double()> fields(const Grid& grid, const Rules& rules, unsigned threads = 1,
                               int count = 1) {
  return [=, finder = Pathfinder(grid, rules),
          far = Cell{grid.width() - 1, grid.height() - 1}]() mutable {
    double total = 0;
    for (int i = 0; i < count; ++i) total += finder.field_from({{kCorner}}, {threads}).cost(far);
    return total;
  };
}

Rivals cost_fields(const Grid& grid) {
  return {[textbook = Textbook(grid, kMeanCharge)]() mutable {
            return textbook.dijkstra_field(kCorner, {kSide - 1, kSide - 1});
          },
          fields(grid, kMeanCharge)};
}

Rivals threads() {
  const Grid grid = cost_noise_map(kSide);
  return {fields(grid, kMeanCharge), fields(grid, kMeanCharge, 2)};
}

Rivals walks() {
  const Grid grid = elevation_model(kSide, kSide);
  return {.baseline = fields(grid, {.walk = Walk::naismith}),
          .ours = fields(grid, {.walk = Walk::tobler}),
          .same_answers = false};
}

Rivals friction() {
  const Grid grid = elevation_model(kSide, kSide);
  Layers layers = grid.layers();
  layers.friction = cost_patches_map(kSide).costs();
  const Rules rules{.charge = Charge::mean, .walk = Walk::naismith};
  return {.baseline = fields(grid, rules),
          .ours = fields(Grid(std::move(layers)), rules),
          .same_answers = false};
}

Rivals long_moves() {
  const Grid grid = elevation_model(1024, 1024);
  return {.baseline = fields(grid, {.moves = 16, .walk = Walk::tobler}),
          .ours = fields(grid, {.moves = 32, .walk = Walk::tobler}),
          .same_answers = false};
}

Rivals hikes() {
  constexpr int kHikes = 20;
  const Grid grid = elevation_model(kSide, kSide);
  const Rules rules{.walk = Walk::naismith};
  return {.baseline = fields(grid, rules, 1, kHikes),
          .ours = answering(Pathfinder(grid, rules), Course{}.queries(grid, rules, kHikes)),
          .queries = kHikes,
          .same_answers = false};
}

Rivals vast_field() {
  constexpr int kAsManyCells = 13;
  const Rules rules{.walk = Walk::naismith};
  return {.baseline = fields(elevation_model(kSide, kSide), rules, 1, kAsManyCells),
          .ours = fields(elevation_model(18'000, 12'000), rules),
          .same_answers = false};
}

struct TemporaryFolder {
  TemporaryFolder() { std::filesystem::create_directory(path); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path = std::filesystem::temp_directory_path() /
                               ("wayfield-" + std::to_string(std::random_device()()));
};

/// What the command does, apart from starting GDAL: from one compressed GeoTIFF to another.
Rivals file_to_file() {
  const auto folder = std::make_shared<TemporaryFolder>();
  const Map map{.grid = elevation_model(kSide, kSide),
                .rules = {.walk = Walk::naismith},
                .frame = Frame{.column = {30, 0}, .row = {0, -30}}};
  const auto heights = std::get<std::vector<float>>(map.grid.heights());
  save_raster(std::vector<double>(heights.begin(), heights.end()), {0, 0, kSide, kSide}, map,
              folder->path / "dem.tif");
  return {fields(map.grid, map.rules), [folder] {
            Map read = load(folder->path / "dem.tif", {.as = Meaning::heights});
            read.rules.walk = Walk::naismith;
            const Field field = Pathfinder(read).field_from({{kCorner}});
            save_field(field, read, folder->path / "time.tif");
            return field.cost({kSide - 1, kSide - 1});
          }};
}

const Programme kTerrain([] {
  const Event on_costs{"field on costs", "textbook Dijkstra"};
  enter(on_costs, "noise 4096", [] { return cost_fields(cost_noise_map(kSide)); });
  enter(on_costs, "patches 4096", [] { return cost_fields(cost_patches_map(kSide)); });
  enter({"field on two threads", "one thread"}, "noise 4096", threads);
  enter({"field of Tobler's times", "Naismith's"}, "mountains 4096", walks);
  if (reads_gis_files()) {
    enter({"walking times, file to file", "the search alone"}, "mountains 4096", file_to_file);
  }
  enter({"field with friction", "the same without"}, "mountains 4096", friction);
  enter({"field with 32 moves", "16 moves"}, "mountains 1024", long_moves);
  enter({"route by Naismith's times", "the whole field"}, "mountains 4096", hikes);
  enter({"field on 18,000 x 12,000", "13 fields on 4,096²"}, "mountains", vast_field);
});

}  // namespace
}  // namespace wayfield::bench
