#include "io/reading.hpp"

#include "io/text/message.hpp"

namespace wayfield::io {

void Reading::set_size(const Source& source, double width, double height) {
  if (!(width >= 1 && height >= 1)) source.fail("is empty: it has no cells");
  if (width > kMaxSide || height > kMaxSide || width * height > static_cast<double>(kMaxCells)) {
    source.fail(concat("is ", width, " x ", height, " cells; the limits are ", kMaxSide,
                       " on a side and ", kMaxCells, " in all"));
  }
  layers.width = static_cast<std::int32_t>(width);
  layers.height = static_cast<std::int32_t>(height);
}

}  // namespace wayfield::io
