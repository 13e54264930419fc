#include "output/raster_files.hpp"

#include <array>

#include "output/outputs.hpp"

namespace wayfield::cli {
namespace {

/// For a format that has no place for the map's frame.
template <auto write>
void numbers_only(io::OutputFile& file, const io::Raster& raster, const Map& /*map*/) {
  write(file, raster);
}

constexpr std::array kFormats = {
    RasterFormat{".csv", numbers_only<io::write_csv>},
    RasterFormat{".json", numbers_only<io::write_json>},
    RasterFormat{".npy", numbers_only<io::write_npy>},
};

}  // namespace

const RasterFormat& raster_format(const std::string& flag, const std::string& path) {
  return format_for(flag, path, kFormats);
}

}  // namespace wayfield::cli
