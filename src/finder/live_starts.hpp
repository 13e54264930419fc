#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "finder/field_starts.hpp"

namespace wayfield::detail {

/// The places of a live field, which edits block and open. In a flee map every cell is one, so they
/// are kept in the order of their cells, and an edit looks only at those near it.
class LiveStarts : public FieldStarts {
 public:
  LiveStarts(Workspace& space, const FieldQuery& query);

  /// False if the places must be found anew, since none is left or the lowest cost has changed.
  [[nodiscard]] bool follow(std::span<const Rect> edits);
  /// Its raised cost, or infinity where no open place is.
  [[nodiscard]] double cost_at(Cell cell) const;

 private:
  static constexpr std::uint32_t kBlocked = ~std::uint32_t{0};
  struct Place {
    CellId id;
    std::uint32_t slot;  ///< In `cells_`.
    double cost;
  };

  [[nodiscard]] std::size_t first_from(Cell cell) const;
  void open(Place& place);
  void block(Place& place);

  Workspace& space_;
  Shape shape_;
  std::vector<Place> places_;
};

}  // namespace wayfield::detail
