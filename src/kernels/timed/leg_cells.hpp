#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "lattice/shape.hpp"

namespace wayfield::detail {

/// A value for each cell on each leg of a route, in pages that are made when they are first set.
template <class Value>
class LegCells {
 public:
  LegCells() = default;
  LegCells(Shape shape, std::size_t legs, Value unset)
      : shape_(shape), unset_(unset), pages_(legs) {}

  [[nodiscard]] Value get(std::uint32_t leg, Cell cell) const {
    const CellId id = shape_.id(cell);
    const auto& pages = pages_[leg];
    return id / kPage < pages.size() && pages[id / kPage] ? (*pages[id / kPage])[id % kPage]
                                                          : unset_;
  }
  [[nodiscard]] Value& at(std::uint32_t leg, Cell cell) {
    const CellId id = shape_.id(cell);
    auto& pages = pages_[leg];
    if (id / kPage >= pages.size()) pages.resize(id / kPage + 1);
    if (!pages[id / kPage]) (pages[id / kPage] = std::make_unique<Page>())->fill(unset_);
    return (*pages[id / kPage])[id % kPage];
  }

 private:
  static constexpr CellId kPage = 256;
  using Page = std::array<Value, kPage>;

  Shape shape_;
  Value unset_{};
  std::vector<std::vector<std::unique_ptr<Page>>> pages_;
};

}  // namespace wayfield::detail
