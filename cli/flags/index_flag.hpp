#pragma once

#include <string>

#include "flags/flags.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::cli {

class IndexFlag {
 public:
  void declare(const Flags& command);

  /// With the index, if one was named, whose file then joins the map's as an input.
  [[nodiscard]] Pathfinder pathfinder(Map& map, Algorithm algorithm = Algorithm::automatic) const;

 private:
  std::string file_;
};

}  // namespace wayfield::cli
