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
    RasterFormat{".png", nullptr},  // Last, and only for costs: see picture_files.hpp.
};

}  // namespace

const RasterFormat& raster_format(const std::string& flag, const std::string& path) {
  const std::size_t count = kFormats.size() - (flag == "--output" ? 0 : 1);
  return format_for(flag, path, std::span(kFormats).first(count));
}

}  // namespace wayfield::cli
