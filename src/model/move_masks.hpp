#pragma once

#include <array>
#include <cstdint>

#include "base/cpu.hpp"
#include "lattice/move_table.hpp"
#include "model/barriers.hpp"

namespace wayfield::detail {

/// The legal moves from each cell. With every rule about walls, corners, fences and heights turned
/// into these bits, a search knows nothing of the rules and needs no bounds checks. No move here
/// crosses a wrapped edge: those are `FarSteps`.
class MoveMasks {
 public:
  struct Source {
    const GridData& grid;
    const Rules& rules;
    const BitPlane& footing;
    const Barriers* barriers;  ///< Null if there are none.
    const MoveTable& moves;
    bool limited;   ///< Heights forbid some steps.
    bool backward;  ///< Mark the moves that may be taken the other way, into the cell.
    Isa isa;
  };

  /// Brings the masks up to date with footing and heights that changed in `area`.
  void mend(const Source& source, Rect area);

  /// The first 8 moves of each cell. With 4 moves on walls alone, the diagonals are there too, as
  /// if corners were never cut: they tell where the walls' corners are.
  [[nodiscard]] const std::uint8_t* near() const { return planes_[0].data(); }
  [[nodiscard]] MoveSet at(CellId id) const {
    MoveSet moves = planes_[0][id] & allowed_;
    if (allowed_ <= 0xFF) return moves;
    moves |= MoveSet{planes_[1][id]} << 8;
    if (allowed_ <= 0xFFFF) return moves;
    return moves | MoveSet{planes_[2][id]} << 16 | MoveSet{planes_[3][id]} << 24;
  }

 private:
  /// A byte for each cell, for each eight moves that the rules have.
  using Planes = std::array<Buffer<std::uint8_t>, kMoves.size() / 8>;

  void limit_by_shapes(const Source& source, Rect area);

  Planes planes_;
  /// For a large body under height limits: what those allow each single cell.
  Planes cell_planes_;
  MoveSet allowed_ = 0;
};

}  // namespace wayfield::detail
