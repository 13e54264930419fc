#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flags/flags.hpp"
#include "wayfield/io.hpp"

namespace wayfield::cli {

/// The map's file, and how to read it.
class MapFlags {
 public:
  void declare(const Flags& command);

  /// Reports the map's warnings. `markers` are the characters that name places, and `coords`
  /// is what the numbers in tables of fences and links mean.
  [[nodiscard]] Map load(std::vector<std::string> markers, std::optional<Coords> coords) const;

  /// What messages call the map.
  [[nodiscard]] std::string name() const;

 private:
  std::optional<Flags> command_;
  std::string file_;
  std::vector<std::string> costs_;
  std::string speeds_;
  std::string speed_mask_;
  std::string speed_filter_;
  std::string friction_;
  std::string fences_;
  std::string links_;
  std::vector<std::string> legends_;
  std::vector<std::string> barriers_;
  std::vector<std::string> burns_;
  LoadOptions options_;
};

/// Loads a map with no options, and reports its warnings.
[[nodiscard]] Map load_map(const std::string& file);

/// What messages call a file that was named on the command line.
[[nodiscard]] std::string name_of_input(const std::string& file);

}  // namespace wayfield::cli
