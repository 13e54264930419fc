#include "io/write/file_formats.hpp"

#include <algorithm>
#include <filesystem>
#include <vector>

#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::io {
namespace {

std::vector<std::string> extensions_of(std::span<const FileFormat> formats) {
  std::vector<std::string> extensions;
  extensions.reserve(formats.size());
  for (const FileFormat format : formats) {
    extensions.push_back(concat(".", kNames<FileFormat>[static_cast<std::size_t>(format)]));
  }
  return extensions;
}

}  // namespace

std::string extension_of(const std::string& path) {
  return lower_case(std::filesystem::path(path).extension().string());
}

FileFormat format_of(const std::string& path, std::span<const FileFormat> formats,
                     std::string_view writer, std::string_view also) {
  std::vector<std::string> extensions = extensions_of(formats);
  const auto found = std::ranges::find(extensions, extension_of(path));
  if (found != extensions.end()) return formats[found - extensions.begin()];
  if (!also.empty()) extensions.emplace_back(also);
  throw Error(concat(path, ": the extension gives the format, and ", writer, " writes ",
                     list(extensions, "or")));
}

void require_among(FileFormat format, std::span<const FileFormat> formats,
                   std::string_view writer) {
  if (std::ranges::count(formats, format) > 0) return;
  throw Error(concat(writer, " writes only ", list(extensions_of(formats), "or")));
}

}  // namespace wayfield::io
