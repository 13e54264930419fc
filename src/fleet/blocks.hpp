#pragma once

#include <cstdint>

#include "fleet/problem.hpp"

namespace wayfield::detail::fleet {

/// A bit for each cell of a block, row by row.
using BlockBits = std::uint64_t;

/// A graph's vertices in blocks of 8 x 8 cells, and its steps in bundles that move all the bits of
/// a block at once. Any graph has this form: at worst a link is a bundle of one step.
class Blocks {
 public:
  /// Steps from one block to another, or to itself, that each rotate a bit by the same amount.
  struct Bundle {
    BlockBits sources = 0;
    std::uint32_t to = 0;
    int rotation = 0;
    /// Counted from 1. The steps from one vertex all have different planes.
    std::uint32_t plane = 0;
  };

  struct StepInto {
    Vertex from = 0;
    std::uint32_t plane = 0;
  };

  /// If the budget ends, some bundles are missing.
  Blocks(const FleetGraph& graph, Budget& budget);

  [[nodiscard]] std::size_t size() const { return blocks_.size(); }
  [[nodiscard]] std::uint32_t block(Vertex vertex) const { return spots_[vertex] / 64; }
  [[nodiscard]] BlockBits bit(Vertex vertex) const { return BlockBits{1} << spots_[vertex] % 64; }
  /// By their bits, with `kNoVertex` for a wall.
  [[nodiscard]] std::span<const Vertex, 64> vertices(std::uint32_t block) const {
    return std::span<const Vertex, 64>(&vertices_[std::size_t{block} * 64], 64);
  }
  /// The bundles that stay within a block, and those that leave it.
  [[nodiscard]] std::span<const Bundle> inner(std::uint32_t block) const {
    return {bundles_.data() + blocks_[block].inner, bundles_.data() + blocks_[block].outer};
  }
  [[nodiscard]] std::span<const Bundle> outer(std::uint32_t block) const {
    return {bundles_.data() + blocks_[block].outer, bundles_.data() + blocks_[block].end};
  }
  /// One more than the highest plane of its bundles.
  [[nodiscard]] std::uint32_t planes(std::uint32_t block) const { return blocks_[block].planes; }
  /// In the order of the graph's predecessors.
  [[nodiscard]] std::span<const StepInto> steps_into(Vertex to) const {
    return {steps_.data() + first_step_[to], steps_.data() + first_step_[to + 1]};
  }
  /// 0 if there is no such step.
  [[nodiscard]] std::uint32_t plane(Vertex from, Vertex to) const {
    std::uint32_t found = 0;
    for (const StepInto step : steps_into(to)) found |= step.from == from ? step.plane : 0;
    return found;
  }

 private:
  struct Block {
    std::uint32_t inner = 0;
    std::uint32_t outer = 0;
    std::uint32_t end = 0;
    std::uint32_t planes = 1;
  };

  void bundle_steps(const FleetGraph& graph, std::uint32_t number);

  std::vector<std::uint32_t> spots_;  ///< For each vertex, 64 times its block, plus its bit.
  std::vector<Vertex> vertices_;      ///< The reverse.
  std::vector<Block> blocks_;
  std::vector<Bundle> bundles_;
  std::vector<std::uint32_t> first_step_;
  std::vector<StepInto> steps_;
};

}  // namespace wayfield::detail::fleet
