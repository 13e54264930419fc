#pragma once

// Copies an array of two or three dimensions, with any strides, into a layer. Nothing else as
// large as the array is made on the way.

#include "arrays.hpp"

namespace wayfield::python {

using LayerArray = nb::ndarray<nb::ro, nb::device::cpu>;

/// Of floats or of doubles.
[[nodiscard]] Values values_of(const LayerArray& array);
[[nodiscard]] std::vector<std::uint16_t> classes_of(const LayerArray& array);
/// Of bytes, as `Layers::wall_bits` holds them.
[[nodiscard]] std::vector<std::uint64_t> wall_bits_of(const LayerArray& array);

}  // namespace wayfield::python
