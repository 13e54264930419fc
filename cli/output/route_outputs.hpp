#pragma once

#include <optional>
#include <span>
#include <vector>

#include "flags/flags.hpp"
#include "output/layer_outputs.hpp"
#include "output/raster_output.hpp"
#include "wayfield/many_routes.hpp"

namespace wayfield::cli {

/// --output and --counts, for a command that finds many routes. It must stay where it is, once its
/// flags are declared.
class RouteOutputs {
 public:
  void declare(const Flags& flags);
  [[nodiscard]] bool given() const { return !path_.empty() || !counts_file_.path.empty(); }

  /// Before the search: refuses what could not be written, and opens the files. `map` must outlive
  /// this.
  void open(Outputs& outputs, const Map& map);
  /// In the order of the file. It keeps a route only if --output needs it.
  void add(NamedRoute named);
  /// Writes the files, for `outputs` to commit, and warns of the queries that have no route.
  void write(unsigned threads) const;

 private:
  std::string path_;
  LayerOutputs layer_file_;
  RasterOutput counts_file_{"--counts"};
  const Map* map_ = nullptr;
  std::vector<NamedRoute> routes_;
  std::optional<RouteCounts> counts_;
  std::size_t added_ = 0;
  std::size_t missing_ = 0;
};

}  // namespace wayfield::cli
