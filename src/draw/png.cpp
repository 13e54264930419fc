#include "draw/png.hpp"

#ifdef WAYFIELD_HAS_PNG
#include <png.h>
#endif

#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::draw {

#ifdef WAYFIELD_HAS_PNG

void require_png(const std::string& /*path*/) {}

void write_png(io::OutputFile& file, const Canvas& canvas) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = canvas.width();
  image.height = canvas.height();
  image.format = PNG_FORMAT_RGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, canvas.bytes().data(), 0,
                                 nullptr)) {
    throw Error(io::concat("libpng could not encode the picture: ", image.message));
  }
  file.write({bytes.data(), size});
}

#else

void require_png(const std::string& path) {
  throw Error(io::concat(path, ": this build draws no pictures; install libpng-dev and rebuild"));
}

void write_png(io::OutputFile& /*file*/, const Canvas& /*canvas*/) { require_png("--output"); }

#endif

}  // namespace wayfield::draw
