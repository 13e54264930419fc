#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "kernels/vehicle/roadway.hpp"
#include "search/frontier.hpp"

namespace wayfield::detail {

/// A pose of the lattice, and a cost in the units of a `Roadway`.
struct PoseNode {
  double cost = 0;
  Cell cell{};
  Heading heading = 0;
  float total = 0;  ///< In a frontier: roughly that at which it was queued.

  friend bool operator==(const PoseNode&, const PoseNode&) = default;
};

/// The cost of each pose. They are kept in small pages of one heading, made only where needed.
class PoseLabels {
 public:
  explicit PoseLabels(Shape shape)
      : blocks_{(shape.width + kSide - 1) / kSide, (shape.height + kSide - 1) / kSide},
        table_(std::uint64_t{blocks_.cells()} * kPoseHeadings) {}

  /// Keeps the memory.
  void clear() {
    for (const std::size_t entry : used_) table_[entry] = nullptr;
    used_.clear();
  }

  [[nodiscard]] double cost(Cell cell, Heading heading) const {
    const double* page = table_[entry_of(cell, heading)];
    return page == nullptr ? kInfinity : page[within(cell)];
  }
  [[nodiscard]] double& label(Cell cell, Heading heading) {
    const std::size_t entry = entry_of(cell, heading);
    if (table_[entry] == nullptr) add_page(entry);
    return table_[entry][within(cell)];
  }

  /// Visits each `PoseNode` that has a cost.
  void for_each(const auto& visit) const {
    for (const std::size_t entry : used_) {
      const Cell block = blocks_.cell(CellId(entry / kPoseHeadings));
      for_each_cell({block.x * kSide, block.y * kSide, kSide, kSide}, [&](Cell cell) {
        const double cost = table_[entry][within(cell)];
        if (cost < kInfinity) visit(PoseNode{cost, cell, Heading(entry % kPoseHeadings)});
      });
    }
  }

 private:
  static constexpr int kSide = 8;
  static constexpr std::size_t kPage = std::size_t{kSide} * kSide;
  static constexpr std::size_t kPagesInChunk = 1024;

  [[nodiscard]] std::size_t entry_of(Cell cell, Heading heading) const {
    const Cell block{int(unsigned(cell.x) / kSide), int(unsigned(cell.y) / kSide)};
    return std::size_t{blocks_.id(block)} * kPoseHeadings + heading;
  }
  [[nodiscard]] static unsigned within(Cell cell) {
    return unsigned(cell.y) % kSide * kSide + unsigned(cell.x) % kSide;
  }
  WAYFIELD_NOINLINE void add_page(std::size_t entry) {
    const std::size_t page = used_.size();
    if (page == chunks_.size() * kPagesInChunk) chunks_.emplace_back(kPagesInChunk * kPage);
    used_.push_back(entry);
    table_[entry] = &chunks_[page / kPagesInChunk][page % kPagesInChunk * kPage];
    std::fill_n(table_[entry], kPage, kInfinity);
  }

  Shape blocks_;
  Buffer<double*> table_;
  std::vector<std::size_t> used_;
  std::vector<Buffer<double>> chunks_;
};

/// A cost after one more motion. It always rises, even where the sum is too great to be exact.
[[nodiscard]] inline double cost_after(double cost, double price) {
  return std::max(cost + price, cost * (1 + 0x1p-52));
}

inline constexpr auto kNoEstimate = [](const PoseNode& /*node*/) { return 0.0; };
/// In units, the width of a bucket without an estimate, and with one. Along a cheapest route the
/// totals rise only by a guide's rounding, and a wider bucket would take them out of order.
inline constexpr double kWideBucket = 0.5;
inline constexpr double kNarrowBucket = 1.0 / 2048;

/// The labels and the frontier of one search over poses, forward or backward.
class PoseSearch {
 public:
  explicit PoseSearch(Roadway& roadway) : labels(roadway.shape()), roadway_(roadway) {}

  /// Empties it. A bucket is `width` units wide.
  void begin(bool backward, double width, std::function<void(const PoseNode&)> listener = {}) {
    backward_ = backward;
    width_ = width;
    labels.clear();
    frontier.begin({1 / width}, 0, kInfinity, std::move(listener));
  }

  /// Labels and queues a pose, if that is an improvement. It was reached at that `price`.
  void offer(const PoseNode& node, double total, double price = kInfinity) {
    double& label = labels.label(node.cell, node.heading);
    if (node.cost >= label) return;
    label = node.cost;
    // Totals that are too great to show the price would tie, so there the costs keep the order.
    const bool hidden = price < total * 0x1p-46;
    queue(node, hidden && frontier.is_due(total) ? node.cost : total, hidden || price < width_);
  }
  void queue(PoseNode node, double total, bool in_order = false) {
    node.total = float(std::min(total, 1e30));
    frontier.push(node, total, in_order);
  }

  /// Offers the successors whose totals are within a limit. No other's is less than it returns.
  /// Turns on the spot are left out unless it `may_turn`.
  double expand(const PoseNode& node, double limit, const auto& estimate, bool may_turn = true) {
    double deferred = kInfinity;
    const auto visit = [&](const Roadway::Exit& exit, const auto& exact_price) {
      if (!may_turn && exit.offset == Cell{}) return;
      PoseNode next{0, node.cell + exit.offset, exit.heading};
      const double rest = estimate(next);
      // Where charges vary a price takes long to find, and the least one often settles the matter.
      double total = node.cost + (exit.even_price * (1 - 1e-6) - roadway_.noise()) + rest;
      if (total <= limit) {
        const double price = exact_price();
        next.cost = cost_after(node.cost, price);
        total = next.cost + rest;
        if (total <= limit) return offer(next, total, price);
      }
      deferred = std::min(deferred, total);
    };
    for_each_legal(node.cell, node.heading, backward_, visit);
    return deferred;
  }

  /// The same, where a turn on the spot is all but free. Every heading that the body can turn to
  /// would come out of the queue at once, so each is labelled and expanded without going in.
  double expand_all_round(const PoseNode& node, double limit, const auto& estimate) {
    const Roadway::Tile& tile = roadway_.tile(Roadway::place_of(node.cell));
    double deferred = expand(node, limit, estimate, false);
    for (const Heading side : {Heading{1}, kPoseHeadings - 1}) {
      for (PoseNode pose = node;;) {
        const Roadway::Exit& turn =
            *std::ranges::find(roadway_.exits(pose.heading, backward_),
                               (pose.heading + side) % kPoseHeadings, &Roadway::Exit::heading);
        if (!tile.allows(turn.drive, pose.cell)) break;
        pose = {cost_after(pose.cost, turn.even_price), pose.cell, turn.heading};
        double& label = labels.label(pose.cell, pose.heading);
        if (pose.cost > label) break;
        label = pose.cost;
        deferred = std::min(deferred, expand(pose, limit, estimate, false));
      }
    }
    return deferred;
  }

  /// Visits each legal motion from a pose, or `backward` to it, with its price.
  void for_each_exit(Cell cell, Heading heading, bool backward, const auto& visit) const {
    for_each_legal(cell, heading, backward,
                   [&](const Roadway::Exit& exit, const auto& price) { visit(exit, price()); });
  }

  /// The best-first loop, up to the frontier's bound.
  Progress run(Budget& budget, const auto& visit) {
    const auto superseded = [this](const PoseNode& node) {
      return labels.cost(node.cell, node.heading) < node.cost;
    };
    return with_isa(roadway_.isa(),
                    [&] { return best_first(frontier, budget, superseded, visit); });
  }

  PoseLabels labels;
  Frontier<PoseNode, RealBuckets> frontier;

 private:
  /// The price is passed as a function.
  void for_each_legal(Cell cell, Heading heading, bool backward, const auto& visit) const {
    const Cell place = Roadway::place_of(cell);
    const Roadway::Tile& here = roadway_.tile(place);
    for (const Roadway::Exit& exit : roadway_.exits(heading, backward)) {
      const Cell end = backward ? cell : cell + exit.offset;
      const bool near = backward || Roadway::place_of(end) == place;
      if (!near && !roadway_.shape().contains(end)) continue;
      const Roadway::Tile& tile = near ? here : roadway_.tile(Roadway::place_of(end));
      if (tile.allows(exit.drive, end))
        visit(exit, [&] { return roadway_.price(exit, end, tile); });
    }
  }

  Roadway& roadway_;
  bool backward_ = false;
  double width_ = 1;
};

}  // namespace wayfield::detail
