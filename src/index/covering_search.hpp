#pragma once

#include <cstdint>
#include <vector>

#include "base/buffer.hpp"
#include "grid/bit_plane.hpp"
#include "search/frontier.hpp"

namespace wayfield::detail {

/// What a model's steps cost at the least, and what a cheap one does.
struct StepScale {
  [[nodiscard]] static StepScale of(Model& model);

  double least = kInfinity;
  double cheap = 0;
};

/// Dijkstra's algorithm from a root, as far as the first junction on each cheapest way. A cell
/// is covered if some cheapest way to it has passed a junction. Schultes and Sanders, "Dynamic
/// Highway-Node Routing" (2007).
///
/// Junctions are too sparse to wall a search in. So covered ways go on for a while too, which keeps
/// uncovered ones from creeping round behind them at a higher cost.
class CoveringSearch {
 public:
  struct Visit {
    double cost;
    Cell cell;
  };

  /// The model has costs, and no slopes.
  CoveringSearch(Model& model, const BitPlane& junctions, StepScale scale);

  /// The root covers nothing, even if it is a junction.
  void begin(Cell root, bool backward);
  /// It gives up at costs so great that a step could be lost in their rounding, since two junctions
  /// might then cover each other.
  [[nodiscard]] Progress advance(Budget& budget);

  /// The cells that were not covered when they were expanded, in that order.
  [[nodiscard]] const std::vector<Visit>& visits() const { return visits_; }
  /// Whether no cheaper or covered way to its cell has been found since.
  [[nodiscard]] bool stands(const Visit& visit) const;
  /// The move toward the root from a cell that has been reached, or `kNoMove` at the root.
  [[nodiscard]] Move way_back(Cell cell) const;

 private:
  /// Greater for a better way, and 0 for none. It holds a cost's bits, the lowest of which give way
  /// to the last move and to whether the cell is uncovered.
  using Label = std::uint64_t;
  struct Node {
    Label label;
    double cost;
    Cell cell;
    int life = 0;  ///< How many more steps it may take, if it is covered.
  };

  [[nodiscard]] std::size_t place(Cell cell) const {
    return std::size_t(cell.y + 1) * stride_ + std::size_t(cell.x + 1);
  }
  void reach(const Node& node, bool in_order);
  void expand(const Node& node, const auto& price);

  Model& model_;
  const BitPlane& junctions_;
  Shape shape_;
  StepScale scale_;
  std::size_t stride_;
  std::array<std::ptrdiff_t, 8> offsets_{};
  Buffer<Label> labels_;  ///< With a border, so that every cell has eight neighbours.
  std::vector<std::size_t> labelled_;
  std::vector<Visit> visits_;
  Frontier<Node, RealBuckets> frontier_;
  const std::uint8_t* masks_ = nullptr;
  bool backward_ = false;
  bool swamped_ = false;
};

}  // namespace wayfield::detail
