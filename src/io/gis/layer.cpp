#include "io/gis/layer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/gis/module.hpp"
#include "io/gis/picture.hpp"
#include "io/gis/resample.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/legend.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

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
                     " on a side and ", kMaxCells,
                     " in all. Name the map's `resolution` to read them all the same"));
}

/// The layer's cells that are just the map's, if it has them all.
std::optional<Rect> cells_shared(const Extent& layer, const Extent& map) {
  const Point corner = layer.frame->in_cells(map.frame->origin);
  const Point first{std::round(corner.x), std::round(corner.y)};
  Extent part{map.width, map.height, layer.frame};
  part.frame->origin = layer.frame->at(first);
  if (!(first.x >= 0 && first.x + map.width <= layer.width && first.y >= 0 &&
        first.y + map.height <= layer.height && same_cells(part, map))) {
    return std::nullopt;
  }
  return Rect(int(first.x), int(first.y), map.width, map.height);
}

/// An area that runs off one end of a raster of the whole Earth, and on at the other.
std::vector<double> read_across_seam(GisRaster& raster, Rect area, int columns) {
  std::vector<double> values(std::size_t(area.width) * std::size_t(area.height));
  for (int done = 0; done < area.width;) {
    const int first = ((area.x + done) % columns + columns) % columns;
    const int width = std::min(area.width - done, columns - first);
    const auto place = [&](const auto& part) {
      for (std::size_t y = 0; y < std::size_t(area.height); ++y) {
        std::copy_n(&part[y * width], width, &values[y * area.width + done]);
      }
    };
    const Values part = raster.read({first, area.y, width, area.height});
    const auto* floats = std::get_if<std::vector<float>>(&part);
    floats != nullptr ? place(*floats) : place(std::get<std::vector<double>>(part));
    done += width;
  }
  return values;
}

}  // namespace

void AreaReader::read(Rect area, Reading& part) const {
  part.set_size(source, area.width, area.height);
  part.corner = {area.x, area.y};
  const bool crosses = columns_in_turn > 0 && (area.x < 0 || area.x + area.width > columns_in_turn);
  if (reads_colours(options)) {
    if (crosses) source.fail("its colours cannot be read across its seam; keep `window` off it");
    return read_colours(gdal, source, gis_file(source), options, area, part);
  }
  if (!crosses) {
    part.numbers = raster.read(area);
  } else if (auto values = read_across_seam(raster, area, columns_in_turn);
             raster.value_size == sizeof(float) && raster.facts.integer_bits != 32) {
    // A legend's keys and `nodata` are rounded as the stored values were.
    part.numbers = std::vector<float>(values.begin(), values.end());
  } else {
    part.numbers = std::move(values);
  }
  decode_values(source, raster.facts, placement, options, part);
}

Reading AreaReader::layers_of(Rect area) const {
  Reading part;
  read(area, part);
  give_meaning(source, options, part);
  return part;
}

std::string whereabouts(const Extent& extent) {
  const std::string& crs = extent.frame->crs;
  return bounds_of(outline(extent)).text() + (crs.empty() ? "" : " in " + crs_name(crs));
}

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
  const Extent& own = placement.extent;
  const Extent onto{map.layers.width, map.layers.height, map.frame};
  const AreaReader reader{gdal, source, options, raster, placement};
  if (!own.frame || !onto.frame) {
    layer.set_size(source, own.width, own.height);
    // The caller refuses any other size.
    if (own.width != onto.width || own.height != onto.height) return;
    return reader.read({0, 0, own.width, own.height}, layer);
  }
  const bool both_named = !own.frame->crs.empty() && !onto.frame->crs.empty();
  const bool reprojected = both_named && !gdal.same_crs(own.frame->crs, onto.frame->crs);
  const auto require_same_system = [&] {
    if (both_named || same_cells(own, onto) || (own.frame->crs.empty() && !map.file_names_crs))
      return;
    refuse_unnamed_system(source, own, map.whole.value_or(onto));
  };
  if (const auto area = reprojected ? std::nullopt : cells_shared(own, onto)) {
    require_same_system();
    return reader.read(*area, layer);
  }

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
      .read = [&](Rect area) { return reader.layers_of(area); }};
  if (!options.resolution) refuse_vast_overlap(source, foreign, onto);
  require_same_system();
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
