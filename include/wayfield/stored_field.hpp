#pragma once

// A field taken apart into plain values, and put together again so that it gives routes and steers.
// Link wayfield::io.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wayfield/field.hpp"
#include "wayfield/shapes.hpp"

namespace wayfield {

/// What a field knows besides its bounds, costs and directions. Its places are left out. Store
/// the members as they are: their meanings are the library's own.
struct FieldExtras {
  std::array<int, 2> size{};  ///< The grid's width and all its rows.
  Hex hex = Hex::none;
  Wrap wrap = Wrap::none;
  bool backward = false;
  bool limited = false;
  bool ruled = false;
  std::vector<std::array<int, 2>> offsets{};
  std::vector<std::array<int, 5>> links{};  ///< A cell, the next, and the link's number.
  std::span<const std::uint8_t> moves{};    ///< Empty, or a byte for each cell of the bounds.
  bool exact = true;
  std::vector<std::uint8_t> legs{};  ///< Only with `kAnyAngle`.
  std::optional<int> depth{};        ///< Only of a volume.
};

/// Throws `Error` if the field has no directions. It must outlive the result.
[[nodiscard]] FieldExtras extras_of(const Field& field);

/// Throws `Error` if the parts do not fit together. The result has no `nearest`.
[[nodiscard]] Field restored_field(Rect bounds, std::span<const double> costs,
                                   std::span<const std::uint8_t> directions,
                                   const FieldExtras& extras);

}  // namespace wayfield
