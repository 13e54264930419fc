#pragma once

#include <list>
#include <span>
#include <string>
#include <vector>

#include "io/write/output_file.hpp"

namespace wayfield::cli {

/// The files that a command writes: all of them whole, or none, even after Ctrl-C.
/// Open them before long work, so that a bad name is refused at once.
class Outputs {
 public:
  explicit Outputs(std::vector<std::string> inputs) : inputs_(std::move(inputs)) {}

  /// Refuses an input, or a file that is already an output.
  [[nodiscard]] io::OutputFile& open(const std::string& flag, const std::string& path);
  void commit();

 private:
  std::vector<std::string> inputs_;
  std::vector<std::filesystem::path> targets_;
  std::list<io::OutputFile> files_;
};

/// Which of `extensions` a file has, in any letter case. Refuses any other, and lists them.
[[nodiscard]] std::size_t find_extension(const std::string& flag, const std::string& path,
                                         const std::vector<std::string>& extensions);

/// The entry of a table of file formats that has this file's `extension`.
template <class Formats>
[[nodiscard]] const auto& format_for(const std::string& flag, const std::string& path,
                                     const Formats& formats) {
  std::vector<std::string> extensions;
  extensions.reserve(formats.size());
  for (const auto& format : formats) extensions.emplace_back(format.extension);
  return formats[find_extension(flag, path, extensions)];
}

}  // namespace wayfield::cli
