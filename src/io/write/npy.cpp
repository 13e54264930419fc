#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "io/formats/npy_header.hpp"
#include "io/text/message.hpp"
#include "io/write/raster.hpp"

namespace wayfield::io {
namespace {

template <class Stored>
void write_as(Sink& file, const Raster& raster, std::string_view type) {
  constexpr std::size_t kTextSize = 118;  // With the 10 bytes before it, a multiple of 64.
  const std::string rows = raster.floors == 0
                               ? concat(raster.height)
                               : concat(raster.floors, ", ", raster.height / raster.floors);
  std::string header =
      concat("{'descr': '", std::endian::native == std::endian::little ? "<" : ">", type,
             "', 'fortran_order': False, 'shape': (", rows, ", ", raster.width, "), }");
  header.resize(kTextSize - 1, ' ');
  file.write(concat(kNpyMagic, std::string{1, 0, kTextSize, 0}, header, "\n"));

  std::vector<double> row(raster.width);
  std::vector<Stored> stored(raster.width);
  for (std::size_t y = 0; y < raster.height; ++y) {
    raster.fill_row(y, row);
    std::ranges::transform(row, stored.begin(), [](double n) { return static_cast<Stored>(n); });
    file.write({reinterpret_cast<const char*>(stored.data()), stored.size() * sizeof(Stored)});
  }
}

}  // namespace

void write_npy(Sink& file, const Raster& raster) {
  switch (raster.type) {
    case NumberType::float64:
      return write_as<double>(file, raster, "f8");
    case NumberType::int32:
      return write_as<std::int32_t>(file, raster, "i4");
    case NumberType::uint8:
      return write_as<std::uint8_t>(file, raster, "u1");
  }
}

}  // namespace wayfield::io
