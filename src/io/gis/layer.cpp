#include "io/gis/layer.hpp"

#include <algorithm>
#include <cmath>

#include "io/gis/whereabouts.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

std::size_t count_missing(const Values& values) {
  const auto count = [](const auto& numbers) {
    return static_cast<std::size_t>(
        std::ranges::count_if(numbers, [](auto number) { return std::isnan(number); }));
  };
  const auto* floats = std::get_if<std::vector<float>>(&values);
  return floats != nullptr ? count(*floats) : count(std::get<std::vector<double>>(values));
}

std::string whereabouts(const Extent& extent) {
  const std::string& crs = extent.frame->crs;
  return bounds_of(outline(extent)).text() + (crs.empty() ? "" : " in " + crs_name(crs));
}

/// A layer may be far larger than any map, since only the part that lies over the map is read.
void refuse_vast_overlap(Gdal& gdal, const Source& source, const Extent& own, const Extent& onto,
                         bool reprojected) {
  std::vector<Point> edge = outline(onto);
  if (reprojected) gdal.transform(onto.frame->crs, own.frame->crs, edge);
  for (Point& point : edge) point = own.frame->in_cells(point);
  const auto [low, high] = bounds_of(edge);
  const auto span = [](double first, double last, double size) {
    return std::max(0.0, std::round(std::min(last, size) - std::max(first, 0.0)));
  };
  const double width = span(low.x, high.x, own.width);
  const double height = span(low.y, high.y, own.height);
  if (std::max(width, height) <= kMaxSide && width * height <= static_cast<double>(kMaxCells))
    return;
  source.fail(concat("has ", width, " x ", height, " cells over the map; the limits are ", kMaxSide,
                     " on a side and ", kMaxCells, " in all. Coarsen it with gdalwarp -tr"));
}

}  // namespace

void read_layer(Gdal& gdal, const Source& source, GisRaster& raster, const Reading& map,
                bool holds_classes, Reading& layer) {
  const Extent& own = raster.extent;
  const Extent onto{map.layers.width, map.layers.height, map.frame};
  if (!own.frame || !onto.frame) {
    layer.set_size(source, own.width, own.height);
    // The caller refuses any other size.
    if (own.width == onto.width && own.height == onto.height) layer.numbers = raster.read();
    return;
  }
  layer.set_size(source, onto.width, onto.height);
  const bool both_named = !own.frame->crs.empty() && !onto.frame->crs.empty();
  const bool reprojected = both_named && !gdal.same_crs(own.frame->crs, onto.frame->crs);
  if (!reprojected && same_cells(own, onto)) {
    layer.numbers = raster.read();
    return;
  }
  refuse_vast_overlap(gdal, source, own, onto, reprojected);
  // Whole numbers are often a cost for each class, and a mean of two would be neither.
  const bool nearest = holds_classes || raster.holds_whole_numbers();
  layer.numbers = raster.resample(onto, nearest);
  const std::size_t missing = count_missing(layer.numbers);
  if (missing == layer.cells()) {
    source.fail(concat("does not overlap the map, or has no data where it does. It covers ",
                       whereabouts(own), "; the map covers ", whereabouts(onto)));
  }
  layer.warnings.push_back(concat(
      source.name(), ": was resampled from ", own.width, " x ", own.height, " cells",
      reprojected ? " in " + crs_name(own.frame->crs) : "", " to the map's, ",
      nearest ? "by nearest neighbour" : "bilinearly",
      both_named ? "" : ", taking both to be in one coordinate system",
      missing > 0 ? concat(". It has no data for ", missing, " of them, which are blocked") : ""));
}

}  // namespace wayfield::io
