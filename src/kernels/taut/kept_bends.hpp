#pragma once

#include <memory>
#include <vector>

#include "kernels/taut/bends.hpp"

namespace wayfield::detail {

/// The routes of a field among walls: a tree of bends, and for each cell the last one on its way.
class KeptBends final : public FieldLegs {
 public:
  /// The first of its `bytes`.
  static constexpr std::uint8_t kTag = 2;

  /// There is an owner for each cell of the field's bounds, which counts only if that has a cost.
  KeptBends(Gauge gauge, std::vector<Bend> bends, Buffer<std::uint32_t> owners)
      : gauge_(gauge), bends_(std::move(bends)), owners_(std::move(owners)) {}
  /// Null if the bytes do not fit the field.
  [[nodiscard]] static std::shared_ptr<const FieldLegs> restored(
      const FieldData& field, std::span<const std::uint8_t> bytes);

  [[nodiscard]] std::optional<Point> corner(const FieldData& field, Cell cell) const override;
  [[nodiscard]] Route route(const FieldData& field, Cell cell) const override;
  [[nodiscard]] Point way_back(const FieldData& field, Cell cell) const override;
  [[nodiscard]] std::optional<std::size_t> start(const FieldData& field, Cell cell) const override;
  [[nodiscard]] std::vector<std::uint8_t> bytes() const override;

 private:
  /// As `BendTree::write`.
  bool write(const FieldData& field, Cell cell, std::size_t most_bends, Way& way) const;

  Gauge gauge_;
  std::vector<Bend> bends_;
  Buffer<std::uint32_t> owners_;
};

}  // namespace wayfield::detail
