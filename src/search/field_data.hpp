#pragma once

#include <cstdint>
#include <vector>

#include "base/buffer.hpp"
#include "lattice/shape.hpp"
#include "wayfield/field.hpp"

namespace wayfield::detail {

/// The cells behind a `Field`: those of `bounds`, row by row.
struct FieldData {
  Rect bounds{};
  Buffer<double> costs{};
  Buffer<std::uint8_t> directions{};  ///< Empty with a turn cost, or if not asked for.
  std::vector<Cell> places{};
  Shape shape{};  ///< The grid's.
  bool wraps = false;
  std::vector<Cell> offsets{};  ///< By move.
  std::vector<FieldLink> links{};
};

}  // namespace wayfield::detail
