#include "output/area_outputs.hpp"

#include "io/write/file_formats.hpp"
#include "wayfield/areas.hpp"
#include "wayfield/error.hpp"
#include "wayfield/many_routes.hpp"

namespace wayfield::cli {

void AreaOutputs::declare(const Flags& command) {
  const Flags flags = command.group("Polygons (.gpkg or .geojson; .csv for their table)");
  flags.text("--contours", "FILE", "Write the area within each level", contours_);
  flags.text("--catchments", "FILE", "Write the area that is nearest to each place", catchments_);
  flags.text("--service-areas", "FILE", "Write each place's catchment within each level",
             service_areas_);
  flags.repeated("--levels", "C,...", "Costs, times such as 30min,1h, or lengths such as 500m,2km",
                 level_lists_);
}

std::string AreaOutputs::flag_by_place() const {
  return !catchments_.empty() ? "--catchments" : !service_areas_.empty() ? "--service-areas" : "";
}

void AreaOutputs::read_levels(double max_cost) {
  for (const std::string& list : level_lists_) {
    for (const double level : parse_levels(list, *map_, max_cost)) levels_.push_back(level);
  }
  if (levels_.empty() && !(contours_.empty() && service_areas_.empty())) {
    throw Error((contours_.empty() ? "--service-areas" : "--contours") +
                std::string(" needs --levels, such as 1000,2000 or 30min,1h"));
  }
  if (!levels_.empty() && contours_.empty() && flag_by_place().empty()) {
    throw Error("--levels needs --contours, --catchments or --service-areas, to name a file");
  }
}

void AreaOutputs::open(Outputs& outputs, const Map& map, double max_cost) {
  map_ = &map;
  read_levels(max_cost);
  files_.add("--contours", contours_, io::kAreaFormats, "contours",
             [this] { return contours_of(field_, *map_, levels_); });
  files_.add("--catchments", catchments_, io::kAreaFormats, "catchments",
             [this] { return catchments_of(field_, *map_, names_, levels_); });
  files_.add("--service-areas", service_areas_, io::kAreaFormats, "service_areas",
             [this] { return service_areas_of(field_, *map_, names_, levels_); });
  files_.open(outputs, map);
}

void AreaOutputs::write(const Field& field, std::span<const Place> places) {
  field_ = field;
  if (!flag_by_place().empty()) {
    for (const Place& place : places) names_.push_back(label_of(place));
  }
  files_.write(*map_);
}

}  // namespace wayfield::cli
