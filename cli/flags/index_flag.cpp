#include "flags/index_flag.hpp"

#include "terminal/console.hpp"
#include "wayfield/io.hpp"

namespace wayfield::cli {

void IndexFlag::declare(const Flags& command) {
  command.group(kSearchHeading)
      .text("--index", "FILE", "Use an index built for this map and these rules", file_);
}

Pathfinder IndexFlag::pathfinder(Map& map, Algorithm algorithm) const {
  if (file_.empty()) return Pathfinder(map);
  const auto [index, warnings] = load_index(file_, map.grid, map.rules);
  for (const std::string& warning : warnings) report_warning(warning);
  if (algorithm != Algorithm::automatic) {
    report_warning("a search that --algorithm names does not use --index; leave one of them out");
  }
  map.files.push_back(file_);
  return Pathfinder(index);
}

}  // namespace wayfield::cli
