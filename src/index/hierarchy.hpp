#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "index/corners.hpp"
#include "index/effort.hpp"
#include "index/hops.hpp"
#include "index/table.hpp"
#include "index/views.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {

/// What a file holds of a hierarchy. It has no lengths: they are measured on the map itself.
///
/// The nodes are the corners in order of rank, 0 at the top. An arc leads from a node to a higher
/// one, and some shortest way between any two nodes climbs by arcs to a hub and then descends. The
/// highest nodes also have a label, which lists all their hubs, in order, themselves last.
///
/// In a table named `first_...`, entry i is where the items of i begin; a last entry marks the end.
struct HierarchyPlan {
  Table<std::uint32_t> corners;    ///< Each node's number among the corners.
  Table<std::uint32_t> first_arc;  ///< By node.
  Table<std::uint32_t> first_hop;  ///< By arc.
  Table<Hop> hops;
  /// At any angle these stand in for hops: the number of the corner at which each leg ends.
  Table<std::uint32_t> turns;
  Table<std::uint32_t> first_hub;  ///< By node that has a label.
  /// Two for each hub of each label: the first arc toward it, and its place among all hubs in the
  /// label at that arc's end. Both are `kNone` for the node itself.
  Table<std::uint32_t> onward;
};

/// The part of a hierarchy that knows nothing of the map: its plan, and what is measured from that.
struct RankedGraph {
  struct Arc {
    Ticks length;
    std::uint32_t to;
  };

  [[nodiscard]] std::uint32_t labelled() const { return std::uint32_t(plan.first_hub.size() - 1); }
  /// The length of a shortest way between two nodes that have labels, or `kNoBound`.
  [[nodiscard]] Ticks between(std::uint32_t from, std::uint32_t to) const;
  [[nodiscard]] std::size_t table_bytes() const;

  HierarchyPlan plan;
  Table<std::uint32_t> nodes;  ///< By number among the corners.
  Table<Arc> arcs;
  Table<std::uint32_t> hubs;
  Table<Ticks> hub_lengths;
};

/// The index of a map of walls alone. Its nodes are the subgoals of Uras, Koenig and Hernandez,
/// "Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor Grids" (2013).
struct Hierarchy : RankedGraph {
  Hierarchy(Model& model, Effort& effort)
      : masks(model.masks()), corners(model), views(Views::of(model, corners, effort)) {}

  /// Null if it was cancelled, or if the map is too large and too noisy for one.
  [[nodiscard]] static std::unique_ptr<Hierarchy> build(Model& model, Effort& effort);
  /// Null unless every part of the plan is in range and in order, and every arc can be walked.
  [[nodiscard]] static std::unique_ptr<Hierarchy> restore(Model& model, HierarchyPlan plan);

  [[nodiscard]] std::size_t bytes(Shape shape) const;

  MoveMasks masks;  ///< As they were before any edit.
  Corners corners;
  std::optional<Views> views;  ///< There, once it has been built or restored.
};

/// No shortest way is so long, and sums of a few such lengths do not overflow.
[[nodiscard]] inline Ticks too_long(Shape shape) {
  return Ticks(shape.cells()) * 2 * kStraightTicks;
}

/// Follows the hops from `first` up to `end`, from a corner. It gives their length and the corner
/// that they reach, which is `kNone` if they cannot be walked or are `too_long`.
using ArcWalk =
    std::function<RankedGraph::Arc(std::uint32_t corner, std::size_t first, std::size_t end)>;

// These return false if the plan is unsound, or if they were cancelled.

/// Numbers the nodes, and finds each arc's end and length. The map has so many corners, and the
/// plan so many hops.
[[nodiscard]] bool measure_arcs(RankedGraph& graph, std::size_t corners, std::size_t hops,
                                const ArcWalk& walk, Effort& effort);
/// The same for arcs that go by steps.
[[nodiscard]] bool measure_arcs(Model& model, Hierarchy& hierarchy, Effort& effort);
/// Finds the hubs of the labels that the plan has, and their lengths.
[[nodiscard]] bool measure_labels(RankedGraph& graph, Shape shape);
/// Labels nodes from the top down, until all have labels or these are as large as the map allows.
[[nodiscard]] bool add_labels(RankedGraph& hierarchy, Shape shape, Effort& effort);

/// For a few starts and goals. Of a single start and goal, the caller has made sure that open
/// ground does not join them. After edits it gives up, unless its answer still holds.
extern const KernelType kHierarchySearch;

}  // namespace wayfield::detail
