#include "io/side_file.hpp"

#include <algorithm>

namespace wayfield::io {

std::filesystem::path find_side_file(const Source& owner, std::string_view name) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  std::string written(name);
  if (!fs::exists(owner.beside(written), ignored)) std::ranges::replace(written, '\\', '/');
  const fs::path path = owner.beside(written);
  if (fs::is_regular_file(path, ignored)) return path == "-" ? "./-" : path;

  const std::string shown = printable(path.string());
  if (fs::exists(path, ignored)) throw Error(concat(shown, " is not a regular file"));
  // A map that was saved on another machine often keeps that machine's folder.
  const bool is_beside = fs::is_regular_file(owner.beside(path.filename()), ignored);
  throw Error(concat(shown, " is missing. ",
                     is_beside ? concat("For the one beside the map, write just ",
                                        printable(path.filename().string()))
                               : "Put it there, or correct its name"));
}

}  // namespace wayfield::io
