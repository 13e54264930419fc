#pragma once

#include <memory>
#include <span>
#include <vector>

#include "kernels/eikonal/course.hpp"
#include "kernels/eikonal/march.hpp"

namespace wayfield::detail::eikonal {

/// What a field needs for its routes once the grid may have changed: a copy of the ground within
/// its bounds, and the bearing of each ray.
class KeptGround final : public FieldLegs {
 public:
  /// The first of its `bytes`.
  static constexpr std::uint8_t kTag = 1;

  /// The march has ended, and its labels have become the field's.
  KeptGround(const Model& model, const Ground& ground, March& march, const FieldData& field);
  /// Null if the bytes do not fit the field.
  [[nodiscard]] static std::shared_ptr<const FieldLegs> restored(
      const FieldData& field, std::span<const std::uint8_t> bytes);

  [[nodiscard]] std::optional<Point> corner(const FieldData& field, Cell cell) const override;
  [[nodiscard]] Route route(const FieldData& field, Cell cell) const override;
  [[nodiscard]] Point way_back(const FieldData& field, Cell cell) const override;
  [[nodiscard]] std::optional<std::size_t> start(const FieldData& field, Cell cell) const override;
  [[nodiscard]] std::vector<std::uint8_t> bytes() const override;

 private:
  struct Layer {
    Buffer<float> floats;
    Buffer<double> doubles;
  };
  struct LinkCost {
    std::uint64_t link;
    double cost;
  };
  enum Number : std::uint8_t {
    kScale,
    kZScale,
    kWalk,
    kMaxUphill,
    kMaxDownhill,
    kRadius,
    kDiscReach,
    kNumbers
  };

  explicit KeptGround(const FieldData& field) : lattice_(field.lattice) {}

  /// Visits each array, in the order in which they are stored.
  static void for_each_part(auto& kept, const auto& visit);
  [[nodiscard]] bool fits(const FieldData& field) const;
  /// Points `ground_` at the arrays.
  void lay_ground(const FieldData& field);
  [[nodiscard]] Rect seen_by_disc(const FieldData& field) const;
  [[nodiscard]] Trail trail_of(const FieldData& field) const;
  [[nodiscard]] Way way_to(const FieldData& field, Cell cell) const;

  Lattice lattice_;
  Ground ground_;
  std::vector<double> numbers_;
  std::vector<Seed> seeds_;
  std::vector<LinkCost> link_costs_;  ///< In the order of their numbers.
  Buffer<std::uint8_t> bearings_;
  Buffer<std::uint8_t> masks_;
  Buffer<Disc::Hindrances> hindrances_;  ///< Only for a disc.
  Layer charges_;
  Layer heights_;
};

}  // namespace wayfield::detail::eikonal
