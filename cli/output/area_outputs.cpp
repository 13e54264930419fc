#include "output/area_outputs.hpp"

#include "wayfield/areas.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {

void AreaOutputs::declare(FileFlags& files, const Flags& command, const Field& field,
                          const std::vector<Place>& places) {
  const Flags flags = command.group("Polygons (.gpkg or .geojson; .csv for their table)");
  files.declare(flags, "--contours", "Write the area within each level",
                {layer_writer(io::kAreaFormats, "contours", [this, &field](const Map& map) {
                  return contours_of(field, map, levels_);
                })});
  files.declare(
      flags, "--catchments", "Write the area that is nearest to each place",
      {layer_writer(io::kAreaFormats, "catchments", [this, &field, &places](const Map& map) {
        return catchments_of(field, map, places, levels_);
      })});
  files.declare(
      flags, "--service-areas", "Write each place's catchment within each level",
      {layer_writer(io::kAreaFormats, "service_areas", [this, &field, &places](const Map& map) {
        return service_areas_of(field, map, places, levels_);
      })});
  flags.repeated("--levels", "C,...", "Costs, times such as 30min,1h, or lengths such as 500m,2km",
                 level_lists_);
}

void AreaOutputs::read_levels(const FileFlags& files, const Map& map, double max_cost) {
  for (const std::string& list : level_lists_) {
    for (const double level : parse_levels(list, map, max_cost)) levels_.push_back(level);
  }
  bool used = files.given("--catchments");
  for (const std::string flag : {"--contours", "--service-areas"}) {
    if (!files.given(flag)) continue;
    if (levels_.empty()) throw Error(flag + " needs --levels, such as 1000,2000 or 30min,1h");
    used = true;
  }
  if (!levels_.empty() && !used) {
    throw Error("--levels needs --contours, --catchments or --service-areas, to name a file");
  }
}

}  // namespace wayfield::cli
