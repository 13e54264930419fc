#include <algorithm>
#include <filesystem>

#include "io/gis/module.hpp"
#include "io/gis/points.hpp"
#include "io/system/system.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "wayfield/vectors.hpp"

namespace wayfield {

std::optional<std::size_t> VectorLayer::column(std::string_view heading) const {
  auto found = std::ranges::find(columns, heading);
  if (found == columns.end()) {
    found = std::ranges::find(columns, io::lower_case(heading),
                              [](const std::string& own) { return io::lower_case(own); });
  }
  if (found == columns.end()) return std::nullopt;
  return static_cast<std::size_t>(found - columns.begin());
}

std::optional<std::string> vector_file_in(const std::string& name) {
  std::error_code ignored;
  if (std::filesystem::exists(name, ignored)) return name;
  // Both a path and a layer's name may hold colons.
  for (std::size_t end = io::last_colon(name); end > 0 && end != name.npos;
       end = io::last_colon(name.substr(0, end))) {
    if (std::filesystem::exists(name.substr(0, end), ignored)) return name.substr(0, end);
  }
  return std::nullopt;
}

VectorFile read_vector_file(const std::string& name, GpxPart gpx) {
  const std::string path = vector_file_in(name).value_or(name);
  const std::string layer = name.substr(std::min(path.size() + 1, name.size()));
  return io::within_memory(path, [&] {
    std::error_code ignored;
    VectorFile found;
    if (std::filesystem::is_directory(path, ignored)) {
      const io::GisFile folder{std::filesystem::absolute(path).string()};
      io::with_gdal(
          path, [&](io::Gdal& gdal) { found = gdal.read_vectors(folder, layer, gpx); },
          io::GdalUse::reading_features);
      std::erase(found.files, folder.path);
    } else {
      io::Source source(path);
      found = io::read_features(source, layer, gpx);
    }
    found.files.insert(found.files.begin(), path);
    return found;
  });
}

}  // namespace wayfield
