#include "io/inspect/picture_kind.hpp"

#include <algorithm>

#include "io/images/image.hpp"
#include "io/source.hpp"

namespace wayfield::io {

std::optional<PictureKind> picture_kind(std::string_view content, std::string_view name) {
  Source source(content, name);
  if (!is_image(source)) return std::nullopt;
  Reading size;
  const Image image = decode_image(source, size);
  // The greys of a scan or a JPEG are a little tinted.
  const auto is_coloured = [&](const Pixel& pixel) {
    const auto [least, most] = std::ranges::minmax(pixel.colour);
    return most - least > image.white / 8;
  };
  return PictureKind{image.white > 255, image.channels >= 3 && image.find(is_coloured).has_value()};
}

}  // namespace wayfield::io
