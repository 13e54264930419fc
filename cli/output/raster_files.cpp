#include "output/raster_files.hpp"

#include <array>

#include "io/gis/module.hpp"
#include "io/gis/writers.hpp"
#include "output/extensions.hpp"
#include "terminal/console.hpp"

namespace wayfield::cli {
namespace {

/// For a format that has no place for the map's frame.
template <auto write>
void numbers_only(io::OutputFile& file, const io::Raster& raster, const Map& /*map*/) {
  write(file, raster);
}

void write_geotiff(io::OutputFile& file, const io::Raster& raster, const Map& map) {
  io::write_geotiff(file, raster, map.frame);
}

constexpr std::array kRasterFormats = {
    RasterFormat{".csv", numbers_only<io::write_csv>},
    RasterFormat{".json", numbers_only<io::write_json>},
    RasterFormat{".npy", numbers_only<io::write_npy>},
    RasterFormat{".tif", write_geotiff, true},
    RasterFormat{".tiff", write_geotiff, true},
    RasterFormat{".png", nullptr},  // Last, and only for costs: see picture_files.hpp.
};

}  // namespace

io::OutputFile& RasterFormat::open(Outputs& outputs, const std::string& flag,
                                   const std::string& path, const Map& map) const {
  io::OutputFile& file = outputs.open(flag, path);
  if (!is_geotiff) return file;
  const std::vector<io::SideFile> sides = io::geotiff_side_files(path, map.frame);
  if (file.is_stream()) {
    if (sides[0].content.empty()) return file;
    report_warning(path + ": loses the map's coordinate system, which needs a file beside it");
    return file;
  }
  // GDAL looks beside the name that it is given, and through a link the file has two.
  std::vector<std::string> names = {path};
  if (std::filesystem::is_symlink(path)) names.push_back(io::target_of(path).string());
  for (const std::string& name : names) {
    for (const auto& [suffix, content] : sides) {
      content.empty() ? outputs.remove(flag, name + suffix)
                      : outputs.open(flag, name + suffix).write(content);
    }
  }
  return file;
}

const RasterFormat& raster_format(const std::string& flag, const std::string& path) {
  const std::size_t count = kRasterFormats.size() - (flag == "--output" ? 0 : 1);
  const RasterFormat& format = format_for(flag, path, std::span(kRasterFormats).first(count));
  if (format.is_geotiff) io::require_gdal(path);
  return format;
}

}  // namespace wayfield::cli
