#include "io/write/png.hpp"

#ifdef WAYFIELD_HAS_PNG
#include <png.h>
#endif

#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::io {

#ifdef WAYFIELD_HAS_PNG

bool can_encode_png() { return true; }

std::string encode_png(int width, int height, std::span<const std::uint8_t> pixels) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width;
  image.height = height;
  const bool grey = pixels.size() == std::size_t{image.width} * image.height;
  image.format = grey ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr)) {
    throw Error(concat("libpng could not encode the picture: ", image.message));
  }
  bytes.resize(size);
  return bytes;
}

#else

bool can_encode_png() { return false; }

std::string encode_png(int /*width*/, int /*height*/, std::span<const std::uint8_t> /*pixels*/) {
  throw Error("this build draws no pictures; install libpng-dev and build again");
}

#endif

}  // namespace wayfield::io
