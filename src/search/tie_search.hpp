#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "search/bucket_queue.hpp"
#include "search/cell_labels.hpp"
#include "search/estimate.hpp"
#include "search/kernel.hpp"
#include "search/terrain/terrain.hpp"

namespace wayfield::detail {

/// Picks the shortest in true length of all the cheapest routes, where free cells or cheap
/// diagonals would let one wander. It follows a search that has labelled every cell on any of them.
///
/// A step is tight if its price is all the difference between the labels at its ends, and the
/// cheapest routes are just those made of tight steps. So this is A* on length, over tight steps
/// alone. For a route it goes back from the goals, where it meets nothing but cheapest routes. For
/// a field it goes out from the starts, and rewrites the directions.
class TieSearch final : public Kernel {
 public:
  struct Node {
    double length;
    Cell cell;
    Move heading;  ///< By which the first search came here; 0 without a turn cost.
  };

  TieSearch(Terrain& terrain, CellLabels& labels);

  /// Call it before `begin`, with the search that has just ended the same task.
  void follow(Kernel& search) { search_ = &search; }

  void begin(const Task& task) override;
  bool advance(std::uint64_t& budget) override;
  [[nodiscard]] int arrivals() const override { return int(ways_.size()); }
  Arrival trace(int arrival, std::vector<Cell>& path) override;

  // For `best_first`.
  [[nodiscard]] bool pop(Node& node) { return queue_.pop(key(shortest_), node); }
  [[nodiscard]] bool outdated(const Node& node) const;
  bool arrive(const Node& node);
  void expand(const Node& node);

 private:
  struct Way {
    Arrival arrival;
    std::vector<Cell> path;
  };

  [[nodiscard]] bool for_field() const { return task_.goals == nullptr; }
  [[nodiscard]] std::size_t state(Cell cell, Move heading) const {
    return heading_state(shape_.id(cell), heading, headings_);
  }
  [[nodiscard]] double cost_at(Cell cell, Move heading) const;
  [[nodiscard]] std::uint64_t key(double length) const;

  void forget();
  void begin_way();
  void end_way();
  /// `back` is the move from the node to the one that it was reached from.
  void offer(const Node& node, Move back);
  [[nodiscard]] MoveSet legal_moves(Cell from) const;
  /// For a legal step between labelled cells, as the first search would take it.
  [[nodiscard]] bool is_tight(Cell from, Move heading, Move move) const;
  /// For a whole field, it is quicker to price the steps row by row than as they are met.
  void mark_tight_moves();

  Terrain& terrain_;
  CellLabels& labels_;
  Shape shape_;
  std::size_t headings_;
  StepLengths true_lengths_;
  Kernel* search_ = nullptr;
  Task task_;
  const MoveMasks* masks_ = nullptr;
  StepCosts step_costs_;
  Estimate estimate_;
  Places starts_;

  Buffer<double> lengths_;      ///< By state; valid where `backs_` is not 0.
  Buffer<std::uint8_t> backs_;  ///< By state: one more than the move back.
  std::vector<std::size_t> offered_;
  Buffer<std::uint16_t> tight_moves_;  ///< By cell, for a field.
  double buckets_per_length_ = 1;
  BucketQueue<Node> queue_;
  double shortest_ = kInfinity;
  Node best_start_{};
  std::vector<Way> ways_;
  std::size_t ways_done_ = 0;
};

}  // namespace wayfield::detail
