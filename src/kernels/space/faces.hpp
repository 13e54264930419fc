#pragma once

#include "kernels/space/block.hpp"
#include "kernels/space/dictionary.hpp"

namespace wayfield::detail::space {

/// The costs on one face of a block: the least of them, and how far the others lie above it.
struct Face {
  double least = 0;
  std::uint32_t relief = 0;  ///< 0 if no voxel is reached.
};

/// Keeps each relief once. Far from walls the costs rise evenly, so most faces share a few.
class Reliefs {
 public:
  /// Some cost is finite.
  [[nodiscard]] Face pack(const FaceCosts& costs);
  void unpack(Face face, FaceCosts& costs) const;

 private:
  Dictionary dictionary_;
};

}  // namespace wayfield::detail::space
