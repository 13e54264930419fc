#include "output/extensions.hpp"

#include <algorithm>
#include <filesystem>

#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {

std::string extension_of(const std::string& path) {
  return io::lower_case(std::filesystem::path(path).extension().string());
}

std::size_t find_extension(const std::string& flag, const std::string& path,
                           const std::vector<std::string>& extensions) {
  const auto found = std::ranges::find(extensions, extension_of(path));
  if (found != extensions.end()) return found - extensions.begin();
  throw Error(io::concat(path, ": the extension gives the format, and ", flag, " writes ",
                         io::list(extensions, "or")));
}

}  // namespace wayfield::cli
