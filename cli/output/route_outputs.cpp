#include "output/route_outputs.hpp"

#include "io/answers/route_layers.hpp"
#include "io/text/message.hpp"
#include "io/write/field_files.hpp"
#include "io/write/file_formats.hpp"
#include "terminal/console.hpp"

namespace wayfield::cli {

void RouteOutputs::declare(const Flags& flags) {
  flags.text("--output", "FILE", "Write the routes, as .gpkg, .geojson, .gpx or .csv", path_);
  flags.text(counts_file_.flag, "FILE", "Write how many routes cross each cell", counts_file_.path);
}

void RouteOutputs::open(Outputs& outputs, const Map& map) {
  map_ = &map;
  layer_file_.add("--output", path_, io::kLineFormats, io::kRoutesLayer,
                  [this] { return layer_of(routes_, *map_); });
  layer_file_.open(outputs, map);
  if (counts_file_.path.empty()) return;
  counts_file_.choose_format();
  counts_file_.open(outputs, map);
  counts_.emplace(map);
}

void RouteOutputs::add(NamedRoute named) {
  ++added_;
  if (!named.route) ++missing_;
  if (counts_) counts_->add(named.route);
  if (!path_.empty()) routes_.push_back(std::move(named));
}

void RouteOutputs::write(unsigned threads) const {
  layer_file_.write(*map_);
  if (counts_) counts_file_.write(*counts_, *map_, threads);
  if (missing_ == 0 || !given()) return;
  report_warning(io::concat(
      "no route was found for ", missing_, " of ", added_,
      path_.empty() ? ""
                    : "; " + io::printable(path_) + " lists each with its status, and no line"));
}

}  // namespace wayfield::cli
