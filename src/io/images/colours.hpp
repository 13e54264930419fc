#pragma once

// What the colours of a picture can stand for: kinds of ground, places and heights.

#include <optional>
#include <string>
#include <string_view>

#include "io/images/image.hpp"

namespace wayfield::io {

/// Reads "#00ff00" as 0xRRGGBB.
[[nodiscard]] std::optional<unsigned> parse_colour(std::string_view name);

/// Such as "#00ff00".
[[nodiscard]] std::string colour_name(const Image& image, std::size_t index);

[[nodiscard]] bool names_colours(const Legend& legend);

/// Fills the layers of `reading` from a legend that names colours.
void apply_colour_legend(const Source& source, const Image& image, LoadOptions options,
                         Reading& reading);

/// Lists the cells of each colour in `options.markers`. A dot of colour on a drawing marks a place
/// on the floor, so it is taken out of the walls that `reading` has so far. Refuses a colour that
/// no pixel has.
void mark_colours(const Source& source, const Image& image, const LoadOptions& options,
                  Reading& reading);

/// With `rgb_heights`, the options as heights. Refuses those that contradict it.
[[nodiscard]] LoadOptions options_for_image(const Source& source, LoadOptions options);

/// Sets `reading.numbers` to the heights in an elevation tile.
void unpack_heights(const Source& source, const Image& image, RgbHeights packing, Reading& reading);

}  // namespace wayfield::io
