#pragma once

#include <cstdint>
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
  std::uint64_t data_offset = 0;
};

/// Refuses anything but a plain array of real numbers with two dimensions.
[[nodiscard]] NpyHeader read_npy_header(Source& source);

}  // namespace wayfield::io
