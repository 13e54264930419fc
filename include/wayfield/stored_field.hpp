#pragma once

/// @file
/// Takes a field apart into plain values that you can store, and puts it together again. The
/// restored field can give routes and steer agents. Link `wayfield::io`.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "wayfield/field.hpp"
#include "wayfield/shapes.hpp"

namespace wayfield {

/// The data of a field besides its bounds, costs and directions. It does not include the field's
/// places. Store the members unchanged; their meaning is internal to the library.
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

/// The extra data of a field, which must outlive the result. Throws `Error` if the field has no
/// directions.
[[nodiscard]] FieldExtras extras_of(const Field& field);

/// Rebuilds a field from its parts. Throws `Error` if they do not fit together. The result has no
/// `Field::nearest`.
[[nodiscard]] Field restored_field(Rect bounds, std::span<const double> costs,
                                   std::span<const std::uint8_t> directions,
                                   const FieldExtras& extras);

}  // namespace wayfield
