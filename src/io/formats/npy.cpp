// NumPy's arrays. The file is streamed in blocks, so the layer is the only copy in memory.

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include "io/formats.hpp"
#include "io/formats/npy_header.hpp"
#include "io/large_vector.hpp"
#include "io/text/message.hpp"
#include "io/volumes/wall_packer.hpp"

namespace wayfield::io {
namespace {

constexpr std::size_t kNpyBlockBytes = std::size_t{256} << 10;

struct Half {
  std::uint16_t bits;

  explicit operator float() const {
    const int exponent = (bits >> 10) & 31;
    const int fraction = bits & 1023;
    float size = exponent == 0 ? std::ldexp(static_cast<float>(fraction), -24)
                               : std::ldexp(static_cast<float>(fraction + 1024), exponent - 25);
    if (exponent == 31) size = fraction == 0 ? HUGE_VALF : std::numeric_limits<float>::quiet_NaN();
    return bits >> 15 != 0 ? -size : size;
  }
};

template <class Stored>
void read_block(Source& source, const NpyHeader& header, std::size_t first,
                std::span<Stored> block) {
  char* const bytes = reinterpret_cast<char*>(block.data());
  source.read(header.data_offset + first * sizeof(Stored), {bytes, block.size_bytes()});
  for (std::size_t at = 0; header.swapped && at < block.size_bytes(); at += sizeof(Stored)) {
    std::reverse(bytes + at, bytes + at + sizeof(Stored));
  }
}

/// False if `Kept` is float and an integer is too large to be at home there.
template <class Stored, class Kept>
bool read_as(Source& source, const NpyHeader& header, Reading& reading) {
  constexpr std::size_t kBlock = kNpyBlockBytes / sizeof(Stored);
  const std::size_t width = reading.layers.width;
  const std::size_t height = reading.layers.height;
  const std::size_t depth = reading.layers.depth.value_or(1);
  const std::size_t rows = height * depth;
  auto& cells = reading.numbers.emplace<std::vector<Kept>>();
  cells = large_vector<Kept>(reading.cells());
  if (header.by_columns) cells.resize(reading.cells());

  // Columns are read sixteen or more at once, so that each row gets a whole cache line.
  const std::size_t step =
      header.by_columns ? std::max<std::size_t>(kBlock / rows, 16) * rows : kBlock;
  std::vector<Stored> block;
  for (std::size_t first = 0; first < reading.cells(); first += step) {
    const std::size_t count = std::min(step, reading.cells() - first);
    if constexpr (std::is_same_v<Stored, Kept>) {
      if (!header.by_columns) {
        read_block<Stored>(source, header, first, {extend(cells, count), count});
        continue;
      }
    }
    block.resize(count);
    read_block<Stored>(source, header, first, block);
    if constexpr (std::is_integral_v<Stored> && sizeof(Stored) > 2 && sizeof(Kept) == 4) {
      const auto [low, high] = std::ranges::minmax(block);
      if (static_cast<double>(low) < -65535 || high > 65535) return false;
    }
    const auto keep = [](Stored value) { return static_cast<Kept>(value); };
    if (!header.by_columns) {
      std::ranges::transform(block, extend(cells, count), keep);
      continue;
    }
    for (std::size_t row = 0; row < rows; ++row) {  // In the file, z runs faster than y.
      Kept* cell = &cells[(row % depth * height + row / depth) * width + first / rows];
      for (std::size_t at = row; at < count; at += rows) *cell++ = keep(block[at]);
    }
  }
  return true;
}

template <class Stored>
void read_wall_bits(Source& source, const NpyHeader& header, const LoadOptions& options,
                    Reading& reading) {
  // Floats are rounded as the array's own are, and so are a legend's keys.
  using Kept =
      std::conditional_t<sizeof(Stored) <= 2 || std::is_same_v<Stored, float>, float, double>;
  WallPacker packer(source, options, header.by_columns, reading);
  std::vector<Stored> block;
  for (std::size_t first = 0; first < reading.cells(); first += block.size()) {
    block.resize(std::min(kNpyBlockBytes / sizeof(Stored), reading.cells() - first));
    read_block<Stored>(source, header, first, block);
    packer.add<Kept, Stored>(block);
  }
  packer.finish();
}

template <class Stored>
void read_values(Source& source, const NpyHeader& header, const LoadOptions& options,
                 Reading& reading) {
  if (header.depth && gives_only_walls(options)) {
    read_wall_bits<Stored>(source, header, options, reading);
  } else if constexpr (std::is_floating_point_v<Stored> && sizeof(Stored) > 4) {
    read_as<Stored, double>(source, header, reading);
  } else if (!read_as<Stored, float>(source, header, reading)) {
    // Small integers, the usual kind, take half the memory as floats and lose nothing.
    if constexpr (std::is_integral_v<Stored> && sizeof(Stored) > 2) {
      read_as<Stored, double>(source, header, reading);
    }
  }
}

template <class Signed>
void read_integers(Source& source, const NpyHeader& header, const LoadOptions& options,
                   Reading& reading) {
  if (header.kind == 'i') return read_values<Signed>(source, header, options, reading);
  read_values<std::make_unsigned_t<Signed>>(source, header, options, reading);
}

bool recognises_npy(Source& source, const LoadOptions& /*options*/) {
  return source.head().starts_with(kNpyMagic);
}

/// No place of a flat map fits a volume, so a picture that is taken for one gives no wrong route.
void warn_of_colours(const Source& source, const NpyHeader& header, Reading& reading) {
  if ((header.width != 3 && header.width != 4) || std::min(header.height, *header.depth) < 32)
    return;
  reading.warnings.push_back(concat(
      source.name(), ": is read as a volume that is ", header.width, " cells wide. If its last ",
      "axis holds a picture's colours, save one channel; if not, give `cell_size` three numbers"));
}

Reading read_npy(Source& source, const LoadOptions& options) {
  const NpyHeader header = read_npy_header(source, options.cell_depth.has_value());
  Reading reading;
  if (header.depth) {
    reading.set_size(source, header.width, header.height, *header.depth);
    if (!options.cell_depth) warn_of_colours(source, header, reading);
  } else {
    reading.set_size(source, header.width, header.height);
  }
  const std::uint64_t held = (source.size() - header.data_offset) / header.bytes;
  if (held < reading.cells()) {
    source.fail(concat("is cut off: the header claims ", reading.size_text(),
                       " cells, but the file holds ", held));
  }
  if (header.kind == 'f') {
    if (header.bytes == 2) read_values<Half>(source, header, options, reading);
    if (header.bytes == 4) read_values<float>(source, header, options, reading);
    if (header.bytes == 8) read_values<double>(source, header, options, reading);
    if (header.bytes == 16) read_values<long double>(source, header, options, reading);
  } else {
    if (header.bytes == 1) read_integers<std::int8_t>(source, header, options, reading);
    if (header.bytes == 2) read_integers<std::int16_t>(source, header, options, reading);
    if (header.bytes == 4) read_integers<std::int32_t>(source, header, options, reading);
    if (header.bytes == 8) read_integers<std::int64_t>(source, header, options, reading);
  }
  return reading;
}

}  // namespace

const Format kNpy{"npy", recognises_npy, read_npy};

}  // namespace wayfield::io
