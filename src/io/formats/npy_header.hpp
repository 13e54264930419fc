#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/source.hpp"
#include "wayfield/map.hpp"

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

/// Whether a flat map was read from an array with such an axis, which its user may mean as a
/// volume.
[[nodiscard]] bool is_one_band(const Map& map);
/// A sentence for the user of a flat map who seems to have meant a volume.
[[nodiscard]] std::string way_to_a_volume(const Map& map);

}  // namespace wayfield::io
