// Pictures as maps: dark pixels are walls, unless the options give the pixels another meaning.

#include "io/images/image.hpp"

#include <cmath>
#include <cstdint>
#include <utility>
#include <variant>

#include "io/formats.hpp"
#include "io/gis/placing.hpp"
#include "io/images/colours.hpp"
#include "io/number_legend.hpp"
#include "io/ros/mask_files.hpp"
#include "io/text/message.hpp"
#include "io/text/number.hpp"

namespace wayfield::io {
namespace {

void read_drawing(const Image& image, const LoadOptions& options, Reading& reading) {
  reading.layers.walls = dark_pixels(image);
  const auto grey = options.unknown == UnknownSpace::open ? std::nullopt : unexplored_grey(image);
  if (!grey) return;
  for (std::size_t i = 0; i < reading.cells(); ++i) {
    const Pixel pixel = image.pixel(i);
    if (image.lossy ? pixel.grey() < *grey + kJpegBlur : pixel.sum() == 3 * *grey) {
      reading.layers.walls[i] = 1;
    }
  }
}

/// Drawings have black walls and masks have white ones, and the pixels do not say which this is.
/// Only a mask of small numbers is beyond doubt, since as a drawing it would be all wall.
void refuse_doubtful_walls(const Source& source, const Image& image) {
  if (!image.find([&](const Pixel& pixel) { return 2 * pixel.grey() >= image.white; })) return;
  source.fail(
      "is a picture, whose dark pixels are walls, but `as` walls would open the black ones. For "
      "dark walls, leave `as` out; for walls wherever it is not black, use `legend` '0=1,*=wall'");
}

/// A colour's brightness is neither a height nor a cost, and land cover is often saved with a
/// palette, whose numbers are its entries.
void refuse_colours_as_numbers(const Source& source, const Image& image, const LoadOptions& options,
                               const Reading& reading) {
  const bool measures = options.legend.empty() && options.as != Meaning::walls;
  if (image.channels < 3 || (!measures && !image.from_palette)) return;
  const auto coloured = image.find([](const Pixel& pixel) { return !pixel.is_grey(); });
  if (!coloured) return;
  const std::string colour = colour_name(image, *coloured);
  if (!measures) {
    source.fail(
        concat("has a palette, so a pixel's number may be its entry or its brightness. Name "
               "colours in `legend`, such as '",
               colour, "=wall'; or for the entries, make it a TIFF with gdal_translate"));
  }
  source.fail(0, reading.cell_at(*coloured),
              concat("the colour ", colour, " is no single number. ",
                     options.as == Meaning::heights
                         ? "For an elevation tile, set `rgb_heights` to terrain-rgb or terrarium"
                         : concat("Price colours with `legend`, such as '", colour, "=5'"),
                     "; for one channel, use `band`"));
}

void refuse_exact_greys(const Source& source, const Legend& legend) {
  for (const LegendEntry& entry : legend) {
    if (!parse_number(entry.key)) continue;
    source.fail(concat("is a JPEG, which changes every grey a little, so `legend` would miss some ",
                       "that were ", entry.key, ". Use ranges, such as '<128=wall,*=1'"));
  }
}

/// Programs show every picture's greys from 0 to 255, but a file of few greys holds smaller
/// numbers.
void refuse_greys_past_white(const Source& source, const Image& image, const Legend& legend) {
  if (image.white >= 255) return;
  const auto is_past = [&](double end) { return std::isfinite(end) && end > image.white; };
  for (const LegendEntry& entry : legend) {
    const auto range = NumberRange<double>::parse(entry.key);
    // One legend of classes may serve several files, of which some lack the highest.
    if (!range || (range->low == range->high && range->low < 128)) continue;
    if (!is_past(range->low) && !is_past(range->high)) continue;
    source.fail(concat("has greys from 0 for black to ", image.white, " for white, but `legend` ",
                       "names ", quote(entry.key), ". Name its own greys, as in '", image.white,
                       "=wall,*=1' for white walls"));
  }
}

/// Leaves one channel, as a grey, with the image's transparency.
Image channel_of(const Source& source, const Image& image, int band) {
  const int bands = image.channels < 3 ? 1 : 3;
  if (band < 1 || band > bands) {
    source.fail(concat("`band` is ", band, ", but this picture has ",
                       bands == 1 ? "only grey" : "red, green and blue, from 1 to 3"));
  }
  if (bands == 1) return image;
  Image grey{.white = image.white, .channels = 2, .lossy = image.lossy};
  for (std::size_t i = 0, count = image.pixels(); i < count; ++i) {
    const Pixel pixel = image.pixel(i);
    for (const unsigned sample : {pixel.colour[band - 1], pixel.alpha}) {
      if (image.white > 255) grey.bytes.push_back(static_cast<std::uint8_t>(sample >> 8));
      grey.bytes.push_back(static_cast<std::uint8_t>(sample));
    }
  }
  return grey;
}

Reading read_image(Source& source, const LoadOptions& given) {
  const LoadOptions options = options_for_image(source, given);
  Reading reading;
  Image image = decode_image(source, reading);
  // A world file places the pixels as they are stored.
  if (!has_world_file(source)) turn_upright(source, image, reading);
  if (options.band) image = channel_of(source, image, *options.band);

  const bool by_colour = options.rgb_heights || names_colours(options.legend);
  const bool by_number = !by_colour && (options.as || !options.legend.empty());
  if (by_number) {
    if (options.as == Meaning::walls && options.legend.empty())
      refuse_doubtful_walls(source, image);
    if (image.lossy) refuse_exact_greys(source, options.legend);
    refuse_greys_past_white(source, image, options.legend);
    refuse_colours_as_numbers(source, image, options, reading);
  }
  place_image(source, options, by_number && image.channels == 1, reading);
  if (!by_colour && !by_number) read_drawing(image, options, reading);
  mark_colours(source, image, options, reading);
  if (options.rgb_heights) {
    unpack_heights(source, image, *options.rgb_heights, reading);
  } else if (by_colour) {
    apply_colour_legend(source, image, options, reading);
  } else if (by_number && std::holds_alternative<std::monostate>(reading.numbers)) {
    reading.numbers = image.numbers<float>([](const Pixel& pixel) { return pixel.grey(); });
  }
  return reading;
}

Reading read_cost_image(Source& source, const LoadOptions& options,
                        [[maybe_unused]] const Reading& map) {
#ifdef WAYFIELD_HAS_YAML
  if (map.format == kRos.name && options.legend.empty()) {
    if (auto speeds = read_mask_image_as_costs(source, map)) return *std::move(speeds);
  }
#endif
  return read_image(source, options);
}

template <bool (*IsFormat)(Source&)>
bool recognises_image(Source& source, const LoadOptions& /*options*/) {
  return IsFormat(source);
}

#ifdef WAYFIELD_HAS_STB
constexpr auto kReadWithStb = read_image;
#else
constexpr std::nullptr_t kReadWithStb = nullptr;
#endif

}  // namespace

const Format kPgm{"pgm", recognises_image<is_pgm>, read_image, "", read_cost_image};
#ifdef WAYFIELD_HAS_PNG
const Format kPng{"png", recognises_image<is_png>, read_image, "libpng-dev", read_cost_image};
#else
const Format kPng{"png", recognises_image<is_png>, kReadWithStb, "libpng-dev", read_cost_image};
#endif
const Format kBmp{"bmp", recognises_image<is_bmp>, kReadWithStb, "libstb-dev", read_cost_image};
const Format kGif{"gif", recognises_image<is_gif>, kReadWithStb, "libstb-dev", read_cost_image};
const Format kJpeg{"jpeg", recognises_image<is_jpeg>, kReadWithStb, "libstb-dev", read_cost_image};

}  // namespace wayfield::io
