#pragma once

#include <cstdint>
#include <cstdlib>

#include "lattice/lattice.hpp"

namespace wayfield::detail {

/// A step that a search may take from some cell.
struct Edge {
  Cell to;
  Move move;
  /// The number of a link, or the code of a `Stair`. The edge back has the same.
  std::uint32_t link = 0;
};

/// Refers to a function of an edge, so that code which calls it need not be a template.
class EdgeVisitor {
 public:
  template <class Visit>
  explicit EdgeVisitor(const Visit& visit)
      : visit_(&visit), call_([](const void* function, const Edge& edge) {
          (*static_cast<const Visit*>(function))(edge);
        }) {}

  void operator()(const Edge& edge) const { call_(visit_, edge); }

 private:
  const void* visit_;
  void (*call_)(const void*, const Edge&);
};

/// A walker's step: one of the first 8 moves, and so many floors up.
struct Stair {
  Move across;
  int floors;

  /// Its `Edge` has a move that `is_vertical`, and this number.
  [[nodiscard]] static Stair of(Move move, std::uint32_t number) {
    const auto floors = int(number >> 3);
    return move % 2 == 0 ? Stair{number & 7, floors} : Stair{opposite(number & 7), -floors};
  }
  [[nodiscard]] Edge edge_to(Cell to) const {
    if (floors == 0) return {to, across};
    const Move upward = floors > 0 ? across : opposite(across);
    const Move up = std::abs(floors) == 1 ? kFirstVertical + 2 + 2 * upward : kFirstHighMove;
    return {to, up + Move{floors < 0}, std::uint32_t(std::abs(floors)) << 3 | upward};
  }
};

}  // namespace wayfield::detail
