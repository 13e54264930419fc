#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "index/table.hpp"
#include "model/step_graph.hpp"

namespace wayfield::detail {

/// The square blocks that a map is cut into.
template <int kSide>
[[nodiscard]] Shape blocks_of(Shape shape) {
  return {(shape.width - 1) / kSide + 1, (shape.height - 1) / kSide + 1};
}
template <int kSide>
[[nodiscard]] CellId block_of(Shape shape, Cell cell) {
  return CellId(cell.y) / kSide * CellId(blocks_of<kSide>(shape).width) + CellId(cell.x) / kSide;
}

/// A junction's catchment is the cells that a `CoveringSearch` from it leaves uncovered, each with
/// its move toward the junction. Catchments overlap, and are kept as patches of 8 x 8 cells. They
/// hold no costs: walking a way finds its cost in less time than a search, and in far less room.
struct Catchments {
  static constexpr int kSide = 8;
  static constexpr int kLongestWalk = 4096;  ///< In blocks.

  /// Four bits for each cell of a block: 0 outside the catchment, and otherwise 8 plus the move.
  struct Patch {
    [[nodiscard]] static unsigned place(Cell cell) {
      return unsigned(cell.y) % kSide * kSide + unsigned(cell.x) % kSide;
    }
    [[nodiscard]] Move at(Cell cell) const {
      const unsigned four = unsigned{bits[place(cell) / 2]} >> (place(cell) % 2 * 4);
      return (four & 8) != 0 ? four & 7 : kNoMove;
    }
    void set(Cell cell, Move move) {
      bits[place(cell) / 2] |= std::uint8_t((8 | move) << (place(cell) % 2 * 4));
    }

    std::array<std::uint8_t, kSide * kSide / 2> bits;
  };

  /// A way from some cell to a junction.
  struct Walk {
    Cell cell;  ///< As far as it has come.
    Cell end;
    std::uint32_t junction;
    std::uint32_t tag;  ///< For the caller's use.
    double cost = 0;
    const Patch* patch = nullptr;
  };

  /// Adds a walk from the cell for each catchment that holds it. `ends` are the junctions' cells.
  void add_walks(Shape shape, Cell cell, const Table<Cell>& ends, std::uint32_t tag,
                 std::vector<Walk>& walks) const {
    const CellId block = block_of<kSide>(shape, cell);
    for (std::uint32_t at = first_patch[block]; at < first_patch[block + 1]; ++at) {
      if (patches[at].at(cell) != kNoMove)
        walks.push_back({cell, ends[owners[at]], owners[at], tag});
    }
  }

  /// Calls `take(walk, edge)` for each step of each walk. They go a block at a time, all together,
  /// so that the waits for memory overlap; that changes their order. False if a way breaks off,
  /// which only a damaged file can cause.
  [[nodiscard]] bool finish(Shape shape, const StepGraph& graph, std::span<Walk> walks,
                            const auto& take) const {
    for (int blocks = 0; blocks < kLongestWalk; ++blocks) {
      std::size_t going = 0;
      for (Walk& walk : walks) {
        if (walk.cell != walk.end) std::swap(walks[going++], walk);
      }
      walks = walks.first(going);
      if (walks.empty()) return true;
      for (Walk& walk : walks) {
        walk.patch = find(block_of<kSide>(shape, walk.cell), walk.junction);
        if (walk.patch == nullptr) return false;
        prefetch_inner(walk.patch);
      }
      for (Walk& walk : walks) {
        const Cell first = walk.cell;
        const auto in_block = [&](Cell cell) {
          return ((cell.x ^ first.x) | (cell.y ^ first.y)) < kSide;
        };
        for (int steps = 0; in_block(walk.cell) && walk.cell != walk.end; ++steps) {
          const Move move = walk.patch->at(walk.cell);
          if (!holds(graph.moves_from(walk.cell), move) || steps == kSide * kSide) return false;
          const Edge edge{moved(walk.cell, move & 7), move & 7};
          take(walk, edge);
          walk.cell = edge.to;
        }
      }
    }
    return false;
  }

  /// Likewise, and adds up each walk's cost.
  [[nodiscard]] bool measure(Shape shape, const StepGraph& graph, std::span<Walk> walks) const {
    return finish(shape, graph, walks,
                  [&](Walk& walk, Edge edge) { walk.cost += graph.price(walk.cell, edge); });
  }

  /// A search with no branch, since none could be predicted.
  [[nodiscard]] const Patch* find(CellId block, std::uint32_t junction) const {
    std::uint32_t at = first_patch[block];
    std::uint32_t count = first_patch[block + 1] - at;
    if (count == 0) return nullptr;
    for (; count > 1; count -= count / 2) {
      at += count / 2 * std::uint32_t{owners[at + count / 2] <= junction};
    }
    return owners[at] == junction ? &patches[at] : nullptr;
  }

  Table<std::uint32_t> first_patch;  ///< By block, and a last entry marks the end.
  Table<std::uint32_t> owners;       ///< By patch, its junction. They rise within a block.
  Table<Patch> patches;
};

}  // namespace wayfield::detail
