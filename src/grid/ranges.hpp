#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "grid/layer_view.hpp"
#include "lattice/shape.hpp"

namespace wayfield::detail {

/// The least and the greatest of some finite numbers, none of which is negative.
struct Range {
  double least = kInfinity;
  double greatest = 0;

  void include(double number) {
    if (!(number < kInfinity)) return;
    least = std::min(least, number);
    greatest = std::max(greatest, number);
  }
};

/// A low quantile of the costs that are finite and above 0; 1 if there are none.
[[nodiscard]] double typical_low(std::vector<double> costs);

/// What costs, friction and classes a grid has. They decide which search runs and how it breaks
/// ties, so they depend only on the cells as they are, and never on what an edit replaced.
class Ranges {
 public:
  /// Brings them up to date with the cells of `area`. Any layer may be absent.
  void mend(Shape shape, LayerView costs, LayerView friction,
            std::span<const std::uint16_t> classes, Rect area);

  [[nodiscard]] Range costs() const { return costs_.empty() ? Range{1, 1} : costs_[1]; }
  [[nodiscard]] Range friction() const { return friction_.empty() ? Range{0, 0} : friction_[1]; }
  [[nodiscard]] double typical_low_cost() const { return typical_low_cost_; }
  [[nodiscard]] std::size_t greatest_class() const {
    return classes_.empty() ? 0 : std::size_t(classes_[1].greatest);
  }

 private:
  /// Node n covers nodes 2n and 2n + 1, and each of the second half covers a block of cells.
  using Tree = std::vector<Range>;

  Tree costs_;
  Tree friction_;
  Tree classes_;
  std::vector<Cell> sample_;
  double typical_low_cost_ = 1;
};

}  // namespace wayfield::detail
