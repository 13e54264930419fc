#include "io/side_file.hpp"

#include <algorithm>

namespace wayfield::io {

std::filesystem::path find_side_file(const Source& owner, std::string_view name) {
#ifdef __EMSCRIPTEN__
  throw Error(concat(quote(name), " is a second file, which wayfield for JavaScript cannot ",
                     "read. Embed it in the map, or use the wayfield command"));
#endif
  namespace fs = std::filesystem;
  std::error_code ignored;
  std::string written(name);
  if (!fs::exists(owner.beside(written), ignored)) std::ranges::replace(written, '\\', '/');
  const fs::path path = owner.beside(written);
  if (fs::is_regular_file(path, ignored)) return path == "-" ? "./-" : path;

  const std::string shown = printable(path.string());
  if (fs::exists(path, ignored)) throw Error(concat(shown, " is not a regular file"));
  // A map that was saved on another machine often keeps that machine's folder.
  const fs::path moved = owner.beside(side_file_name(name));
  if (fs::is_regular_file(moved, ignored)) return moved == "-" ? "./-" : moved;
  throw Error(concat(shown, " is missing. Put it there or beside the map, or correct its name"));
}

std::filesystem::path side_file_name(std::string_view name) {
  return name.substr(name.find_last_of("/\\") + 1);
}

}  // namespace wayfield::io
