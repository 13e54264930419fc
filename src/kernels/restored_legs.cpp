#include "kernels/eikonal/kept_ground.hpp"
#include "kernels/kernels.hpp"
#include "kernels/taut/kept_bends.hpp"

namespace wayfield::detail {

std::shared_ptr<const FieldLegs> restored_legs(const FieldData& field,
                                               std::span<const std::uint8_t> bytes) {
  // Each kind declines the bytes of the other.
  const auto bends = KeptBends::restored(field, bytes);
  return bends ? bends : eikonal::KeptGround::restored(field, bytes);
}

}  // namespace wayfield::detail
