#include "grid/pockets.hpp"

#include <algorithm>

namespace wayfield::detail {
namespace {

/// The neighbours that the walk has yet to look at.
struct Unseen {
  Runs::Range above;
  Runs::Range below;
};

struct Frame {
  std::uint32_t run;
  std::uint32_t earliest;      ///< The earliest visit that this run's subtree touches.
  std::uint32_t first_pocket;  ///< The next pocket's number when the run was entered.
};

}  // namespace

// Hopcroft and Tarjan's depth-first search for biconnected components, on a stack of its own.
Pockets::Pockets(const BitPlane& open, const Runs& runs, Isa isa, std::uint32_t* first_joined)
    : pocket_of_run_(runs.count()), innermost_(std::size_t{runs.count()} + 1) {
  Buffer<Unseen> unseen(runs.count());
  with_isa(isa, [&] {
    runs.for_each(open, [&](std::uint32_t run, Runs::Range above, Runs::Range below) {
      unseen[run] = {above, below};
    });
  });

  // A run's entry is 0, then the order of its visit, then its pocket. Only the run through which a
  // finished pocket hangs touches it, and `kDone` hides the pocket from that run's `earliest`.
  constexpr std::uint32_t kDone = 1U << 31;
  Buffer<std::uint32_t>& entry = pocket_of_run_;
  Buffer<Frame> frames(runs.count());
  Buffer<std::uint32_t> waiting(runs.count());
  std::size_t depth = 0;
  std::size_t waiting_count = 0;
  std::uint32_t visits = 0;
  std::uint32_t pockets = 0;

  const auto enter = [&](std::uint32_t run, std::uint32_t root) {
    first_joined[run] = root;
    entry[run] = ++visits;
    frames[depth++] = {run, visits, pockets};
    waiting[waiting_count++] = run;
  };
  const auto close_pocket = [&](const Frame& head) {
    while (waiting[--waiting_count] != head.run) entry[waiting[waiting_count]] = kDone | pockets;
    entry[head.run] = kDone | pockets;
    innermost_[pockets++] = head.first_pocket;
  };

  for (std::uint32_t root = 0; root < runs.count(); ++root) {
    if (entry[root] == 0) enter(root, root);
    while (depth != 0) {
      Frame& frame = frames[depth - 1];
      auto& [above, below] = unseen[frame.run];
      Runs::Range& next = above.first != above.end ? above : below;
      if (next.first != next.end) {
        const std::uint32_t neighbour = next.first++;
        if (entry[neighbour] == 0) {
          enter(neighbour, root);
        } else {
          frame.earliest = std::min(frame.earliest, entry[neighbour]);
        }
      } else if (--depth == 0 || frame.earliest >= entry[frames[depth - 1].run]) {
        close_pocket(frame);
      } else {
        frames[depth - 1].earliest = std::min(frames[depth - 1].earliest, frame.earliest);
      }
    }
  }
  for (std::uint32_t run = 0; run < runs.count(); ++run) entry[run] &= ~kDone;
}

}  // namespace wayfield::detail
