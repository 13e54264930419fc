#pragma once

#include "base/buffer.hpp"
#include "kernels/space/block.hpp"
#include "kernels/space/course.hpp"
#include "kernels/space/dictionary.hpp"

namespace wayfield::detail::space {

using BlockId = std::uint32_t;

/// How a volume is cut into blocks, and which of them have the same walls.
class Blocks {
 public:
  explicit Blocks(const Course& course);

  [[nodiscard]] std::size_t count() const { return kinds_.size(); }
  /// Its first voxel.
  [[nodiscard]] Voxel corner(BlockId block) const {
    const auto row = int(block / strides_[1]);
    return {int(block % strides_[1]) * kBlockPitch, row % extent_.y * kBlockPitch,
            row / extent_.y * kBlockPitch};
  }
  /// The last of the blocks that hold a voxel.
  [[nodiscard]] BlockId home(Voxel at) const { return id_of(last_holding(at)); }
  /// Visits the blocks that hold both of two voxels.
  void for_each_holding(Voxel one, Voxel other, const auto& visit) const {
    const Voxel last = last_holding(
        {std::min(one.x, other.x), std::min(one.y, other.y), std::min(one.z, other.z)});
    const auto first = [](int a, int b) { return std::max({a, b, 1}) - 1; };
    for (int z = first(one.z, other.z) / kBlockPitch; z <= last.z; ++z) {
      for (int y = first(one.y, other.y) / kBlockPitch; y <= last.y; ++y) {
        for (int x = first(one.x, other.x) / kBlockPitch; x <= last.x; ++x) visit(id_of({x, y, z}));
      }
    }
  }

  /// A bit for each face that has a block beyond it.
  [[nodiscard]] unsigned inner_faces(BlockId block) const;
  [[nodiscard]] BlockId beyond(BlockId block, unsigned face) const {
    return (face & 1) != 0 ? block + strides_[face / 2] : block - strides_[face / 2];
  }

  /// The same number for blocks that have the same footing.
  [[nodiscard]] std::uint32_t kind(BlockId block);
  void read(BlockId block, OpenRows& open) const;

 private:
  static constexpr std::uint32_t kUnknownKind = 0;
  static constexpr std::uint32_t kEmptyKind = ~0U;
  static constexpr std::uint32_t kUnreadKind = ~1U;  ///< It is known to have walls.

  [[nodiscard]] BlockId id_of(Voxel index) const {
    return BlockId(index.x) + BlockId(index.y) * strides_[1] + BlockId(index.z) * strides_[2];
  }
  [[nodiscard]] Voxel last_holding(Voxel at) const {
    return {std::min(at.x / kBlockPitch, extent_.x - 1),
            std::min(at.y / kBlockPitch, extent_.y - 1),
            std::min(at.z / kBlockPitch, extent_.z - 1)};
  }
  void survey_around(BlockId block);

  const Course& course_;
  Voxel extent_;  ///< In blocks.
  std::array<BlockId, 3> strides_{};
  Buffer<std::uint32_t> kinds_;
  Dictionary walls_;
};

}  // namespace wayfield::detail::space
