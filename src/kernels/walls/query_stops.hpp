#pragma once

#include <memory>
#include <vector>

#include "kernels/walls/stop_table.hpp"
#include "model/obstacles.hpp"

namespace wayfield::detail {

/// Gives each query of one thread its `StopTable`. That is the model's own, unless the query blocks
/// cells; those are made walls in a copy, which is kept for the next such query.
class QueryStops {
 public:
  explicit QueryStops(Model& model);

  /// It holds until the next call. The obstacles may be null.
  [[nodiscard]] const StopTable& among(const Obstacles* obstacles);

 private:
  struct Copy {
    [[nodiscard]] StopTable::Ground ground() const { return {&footing, masks.data()}; }

    BitPlane footing;
    Buffer<std::uint8_t> masks;
    StopTable table;
    std::vector<Cell> covered{};
  };

  const StopTable& shared();
  Copy& copy();

  Model& model_;
  Derived<StopTable>& shared_;
  Derived<std::unique_ptr<Copy>> copy_;
};

}  // namespace wayfield::detail
