#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/crossings.hpp"
#include "model/obstacles.hpp"

namespace wayfield::detail::fleet {

/// The number of a cell where an agent can stand.
using Vertex = std::uint32_t;
using Agent = std::uint32_t;
inline constexpr std::uint32_t kNobody = ~std::uint32_t{0};
inline constexpr Vertex kNoVertex = ~Vertex{0};
/// An agent's vertex at each tick, up to its last arrival.
using Track = std::vector<Vertex>;

/// A model's legal steps without their prices, since each takes one tick. The solvers for fleets
/// know only this, so they work on any lattice.
class FleetGraph {
 public:
  static constexpr std::size_t kMaxCells = std::size_t{1} << 28;
  static constexpr std::size_t kMaxVertices = std::size_t{1} << 24;

  /// Why the model can have no such graph, if it cannot.
  [[nodiscard]] static std::optional<std::string> refusal(Model& model);

  FleetGraph(Model& model, std::span<const Cell> blocked);

  /// Catches up with the grid's edits, if no cell was `blocked`, and tells whether a vertex or a
  /// step has changed. Numbers stay as they are: a cell that has closed keeps its vertex, without
  /// steps.
  bool follow_edits(Model& model);
  [[nodiscard]] bool is_current(const Model& model) const {
    return revision_ == model.grid().revision;
  }

  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] Shape shape() const { return lattice_.shape; }
  [[nodiscard]] Cell cell(Vertex vertex) const { return cells_[vertex]; }
  /// `kNoVertex` where no agent has been able to stand. The cell is in the grid.
  [[nodiscard]] Vertex vertex(Cell cell) const { return vertices_[lattice_.shape.id(cell)]; }
  /// Each once, and never the vertex itself. Links may make these lists of any length.
  [[nodiscard]] std::span<const Vertex> successors(Vertex from) const { return out_.of(from); }
  /// In rising order.
  [[nodiscard]] std::span<const Vertex> predecessors(Vertex to) const { return in_.of(to); }
  /// Whether every step can be taken back.
  [[nodiscard]] bool is_symmetric() const { return symmetric_; }

  /// Calls `visit(from, to)` for each move that may not be made in the same tick as this step,
  /// apart from its reverse. Those need not be steps of the graph.
  void for_each_crossing(Vertex from, Vertex to, const auto& visit) const {
    if (!crossings_) return;
    detail::for_each_crossing(lattice_, cell(from), cell(to), [&](Cell one, Cell other) {
      if (vertex(one) != kNoVertex && vertex(other) != kNoVertex) visit(vertex(one), vertex(other));
    });
  }

 private:
  struct Lists {
    std::vector<std::uint32_t> first{0};  ///< Where each list begins; a last entry marks the end.
    std::vector<Vertex> ends;

    [[nodiscard]] std::span<const Vertex> of(Vertex vertex) const {
      return {ends.data() + first[vertex], ends.data() + first[vertex + 1]};
    }
    bool operator==(const Lists&) const = default;
  };

  /// Asks the model about the cells in `areas`, and keeps the steps from the others.
  bool read(Model& model, const Obstacles* obstacles, std::span<const Rect> areas);
  void reverse_steps();

  Lattice lattice_;
  std::uint64_t revision_;
  std::vector<Cell> cells_;
  std::vector<Vertex> vertices_;
  Lists out_;
  Lists in_;
  bool symmetric_ = true;
  bool crossings_ = false;  ///< Whether any two steps cross.
};

}  // namespace wayfield::detail::fleet
