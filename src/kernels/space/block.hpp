#pragma once

#include <array>
#include <cstdint>

#include "base/cpu.hpp"
#include "kernels/space/flight.hpp"

namespace wayfield::detail::space {

/// A block is so many voxels each way, and shares its outer ones with the next. So each move lies
/// within some block, with all the voxels that decide whether it is legal.
inline constexpr int kBlockSide = 16;
inline constexpr int kBlockPitch = kBlockSide - 1;
inline constexpr std::size_t kBlockRows = 256;

/// For each row of a block, with y running fastest, a bit for each voxel that has footing.
using OpenRows = std::array<std::uint16_t, kBlockRows>;
/// Ticks, or infinity, for each voxel of one side of a block.
using FaceCosts = std::array<double, kBlockRows>;

/// The faces are numbered low x, high x, low y, and so on.
inline constexpr unsigned kFaces = 6;
[[nodiscard]] constexpr Voxel place_on_face(unsigned face, std::size_t index) {
  const int across = int(face & 1) * kBlockPitch;
  const int u = int(index % kBlockSide);
  const int v = int(index / kBlockSide);
  return face < 2 ? Voxel{across, u, v} : face < 4 ? Voxel{u, across, v} : Voxel{u, v, across};
}

/// The cost of each voxel of one block. They are doubles, since processors compare those in
/// vectors.
class Block {
 public:
  void clear() { costs_.fill(kInfinity); }

  [[nodiscard]] double at(Voxel place) const { return costs_[index_of(place)]; }
  void lower(Voxel place, double cost) {
    double& known = costs_[index_of(place)];
    known = cost < known ? cost : known;
  }
  void lower_face(unsigned face, const FaceCosts& costs);
  void read_face(unsigned face, FaceCosts& costs) const;

  /// Lowers the costs until no move within the block lowers any.
  void settle(const Flight& flight, const OpenRows& open, Isa isa);

 private:
  /// A row is read one voxel past each end.
  static constexpr std::size_t kMargin = 8;
  [[nodiscard]] static constexpr std::size_t index_of(Voxel place) {
    return kMargin + std::size_t((place.z * kBlockSide + place.y) * kBlockSide + place.x);
  }

  /// Calls `visit(index on the face, index in the block)`.
  static void for_each_on_face(unsigned face, const auto& visit);

  alignas(64) std::array<double, kBlockRows * kBlockSide + 2 * kMargin> costs_;
};

}  // namespace wayfield::detail::space
