#include "io/vectors/off_map.hpp"

#include "io/gis/points.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {

std::string off_the_map(const LayerPlace& layer, const Extent& map, const LoadOptions& options) {
  const auto with_system = [](const Bounds& bounds, std::string_view crs) {
    return bounds.text() + (crs.empty() ? "" : " in " + crs_name(crs));
  };
  std::string text =
      concat("none of its features is on the map. It covers ", with_system(layer.bounds, layer.crs),
             "; the map covers ", with_system(bounds_of(outline(map)), map.frame->crs));
  if (!layer.crs.empty() || map.frame->crs.empty()) return text;
  text += ". The layer names no coordinate system";
  if (lower_case(layer.name).ends_with(".shp")) text += ", since its .prj file is missing";
  text += ". Give it one, as ogr2ogr -a_srs does";
  if (options.coords != Coords::lonlat && may_be_degrees(layer.bounds.low) &&
      may_be_degrees(layer.bounds.high)) {
    text += ", or say with `coords` lonlat that it and the places are in degrees";
  }
  return text;
}

}  // namespace wayfield::io
