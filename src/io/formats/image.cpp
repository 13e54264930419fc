// PNG and PGM as maps: dark pixels are walls, unless the options give the pixels another meaning.

#include "io/images/image.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "io/formats.hpp"
#include "io/gis/placing.hpp"
#include "io/large_vector.hpp"
#include "io/legend.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// A clear pixel has no number, and so is blocked.
template <class Number>
std::vector<float> numbers_of(const Image& image, std::size_t count, Number number) {
  auto numbers = large_vector<float>(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Pixel pixel = image.pixel(i);
    numbers.push_back(pixel.alpha == 0 ? NAN : static_cast<float>(number(pixel)));
  }
  return numbers;
}

/// As 0xRRGGBB, which a float holds exactly.
unsigned colour_of(const Pixel& pixel, unsigned white) {
  unsigned colour = 0;
  for (const unsigned part : pixel.colour) colour = colour << 8 | (part * 255 + white / 2) / white;
  return colour;
}

unsigned parse_colour(const Source& source, std::string_view key) {
  unsigned colour = 0;
  const char* const end = key.data() + key.size();
  if (key.size() != 7 || key[0] != '#' || std::from_chars(&key[1], end, colour, 16).ptr != end) {
    source.fail(concat("`legend` names colours, so ", quote(key), " must be one such as #00ff00"));
  }
  return colour;
}

std::string colour_text(unsigned colour) {
  char text[8];
  std::snprintf(text, sizeof text, "#%06x", colour & 0xffffffU);
  return text;
}

void refuse_unlisted(const Source& source, const std::vector<float>& colours,
                     const std::set<unsigned>& listed, const Reading& reading) {
  std::set<std::string> missed;
  std::size_t first = 0;
  for (std::size_t i = 0; i < colours.size() && missed.size() < kMostListed; ++i) {
    if (std::isnan(colours[i]) || (i > 0 && colours[i] == colours[i - 1])) continue;
    const auto colour = static_cast<unsigned>(colours[i]);
    if (listed.contains(colour)) continue;
    if (missed.empty()) first = i;
    missed.insert(colour_text(colour));
  }
  if (missed.empty()) return;
  source.fail(0, reading.cell_at(first),
              unlisted(std::vector(missed.begin(), missed.end()), *missed.begin()));
}

/// Colours become numbers, in the image and in the legend alike.
void apply_colour_legend(const Source& source, const Image& image, LoadOptions options,
                         Reading& reading) {
  std::set<unsigned> listed;
  for (LegendEntry& entry : options.legend) {
    if (entry.key == kAnyKey) continue;
    const unsigned colour = parse_colour(source, entry.key);
    if (!listed.insert(colour).second) throw Error(concat("`legend` names ", entry.key, " twice"));
    entry.key = concat(colour);
  }
  auto colours = numbers_of(image, reading.cells(),
                            [&](const Pixel& pixel) { return colour_of(pixel, image.white); });
  if (listed.size() == options.legend.size()) refuse_unlisted(source, colours, listed, reading);
  reading.numbers = std::move(colours);
  give_meaning(source, options, reading);
}

/// Land cover is often saved so, and its numbers are then the palette's, not the colours' greys.
void refuse_coloured_palette(const Source& source, const Image& image, std::size_t count) {
  for (std::size_t i = 0; image.from_palette && i < count; ++i) {
    const Pixel pixel = image.pixel(i);
    if (pixel.alpha == 0 ||
        (pixel.colour[0] == pixel.colour[1] && pixel.colour[1] == pixel.colour[2]))
      continue;
    source.fail(
        concat("has a palette, so a pixel's number may be its entry or its brightness. Name "
               "colours in `legend`, such as '",
               colour_text(colour_of(pixel, image.white)),
               "=wall'; or for the entries, make it a TIFF with gdal_translate"));
  }
}

Reading read(Source& source, const LoadOptions& options) {
  Reading reading;
  const Image image = decode_image(source, reading);
  const auto names_colour = [](const LegendEntry& entry) { return entry.key.starts_with('#'); };
  const bool by_colour = std::ranges::any_of(options.legend, names_colour);
  const bool by_number = !by_colour && (options.as || !options.legend.empty());
  place_image(source, options, by_number && image.channels == 1, reading);
  if (!std::holds_alternative<std::monostate>(reading.numbers)) return reading;
  if (by_colour) {
    apply_colour_legend(source, image, options, reading);
  } else if (by_number) {
    refuse_coloured_palette(source, image, reading.cells());
    reading.numbers = numbers_of(image, reading.cells(), [](Pixel pixel) { return pixel.grey(); });
  } else {
    reading.layers.walls = dark_pixels(image, reading.cells());
  }
  return reading;
}

}  // namespace

Image decode_image(Source& source, Reading& reading) {
  if (is_png(source)) return decode_png(source, reading);
  if (is_pgm(source)) return decode_pgm(source, reading);
  source.fail(source.size() == 0 ? "is empty" : "is neither a PNG nor a PGM; save it as one");
}

std::vector<std::uint8_t> dark_pixels(const Image& image, std::size_t count) {
  std::vector<std::uint8_t> dark(count);
  const std::uint64_t white = image.white;
  for (std::size_t i = 0; i < count; ++i) {
    const Pixel pixel = image.pixel(i);
    const std::uint64_t ink = (3 * white - pixel.sum()) * pixel.alpha;
    dark[i] = 2 * ink > 3 * white * white ? 1 : 0;
  }
  return dark;
}

const Format kPgm{"pgm", [](Source& source, const LoadOptions&) { return is_pgm(source); }, read};
const Format kPng{"png", [](Source& source, const LoadOptions&) { return is_png(source); },
#ifdef WAYFIELD_HAS_PNG
                  read,
#else
                  nullptr,
#endif
                  "libpng-dev"};

}  // namespace wayfield::io
