#include "io/gis/layer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/gis/interpret.hpp"
#include "io/gis/module.hpp"
#include "io/gis/picture.hpp"
#include "io/gis/resample.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/legend.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

std::string whereabouts(const Extent& extent) {
  const std::string& crs = extent.frame->crs;
  return bounds_of(outline(extent)).text() + (crs.empty() ? "" : " in " + crs_name(crs));
}

/// A file with no coordinate system shares another's only if it was plainly cut to the same area.
void refuse_unnamed_system(const Source& source, const Extent& own, const Extent& onto) {
  const auto [low, high] = bounds_of(outline(own));
  const auto [map_low, map_high] = bounds_of(outline(onto));
  double cell = 0;
  for (const Point step :
       {own.frame->column, own.frame->row, onto.frame->column, onto.frame->row}) {
    cell = std::max(cell, std::hypot(step.x, step.y));
  }
  const double apart = std::max({std::abs(low.x - map_low.x), std::abs(low.y - map_low.y),
                                 std::abs(high.x - map_high.x), std::abs(high.y - map_high.y)});
  if (apart <= cell) return;
  source.fail(concat("covers ", whereabouts(own), ", and the map ", whereabouts(onto), ". ",
                     own.frame->crs.empty()
                         ? "Name its coordinate system too, as gdal_translate -a_srs does"
                         : "Name the map's coordinate system too, with `crs`"));
}

/// A layer may be far larger than any map, since only the part that lies over the map is read.
void refuse_vast_overlap(const Source& source, const ForeignLayer& layer, const Extent& onto) {
  const Extent& own = layer.extent;
  std::vector<Point> edge = outline(onto);
  if (layer.from_map) layer.from_map(edge);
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

bool same_place(const Extent& one, const Extent& other) {
  const std::string& crs = one.frame->crs;
  const std::string& other_crs = other.frame->crs;
  bool same = same_cells(one, other);
  if (!same || crs.empty() || other_crs.empty() || crs == other_crs) return same;
  with_gdal("`costs`", [&](Gdal& gdal) { same = gdal.same_crs(crs, other_crs); });
  return same;
}

void read_layer(Gdal& gdal, Source& source, const LoadOptions& options, GisRaster& raster,
                const Reading& map, Reading& layer) {
  const Placement placement = locate_cells(source, raster.facts, options, gdal);
  const GisFile file = gis_file(source);
  const Extent& own = placement.extent;
  const Extent onto{map.layers.width, map.layers.height, map.frame};
  const auto read_part = [&](Rect area, Reading& part) {
    part.set_size(source, area.width, area.height);
    part.corner = {area.x, area.y};
    if (reads_colours(options)) return read_colours(gdal, source, file, options, area, part);
    part.numbers = raster.read(area);
    decode_values(source, raster.facts, placement, options, part);
  };
  if (!own.frame || !onto.frame) {
    layer.set_size(source, own.width, own.height);
    // The caller refuses any other size.
    if (own.width != onto.width || own.height != onto.height) return;
    return read_part({0, 0, own.width, own.height}, layer);
  }
  const bool both_named = !own.frame->crs.empty() && !onto.frame->crs.empty();
  const bool reprojected = both_named && !gdal.same_crs(own.frame->crs, onto.frame->crs);
  if (!reprojected && same_cells(own, onto)) return read_part({0, 0, own.width, own.height}, layer);

  if (has_one_way(options.legend)) {
    source.fail(
        "is not on the map's cells, and the directions in `legend` cannot be resampled. "
        "Put it on those cells with gdalwarp -r near");
  }
  const std::optional<Crs> crs =
      placement.crs || onto.frame->crs.empty() ? placement.crs : gdal.find_crs(onto.frame->crs);
  const ForeignLayer foreign{
      .extent = own,
      .from_map = reprojected ? gdal.conversion(onto.frame->crs, own.frame->crs) : Conversion{},
      .turn = crs ? full_turn(own, *crs, gdal) : 0,
      .read = [&](Rect area) {
        Reading part;
        read_part(area, part);
        give_meaning(source, options, part);
        return part;
      }};
  refuse_vast_overlap(source, foreign, onto);
  if (!both_named && (!own.frame->crs.empty() || map.file_names_crs)) {
    refuse_unnamed_system(source, own, onto);
  }
  layer.set_size(source, onto.width, onto.height);
  const std::size_t uncovered = resample(foreign, *onto.frame, layer);
  if (std::ranges::count(layer.layers.walls, 0) == 0) {
    source.fail(concat(
        uncovered == layer.cells() ? "does not overlap the map" : "blocks every cell of the map",
        ". It covers ", whereabouts(own), "; the map covers ", whereabouts(onto)));
  }
  layer.warnings.push_back(concat(
      source.name(), ": was resampled from ", own.width, " x ", own.height, " cells",
      reprojected ? " in " + crs_name(own.frame->crs) : "", " to the map's",
      uncovered > 0 ? concat(". It does not cover ", uncovered, " of them, which are blocked")
                    : ""));
}

}  // namespace wayfield::io
