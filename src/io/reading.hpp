#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/source.hpp"
#include "wayfield/io.hpp"
#include "wayfield/rasters.hpp"

namespace wayfield::io {

/// What a format found in a file. It sets the size, and then either fills `layers`, or leaves
/// `numbers` for `give_meaning` to turn into layers as the options say.
struct Reading {
  Layers layers{};
  Values numbers{};
  std::optional<Meaning> usual_meaning{};  ///< Of `numbers`, where the options name none.
  std::vector<std::size_t> row_lines{};    ///< The line of each row of `numbers`, if it has one.
  Cell corner{};  ///< Where `numbers` begin in their raster, if they are only a part of it.
  bool is_raster = false;  ///< Whether `numbers` are those of a GIS raster that says where it lies.
  bool file_names_crs = false;  ///< Whether its coordinate system, if any, is not only the user's.
  /// How many of its last columns lie where its first ones do, once round the Earth.
  std::int32_t repeated_columns = 0;
  /// The index of each of `numbers`, if they are only a sample of the cells.
  std::span<const std::size_t> sampled{};
  double speed_unit = 1;  ///< The km/h in one of `numbers`, if they are speeds.

  Rules rules{};
  std::vector<Cell> starts{};
  std::vector<Cell> goals{};
  std::string_view format{};
  std::vector<Marker> markers{};
  std::optional<Frame> frame{};
  std::vector<std::string> warnings{};
  std::vector<std::string> files{};  ///< A format adds the side files that it opens.
  std::string z_scale_needed{};
  CutEdges cut_edges{};
  BurntWalls burnt_walls{};
  std::optional<Extent> whole{};  ///< The raster of which it is a window.
  std::optional<OccupancyReading> occupancy{};

  /// Refuses a size that is empty or past the limits. Call it before taking memory for cells.
  void set_size(const Source& source, double width, double height);
  /// The same for a volume.
  void set_size(const Source& source, double width, double height, double depth);
  /// "3 x 4", or "3 x 4 x 5".
  [[nodiscard]] std::string size_text() const;
  /// The options' lattice takes the place of the file's, unless more than the cells' order rests on
  /// it.
  void choose_lattice(const Source& source, const LoadOptions& options);
  /// Those of the marker with this name, which is added if it is new.
  [[nodiscard]] std::vector<Cell>& cells_marked(const std::string& name);
  /// Puts the markers in the options' order, and the cells of each row by row.
  void sort_markers(const LoadOptions& options);
  /// Call it once every layer has been read, since a cost layer has those columns too.
  void drop_repeated_columns(const Source& source);
  [[nodiscard]] std::size_t cells() const {
    return static_cast<std::size_t>(layers.width) * static_cast<std::size_t>(layers.rows());
  }
  [[nodiscard]] Cell cell_at(std::size_t index) const {
    return {static_cast<std::int32_t>(index % layers.width),
            static_cast<std::int32_t>(index / layers.width)};
  }
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * layers.width + cell.x;
  }
  /// Refuses the file for what it holds at the cell with this index.
  [[noreturn]] void fail_at(const Source& source, std::size_t index,
                            std::string_view problem) const;
};

/// Reads any format, and gives its numbers their meaning. It ignores `given.costs`. A layer for
/// the map `onto` is resampled to its cells, if its format can be.
[[nodiscard]] Reading read_map(Source& source, const LoadOptions& given,
                               const Reading* onto = nullptr);

/// Makes its grid. `name` stands for it in messages.
[[nodiscard]] Map to_map(Reading reading, std::string_view name);

/// Makes the numbers that `options.nodata` names NaN. Refuses heights that hold another usual
/// mark of a missing value. `give_meaning` does both too.
void apply_nodata(const Source& source, const LoadOptions& options, Reading& reading);

/// Turns `reading.numbers`, if there are any, into walls, costs, heights or classes.
void give_meaning(const Source& source, const LoadOptions& options, Reading& reading);

}  // namespace wayfield::io
