#pragma once

#include <list>
#include <string>
#include <vector>

#include "io/write/output_file.hpp"

namespace wayfield::cli {

/// The files that a command writes: all of them whole, or none, even after Ctrl-C.
/// Open them before long work, so that a bad name is refused at once.
class Outputs {
 public:
  explicit Outputs(std::vector<std::string> inputs);

  // Each refuses an input, or a file that is already an output.

  [[nodiscard]] io::OutputFile& open(const std::string& flag, const std::string& path);
  /// Removes this file, if it is there, when the others are committed.
  void remove(const std::string& flag, const std::string& path);

  void commit();
  /// Only this one of them.
  static void commit(io::OutputFile& file);

 private:
  void claim(const std::string& flag, const std::string& path, std::string_view deed);

  std::vector<std::string> inputs_;
  std::vector<std::filesystem::path> targets_;
  std::list<io::OutputFile> files_;
  std::vector<std::string> outdated_;
};

}  // namespace wayfield::cli
