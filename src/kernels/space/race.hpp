#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "base/buffer.hpp"
#include "kernels/space/course.hpp"
#include "search/radix_queue.hpp"

namespace wayfield::detail::space {

/// A* over canonical routes, from both ends at once. Leaving a hollow is often a hundred times less
/// work than finding the way into it, so the side whose bound rises the faster gets most turns, and
/// either alone may prove a route the cheapest. Labels are kept in bricks of 8 by 8 by 8 voxels,
/// which are made when a search first enters them.
class Race {
 public:
  /// The first is forward, and the second backward.
  explicit Race(const std::array<Course, 2>& courses);

  void begin();
  /// It gives up once it has done so much that a search by blocks would be quicker, or is full.
  [[nodiscard]] Progress advance(Budget& budget, Isa isa);

  [[nodiscard]] bool found() const { return best_ < sides_[0].course->limit(); }
  void trace(Way& way) const;

  /// The course that has made the more progress for its work.
  [[nodiscard]] const Course& leader() const;
  /// No route costs less.
  [[nodiscard]] Ticks bound() const { return std::max(sides_[0].level, sides_[1].level); }

 private:
  /// A brick's number, and then 9 bits for the voxel.
  using Slot = std::uint32_t;

  struct Brick {
    std::array<Word, 8> labelled;
    Voxel corner;
    std::uint32_t entry;  ///< In the directory.
    /// The cost, a bit that is set once the voxel is expanded, and 5 for the move that reached it.
    std::array<Ticks, 512> labels;
  };

  struct Side {
    const Course* course = nullptr;
    unsigned number = 0;
    Ticks level = 0;         ///< No voxel that waits has a lower sum of its cost and its estimate.
    std::vector<Slot> ties;  ///< Those at that level. The last is the deepest, and goes first.
    RadixQueue<Slot> queue;  ///< Those above it.
    std::int64_t expanded = 0;
  };

  [[nodiscard]] std::size_t entry_of(Voxel at) const;
  [[nodiscard]] Slot slot_of(const Side& side, Voxel at) const;
  [[nodiscard]] unsigned leading_side() const;
  /// False once the search is over.
  [[nodiscard]] bool take_turn(Side& side, Budget& budget);
  void expand(Side& side, Slot slot);
  /// True if that lowers the voxel's cost.
  bool reach(Side& side, Voxel at, Ticks cost, unsigned move);
  [[nodiscard]] std::uint32_t add_brick(std::size_t entry, const Voxel& at);
  void follow_links(Side& side, const Voxel& from, Ticks cost);
  void walk_back(const Side& side, Way& way) const;

  std::array<Side, 2> sides_;
  Voxel extent_;  ///< In bricks.
  /// The number of each side's brick, for each place of one; or 0.
  Buffer<std::uint32_t> directory_;
  Buffer<Brick> bricks_;
  std::uint32_t brick_count_ = 0;
  bool full_ = false;
  std::unordered_map<Slot, std::uint32_t> links_taken_;

  Ticks first_bound_ = 0;
  unsigned turn_ = 0;
  int left_in_turn_ = 0;
  Ticks best_ = 0;
  Voxel meeting_;
};

}  // namespace wayfield::detail::space
