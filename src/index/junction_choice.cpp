// Junctions are chosen in rounds. Each grows covering searches from a sample of cells, and takes
// the cells that lie deepest within the long ways that no junction covers yet.

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <tuple>

#include "index/graph.hpp"
#include "index/highways.hpp"

namespace wayfield::detail {
namespace {

constexpr std::size_t kChoiceRounds = 16;
constexpr std::size_t kCellsPerJunction = 96;
constexpr std::size_t kCellsPerRoot = 384;
/// Each round's searches may go so much further than the last's. At first nothing else would stop
/// them, and in the end it is the longest ways that must be found.
constexpr Budget kSampledExpansions = 1000;
/// Neighbours lie on the same ways, so those of one round keep so many cells apart.
constexpr int kSpacing = 11;

class JunctionChoice {
 public:
  JunctionChoice(Model& model, StepScale scale, Effort& effort)
      : model_(model),
        effort_(effort),
        shape_(model.shape()),
        roots_(shape_.cells() / kCellsPerRoot + 1),
        plane_(shape_),
        merits_(shape_.cells()),
        samplers_(effort.threads(roots_),
                  {{model, plane_, scale}, Buffer<std::uint16_t>(shape_.cells())}) {}

  Table<CellId> run() {
    for (std::size_t round = 0; round < kChoiceRounds; ++round) {
      const auto job = [&](unsigned thread, std::size_t index) {
        // One root in each stretch of cells, so that one search follows another close by.
        const std::size_t id =
            index * kCellsPerRoot +
            (scrambled(std::uint32_t(round * roots_ + index)) >> 8) % kCellsPerRoot;
        if (id < shape_.cells())
          sample(shape_.cell(CellId(id)), id % 2 != 0, kSampledExpansions * Budget(round + 1),
                 samplers_[thread]);
      };
      const double done = double(round) / kChoiceRounds;
      if (!effort_.share_out(roots_, done, done + 1.0 / kChoiceRounds, job)) return {};
      take_the_best();
    }
    std::ranges::sort(junctions_);
    return std::move(junctions_);
  }

 private:
  struct Sampler {
    CoveringSearch search;
    Buffer<std::uint16_t> behind;  ///< By cell, the steps of the longest way on from it.
  };

  void sample(Cell root, bool backward, Budget budget, Sampler& sampler) {
    if (!model_.footing().test(root)) return;
    auto& [search, behind] = sampler;
    search.begin(root, backward);
    std::ignore = search.advance(budget);
    for (std::size_t at = search.visits().size(); at-- > 0;) {
      const Cell cell = search.visits()[at].cell;
      const std::uint16_t count = std::exchange(behind[shape_.id(cell)], 0);
      if (cell == root) continue;
      std::uint16_t& parent = behind[shape_.id(moved(cell, search.way_back(cell)))];
      parent = std::max(parent, std::uint16_t(count + 1));
      if (count == 0) continue;
      // A way is best cut in its middle.
      const int away = std::max(std::abs(cell.x - root.x), std::abs(cell.y - root.y));
      merits_[shape_.id(cell)].fetch_add(std::uint32_t(count * away), std::memory_order_relaxed);
    }
    // A cell that was reached again may have left its steps with one that came after it.
    for (const auto& [cost, cell] : search.visits()) {
      if (cell != root) behind[shape_.id(moved(cell, search.way_back(cell)))] = 0;
    }
  }

  void take_the_best() {
    std::vector<std::pair<std::uint32_t, CellId>> best;
    for (CellId id = 0; id < shape_.cells() && effort_.goes_on(); ++id) {
      if (const std::uint32_t merit = merits_[id].exchange(0)) best.emplace_back(merit, id);
    }
    std::ranges::make_heap(best);
    BitPlane taken = plane_;
    const std::size_t wanted =
        junctions_.size() + shape_.cells() / kCellsPerJunction / kChoiceRounds + 1;
    for (; !best.empty() && junctions_.size() < wanted && effort_.goes_on(); best.pop_back()) {
      std::ranges::pop_heap(best);
      const Cell cell = shape_.cell(best.back().second);
      if (taken.test(cell)) continue;
      junctions_.push_back(best.back().second);
      plane_.set(cell, true);
      taken.fill(shape_.around(cell, kSpacing), true);
    }
  }

  Model& model_;
  Effort& effort_;
  Shape shape_;
  std::size_t roots_;  ///< In each round.
  BitPlane plane_;
  Table<CellId> junctions_;
  std::vector<std::atomic<std::uint32_t>> merits_;  ///< By cell. Sums are the same in any order.
  std::vector<Sampler> samplers_;                   ///< One for each thread.
};

}  // namespace

Table<CellId> choose_junctions(Model& model, StepScale scale, Effort& effort) {
  return JunctionChoice(model, scale, effort).run();
}

}  // namespace wayfield::detail
