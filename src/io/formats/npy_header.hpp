#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "io/source.hpp"

namespace wayfield::io {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

struct NpyHeader {
  char kind = 'f';        ///< NumPy's letter: b, i, u or f.
  std::size_t bytes = 0;  ///< Of one value.
  bool swapped = false;   ///< Its byte order is not this processor's.
  bool by_columns = false;
  double width = 0;
  double height = 0;
  std::optional<double> depth{};  ///< Of a volume.
  std::uint64_t data_offset = 0;
};

/// Refuses anything but a plain array of real numbers with two or three dimensions. A first or
/// last axis of 1 is the one band of a flat map, unless the array `must_be_volume`.
[[nodiscard]] NpyHeader read_npy_header(Source& source, bool must_be_volume);

}  // namespace wayfield::io
