#pragma once

// MagicaVoxel's files, as github.com/ephtracy/voxel-model specifies them.

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "io/source.hpp"

namespace wayfield::io {

using Axes = std::array<std::int64_t, 3>;

/// A turn by right angles, which may mirror too, and then a shift.
struct VoxTransform {
  std::array<std::size_t, 3> from_axis{0, 1, 2};
  Axes signs{1, 1, 1};
  Axes shift{};

  [[nodiscard]] Axes of_point(Axes point) const {
    Axes moved = shift;
    for (std::size_t i = 0; i < 3; ++i) moved[i] += signs[i] * point[from_axis[i]];
    return moved;
  }
  /// A cell is named by its least corner, which along a reversed axis was its greatest.
  [[nodiscard]] Axes of_cell(Axes cell) const {
    Axes moved = of_point(cell);
    for (std::size_t i = 0; i < 3; ++i) moved[i] -= signs[i] < 0 ? 1 : 0;
    return moved;
  }
  /// `inner` first, and then this.
  [[nodiscard]] VoxTransform after(const VoxTransform& inner) const;
};

struct VoxModel {
  Axes size{};
  /// Four bytes for each: x, y and z, which are within the size, and its index in the palette.
  std::string_view voxels{};
  VoxTransform placement{};
};

struct VoxScene {
  std::vector<VoxModel> models{};  ///< Those that are shown, where they are in the first frame.
  std::array<unsigned, 256> colours{};  ///< Of each index, as 0xRRGGBB.
  /// The number that the editor shows for each index. They differ if the palette was rearranged.
  std::array<std::uint8_t, 256> numbers{};
  bool is_animated = false;
};

/// It refers to the source's bytes.
[[nodiscard]] VoxScene read_vox_scene(Source& source);

}  // namespace wayfield::io
