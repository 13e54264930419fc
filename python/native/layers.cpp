#include "layers.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "wayfield/large_pages.hpp"

namespace wayfield::python {
namespace {

struct Dimension {
  std::int64_t size = 1;
  std::int64_t stride = 0;  ///< In the array.
  std::int64_t step = 0;    ///< In the layer.

  [[nodiscard]] std::int64_t reach() const { return size > 1 ? std::abs(stride) : INT64_MAX; }
};

/// Gives `put` each cell once, in runs that are contiguous in the layer, with the id of the first.
template <class T, class Put>
void for_each_run(const LayerArray& array, const Put& put) {
  if (array.dtype() != nb::dtype<T>() || array.ndim() < 2 || array.ndim() > 3) {
    throw nb::type_error("a layer has the wrong type");
  }
  std::array<Dimension, 3> dimensions{};
  std::int64_t cells = 1;
  bool contiguous = true;
  for (std::size_t i = 0; i < array.ndim(); ++i) {
    const std::size_t axis = array.ndim() - 1 - i;
    dimensions[i] = {std::int64_t(array.shape(axis)), array.stride(axis), cells};
    contiguous &= dimensions[i].size == 1 || dimensions[i].stride == cells;
    cells *= dimensions[i].size;
  }
  const auto* const first = static_cast<const T*>(array.data());
  if (contiguous) return put(0, std::span(first, std::size_t(cells)));

  // A tile is read along the axis that lies closest in memory, and handed on along x. Reading an
  // array in Fortran's order row by row would miss the cache at every cell.
  constexpr std::int64_t kSide = 64;
  std::array<T, kSide * kSide> tile{};
  if (dimensions[2].reach() < dimensions[1].reach()) std::swap(dimensions[1], dimensions[2]);
  const Dimension x = dimensions[0];
  const Dimension near = dimensions[1];
  const Dimension far = dimensions[2];
  const bool by_rows = x.reach() <= near.reach();
  const std::int64_t most_columns = by_rows ? kSide * kSide : kSide;
  const std::int64_t most_rows = by_rows ? 1 : kSide;
  for (std::int64_t plane = 0; plane < far.size; ++plane) {
    for (std::int64_t top = 0; top < near.size; top += most_rows) {
      for (std::int64_t left = 0; left < x.size; left += most_columns) {
        const std::int64_t columns = std::min(most_columns, x.size - left);
        const std::int64_t rows = std::min(most_rows, near.size - top);
        const T* const from = first + plane * far.stride + top * near.stride + left * x.stride;
        T* const to = tile.data();
        if (by_rows) {
          for (std::int64_t i = 0; i < columns; ++i) to[i] = from[i * x.stride];
        } else {
          for (std::int64_t i = 0; i < columns; ++i) {
            for (std::int64_t j = 0; j < rows; ++j) {
              to[j * kSide + i] = from[i * x.stride + j * near.stride];
            }
          }
        }
        for (std::int64_t j = 0; j < rows; ++j) {
          put(std::size_t(plane * far.step + (top + j) * near.step + left),
              std::span<const T>(to + j * kSide, std::size_t(columns)));
        }
      }
    }
  }
}

template <class T>
std::vector<T> copy_of(const LayerArray& array) {
  std::vector<T> values = large_vector<T>(array.size());
  for_each_run<T>(array, [&](std::size_t id, std::span<const T> run) {
    if (run.size() == array.size()) return values.assign(run.begin(), run.end());
    values.resize(array.size());
    std::ranges::copy(run, values.data() + id);
  });
  return values;
}

/// Bit i is set where byte i is not 0. There are at most 64.
std::uint64_t packed(std::span<const std::uint8_t> bytes) {
  constexpr std::uint64_t kLow = 0x7f7f7f7f7f7f7f7f;
  std::uint64_t bits = 0;
  std::size_t i = 0;
  for (; std::endian::native == std::endian::little && i + 8 <= bytes.size(); i += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, &bytes[i], 8);
    // The sum carries into the top bit of each byte, and the product gathers those.
    const std::uint64_t tops = (((eight & kLow) + kLow) | eight) & ~kLow;
    bits |= (tops * 0x0002040810204081 >> 56) << i;
  }
  for (; i < bytes.size(); ++i) bits |= std::uint64_t{bytes[i] != 0} << i;
  return bits;
}

}  // namespace

Values values_of(const LayerArray& array) {
  if (array.dtype() == nb::dtype<float>()) return copy_of<float>(array);
  return copy_of<double>(array);
}

std::vector<std::uint16_t> classes_of(const LayerArray& array) {
  return copy_of<std::uint16_t>(array);
}

std::vector<std::uint64_t> wall_bits_of(const LayerArray& array) {
  const std::size_t count = (array.size() + 63) / 64;
  std::vector<std::uint64_t> words = large_vector<std::uint64_t>(count);
  words.resize(count);
  for_each_run<std::uint8_t>(array, [&](std::size_t id, std::span<const std::uint8_t> run) {
    while (!run.empty()) {
      const std::size_t taken = std::min(run.size(), 64 - id % 64);
      words[id / 64] |= packed(run.first(taken)) << (id % 64);
      id += taken;
      run = run.subspan(taken);
    }
  });
  return words;
}

}  // namespace wayfield::python
