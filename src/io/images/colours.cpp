#include "io/images/colours.hpp"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstdio>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "io/legend.hpp"
#include "io/text/message.hpp"
#include "wayfield/io.hpp"

namespace wayfield::io {
namespace {

/// As 0xRRGGBB, which a float holds exactly.
unsigned colour_of(const Pixel& pixel, unsigned white) {
  unsigned colour = 0;
  for (const unsigned part : pixel.colour) colour = colour << 8 | (part * 255 + white / 2) / white;
  return colour;
}

std::string colour_text(unsigned colour) {
  char text[8];
  std::snprintf(text, sizeof text, "#%06x", colour & 0xffffffU);
  return text;
}

/// A grey is part of the drawing, so one that names a place stays what it was.
bool is_dot_colour(unsigned colour) { return colour != (colour & 0xffU) * 0x010101U; }

/// The red of a paint program is seldom pure.
[[noreturn]] void fail_as_absent(const Source& source, const Image& image, unsigned colour) {
  std::string advice;
  int least = INT_MAX;
  for (std::size_t i = 0, count = image.pixels(); i < count; ++i) {
    const Pixel pixel = image.pixel(i);
    const unsigned other = colour_of(pixel, image.white);
    int distance = 0;
    for (const int shift : {0, 8, 16}) {
      const int gap =
          static_cast<int>(colour >> shift & 0xffU) - static_cast<int>(other >> shift & 0xffU);
      distance += gap * gap;
    }
    if (pixel.alpha == 0 || distance >= least) continue;
    least = distance;
    advice = concat(". The nearest that it has is ", colour_text(other));
  }
  source.fail(concat("has no pixel of the colour ", colour_text(colour), advice));
}

void refuse_blurred(const Source& source, const Image& image, std::string_view what) {
  if (!image.lossy) return;
  source.fail(concat("is a JPEG, which changes every colour a little, so its colours cannot ", what,
                     ". Use a PNG that was never a JPEG"));
}

void refuse_unlisted_colours(const Source& source, const std::vector<float>& colours,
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

}  // namespace

std::optional<unsigned> parse_colour(std::string_view name) {
  unsigned colour = 0;
  const char* const end = name.data() + name.size();
  if (name.size() != 7 || name[0] != '#' || std::from_chars(&name[1], end, colour, 16).ptr != end) {
    return std::nullopt;
  }
  return colour;
}

std::string colour_name(const Image& image, std::size_t index) {
  return colour_text(colour_of(image.pixel(index), image.white));
}

bool names_colours(const Legend& legend) {
  return std::ranges::any_of(legend, [](const auto& entry) { return entry.key.starts_with('#'); });
}

// Colours become numbers, in the image and in the legend alike.
void apply_colour_legend(const Source& source, const Image& image, LoadOptions options,
                         Reading& reading) {
  refuse_blurred(source, image, "be named in `legend`");
  std::set<unsigned> listed;
  for (LegendEntry& entry : options.legend) {
    if (entry.key == kAnyKey) continue;
    const auto colour = parse_colour(entry.key);
    if (!colour) {
      source.fail(
          concat("`legend` names colours, so ", quote(entry.key), " must be one such as #00ff00"));
    }
    if (!listed.insert(*colour).second) throw Error(concat("`legend` names ", entry.key, " twice"));
    entry.key = concat(*colour);
  }
  for (const std::string& name : std::exchange(options.markers, {})) {
    const auto colour = parse_colour(name);
    if (colour && is_dot_colour(*colour) && listed.insert(*colour).second) {
      options.legend.push_back({concat(*colour), 1});
    }
  }
  auto colours = image.numbers<float>([&](const Pixel& at) { return colour_of(at, image.white); });
  if (listed.size() == options.legend.size()) {
    refuse_unlisted_colours(source, colours, listed, reading);
  }
  reading.numbers = std::move(colours);
  give_meaning(source, options, reading);
}

void mark_colours(const Source& source, const Image& image, const LoadOptions& options,
                  Reading& reading) {
  for (const std::string& name : options.markers) {
    const auto colour = parse_colour(name);
    if (!colour || std::ranges::count(reading.markers, name, &Marker::name) > 0) continue;
    refuse_blurred(source, image, "name a place");
    const bool opens = is_dot_colour(*colour) && !reading.layers.walls.empty();
    std::vector<Cell> cells;
    for (std::size_t i = 0; i < reading.cells(); ++i) {
      const Pixel pixel = image.pixel(i);
      if (pixel.alpha == 0 || colour_of(pixel, image.white) != *colour) continue;
      cells.push_back(reading.cell_at(i));
      if (opens) reading.layers.walls[i] = 0;
    }
    if (cells.empty() && !options.floors.empty()) continue;  // Another floor may have it.
    if (cells.empty()) fail_as_absent(source, image, *colour);
    reading.markers.push_back({name, std::move(cells)});
  }
}

LoadOptions options_for_image(const Source& source, LoadOptions options) {
  if (!options.rgb_heights) return options;
  if (options.as.value_or(Meaning::heights) != Meaning::heights || options.band ||
      !options.legend.empty()) {
    source.fail(
        "`rgb_heights` makes heights of all three channels, so leave out `as`, `band` and "
        "`legend`");
  }
  options.as = Meaning::heights;
  return options;
}

void unpack_heights(const Source& source, const Image& image, RgbHeights packing,
                    Reading& reading) {
  refuse_blurred(source, image, "hold heights");
  constexpr double kFarthest = 25'000;  // From sea level, in metres. Mars's peaks are lower.
  auto heights = image.numbers<double>([&](const Pixel& pixel) -> double {
    const double packed = colour_of(pixel, image.white);
    if (packed == 0) return NAN;  // Tiles are black where they have no data.
    return packing == RgbHeights::terrarium ? packed / 256 - 32'768 : (packed - 100'000) / 10;
  });
  const auto wild = std::ranges::find_if(heights, [](double h) { return std::abs(h) > kFarthest; });
  if (wild != heights.end()) {
    const std::size_t index = wild - heights.begin();
    source.fail(0, reading.cell_at(index),
                concat(colour_name(image, index), " would be a height of ", *wild, " m as ",
                       kNames<RgbHeights>[static_cast<std::size_t>(packing)],
                       ". Check `rgb_heights` against the tile's source"));
  }
  reading.numbers = std::move(heights);
  reading.usual_meaning = Meaning::heights;
}

}  // namespace wayfield::io
