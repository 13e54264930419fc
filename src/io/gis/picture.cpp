#include "io/gis/picture.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <variant>

#include "io/images/colours.hpp"

namespace wayfield::io {

bool reads_colours(const LoadOptions& options) {
  return options.rgb_heights || names_colours(options.legend);
}

void read_colours(Gdal& gdal, const Source& source, const GisFile& file, const LoadOptions& options,
                  Rect area, Reading& reading) {
  Image image{.channels = 4};
  for (int band = 0; band < 3; ++band) {
    const auto raster = gdal.open_raster(file, band + 1);
    const RasterFacts& facts = raster->facts;
    if (facts.bands != 3 || facts.integer_bits != 8 || options.band) {
      source.fail(
          "`rgb_heights` and colours in `legend` need three bands of bytes, and no `band`. For a "
          "raster with a palette, name its numbers");
    }
    const Values read = raster->read(area);
    const auto* const values = std::get_if<std::vector<float>>(&read);
    if (values == nullptr) source.fail("has scaled bands, which are no colours");
    image.bytes.resize(4 * values->size());
    for (std::size_t i = 0; i < values->size(); ++i) {
      const float value = (*values)[i];
      if (std::isnan(value)) continue;
      image.bytes[4 * i + band] = static_cast<std::uint8_t>(value);
      // A pixel is missing only if all of its bands are.
      if (value != facts.nodata) image.bytes[4 * i + 3] = 255;
    }
  }
  if (options.rgb_heights) {
    unpack_heights(source, image, *options.rgb_heights, reading);
  } else {
    apply_colour_legend(source, image, options, reading);
  }
}

void refuse_doubtful_drawing(const Source& source, const RasterFacts& facts,
                             const LoadOptions& options, const Reading& reading) {
  const auto* const greys = std::get_if<std::vector<float>>(&reading.numbers);
  if (reading.frame || facts.integer_bits != 8 || greys == nullptr || !options.legend.empty() ||
      options.as.value_or(Meaning::walls) != Meaning::walls ||
      std::ranges::none_of(*greys, [](float grey) { return grey >= 128; })) {
    return;
  }
  source.fail(
      "may be a drawing or a mask. For dark walls, use `legend` '<128=wall,*=1'; for walls "
      "wherever it is not black, '0=1,*=wall'. If its greys are costs or heights, say so with "
      "`as`");
}

}  // namespace wayfield::io
