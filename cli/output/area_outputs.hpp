#pragma once

#include <string>
#include <vector>

#include "output/answer_files.hpp"

namespace wayfield::cli {

/// The flags that write a field as polygons. It must stay where it is, once they are declared, and
/// so must the field and its places.
class AreaOutputs {
 public:
  void declare(FileFlags& files, const Flags& command, const Field& field,
               const std::vector<Place>& places);
  /// Refuses levels that are missing, or that no file needs.
  void read_levels(const FileFlags& files, const Map& map, double max_cost);

 private:
  std::vector<std::string> level_lists_;
  std::vector<double> levels_;
};

}  // namespace wayfield::cli
