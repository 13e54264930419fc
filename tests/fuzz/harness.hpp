#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "wayfield/map.hpp"

namespace wayfield::fuzz {

/// The fuzzer's first byte, which chooses options, and the rest, cut at each line of "=====".
struct Input {
  unsigned choice = 0;
  std::vector<std::string_view> parts{};

  /// Empty past the last.
  [[nodiscard]] std::string_view part(std::size_t i) const {
    return i < parts.size() ? parts[i] : "";
  }
  [[nodiscard]] bool bit(int i) const { return (choice >> i & 1) != 0; }
};

/// `read` may return or throw `wayfield::Error`. Anything else is a finding.
struct Reader {
  std::string_view name;
  void (*read)(const Input& input);
  /// Whether a few bytes may rightly describe a vast map. Such a reader is made to run out of
  /// memory; in any other, asking for much of it is a finding.
  bool swells = false;
};

[[nodiscard]] std::span<const Reader> readers();

/// Shows whether a map that was accepted is fit for a search.
void route_on(const Map& map);

// What goes with a map, in side_readers.cpp.
void read_list(const Input& input);
void read_joins(const Input& input);
void read_fleet_table(const Input& input);
void read_places(const Input& input);
void read_word(const Input& input);
void read_rules(const Input& input);
void read_stored_field(const Input& input);

void read_index(const Input& input);
/// Only the library can make good index files, so these seeds are not among seeds.py's.
void write_index_seeds(const std::filesystem::path& folder);

/// Writes a file into the only folder in which a reader can open one.
std::filesystem::path scratch_file(std::string_view name, std::string_view content);

}  // namespace wayfield::fuzz
