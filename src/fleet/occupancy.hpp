#pragma once

#include <algorithm>

#include "fleet/blocks.hpp"

namespace wayfield::detail::fleet {

/// The table of where agents are at each tick. For a block and a tick, word 0 has the vertices that
/// are taken, and each further plane has those whose step in that plane is barred, because it would
/// swap with an agent or cross one. Words are kept in pages, only where some track has passed.
class Occupancy {
 public:
  /// What holds in a block at one tick.
  struct Moment {
    BlockBits taken;
    const BlockBits* barred;  ///< By plane, for the steps to the next tick.
  };

  /// A block during an era, which is 16 ticks.
  struct Page {
    BlockBits* words = nullptr;  ///< Those of `zeros_`, until one is written.
    BlockBits parked = 0;        ///< Taken throughout, by agents that arrived in an earlier era.
    std::uint32_t planes = 0;
  };
  /// All the blocks at one tick. It holds until the table changes.
  struct Moments {
    const Page* pages;
    std::size_t tick_of_era;

    Moment operator[](std::uint32_t block) const {
      const BlockBits* words = pages[block].words + tick_of_era * pages[block].planes;
      return {words[0] | pages[block].parked, words};
    }
  };

  /// If the budget ends, it is not fit for a search.
  Occupancy(const FleetGraph& graph, Budget& budget);

  [[nodiscard]] const FleetGraph& graph() const { return graph_; }
  [[nodiscard]] const Blocks& blocks() const { return blocks_; }

  /// A track from tick 0, whose agent then stays for good. It must collide with none in the table.
  void add(std::span<const Vertex> track) { toggle(track); }
  void remove(std::span<const Vertex> track) { toggle(track); }
  void clear();
  /// For what is busy. These last until `clear`.
  void take(Vertex vertex, int tick);
  void bar(Vertex from, Vertex to, int tick);

  [[nodiscard]] Moments at(int tick) const {
    const std::size_t era = std::size_t(std::min(tick / kPageTicks, eras_ - 1));
    return {&pages_[era * blocks_.size()], unsigned(tick) % kPageTicks};
  }
  [[nodiscard]] bool is_taken(Vertex vertex, int tick) const {
    return (at(tick)[blocks_.block(vertex)].taken & blocks_.bit(vertex)) != 0;
  }
  /// For a step of the graph that leaves at this tick.
  [[nodiscard]] bool is_barred(Vertex from, Vertex to, int tick) const {
    return (at(tick)[blocks_.block(from)].barred[blocks_.plane(from, to)] & blocks_.bit(from)) != 0;
  }
  /// The first tick, not before `earliest`, from which a vertex where no track ends is free for
  /// good.
  [[nodiscard]] int free_from(Vertex vertex, int earliest) const;

  /// The latest arrival for which there is room. No longer track may be added.
  [[nodiscard]] int most_ticks() const { return most_ticks_; }
  /// What its pages take. Removing a track frees none, but `clear` does.
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  static constexpr int kPageTicks = 16;

  void toggle(std::span<const Vertex> track);
  void extend_to(int tick);
  [[nodiscard]] BlockBits* words_to_write(std::uint32_t block, int tick);

  const FleetGraph& graph_;
  Blocks blocks_;
  int most_ticks_;
  int eras_ = 1;             ///< The last has no words of its own, and stands for all later ones.
  std::vector<Page> pages_;  ///< Era by era.
  std::vector<BlockBits> zeros_;
  std::vector<std::vector<BlockBits>> words_;
  std::size_t bytes_ = 0;
};

}  // namespace wayfield::detail::fleet
