#pragma once

#include <string>
#include <vector>

namespace wayfield::cli {

/// With its dot, in lower case.
[[nodiscard]] std::string extension_of(const std::string& path);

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
