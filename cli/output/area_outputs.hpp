#pragma once

#include <span>
#include <string>
#include <vector>

#include "flags/flags.hpp"
#include "output/layer_outputs.hpp"
#include "wayfield/places.hpp"

namespace wayfield::cli {

/// The flags that write a field as polygons. It must stay where it is, once they are declared.
class AreaOutputs {
 public:
  void declare(const Flags& command);
  /// One of the flags given that need each cell's nearest place; or empty.
  [[nodiscard]] std::string flag_by_place() const;

  /// Before the search: refuses what could not be written, and opens the files. `map` must outlive
  /// this.
  void open(Outputs& outputs, const Map& map, double max_cost);
  void write(const Field& field, std::span<const Place> places);
  void warn_unwritten() const { files_.warn_unwritten(); }

 private:
  void read_levels(double max_cost);

  std::string contours_;
  std::string catchments_;
  std::string service_areas_;
  std::vector<std::string> level_lists_;
  std::vector<double> levels_;
  LayerOutputs files_;
  const Map* map_ = nullptr;
  Field field_;
  std::vector<std::string> names_;
};

}  // namespace wayfield::cli
