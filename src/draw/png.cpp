#include "draw/png.hpp"

#include "io/write/png.hpp"
#include "wayfield/error.hpp"

namespace wayfield::draw {

void require_png(const std::string& path) {
  if (io::can_encode_png()) return;
  throw Error(path + ": this build draws no pictures; install libpng-dev and build again");
}

void write_png(io::OutputFile& file, const Canvas& canvas) {
  file.write(io::encode_png(canvas.width(), canvas.height(), canvas.bytes()));
}

}  // namespace wayfield::draw
