#pragma once

// Places of several cells.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "finder/nearest.hpp"
#include "finder/refusals.hpp"

namespace wayfield::detail {

/// `name` is the member of the query that has them.
[[nodiscard]] std::optional<Refusal> refuse_zones(const char* name,
                                                  std::span<const std::uint32_t> zones,
                                                  std::size_t cells);

/// The parts of a `PlaceCells` that has been checked, sorted by place.
class ZoneList {
 public:
  ZoneList(std::span<const Cell> cells, std::span<const std::uint32_t> zones,
           std::span<const Point> offsets = {});

  [[nodiscard]] std::size_t size() const { return first_.size() - 1; }
  [[nodiscard]] Aims operator[](std::size_t zone) const;
  /// The most cells that any place has.
  [[nodiscard]] std::size_t largest() const { return largest_; }

 private:
  std::vector<Cell> cells_;
  std::vector<Point> offsets_;
  std::vector<std::size_t> first_;  ///< Where each place's cells begin; a last entry marks the end.
  std::size_t largest_ = 0;
};

}  // namespace wayfield::detail
