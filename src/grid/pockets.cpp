#include "grid/pockets.hpp"

#include <algorithm>
#include <utility>

namespace wayfield::detail {
namespace {

/// In the rows above and below a run, the first runs that do not end before it begins. From there
/// on, a run touches it for as long as that run's own candidate does not lie past it.
struct Candidates {
  std::uint32_t above;
  std::uint32_t below;
};

constexpr std::uint32_t kNoRun = ~std::uint32_t{0};

struct Frame {
  std::uint32_t run;
  std::uint32_t parent;        ///< The run that it was entered from.
  std::uint32_t next;          ///< The run to look at next: those above, then those below.
  std::uint32_t earliest;      ///< The earliest visit that this run's subtree touches.
  std::uint32_t first_pocket;  ///< The next pocket's number when the run was entered.
};

}  // namespace

// Hopcroft and Tarjan's depth-first search for biconnected components, on a stack of its own.
Pockets::Pockets(const BitPlane& open, const Runs& runs, Isa isa, std::uint32_t* first_joined)
    : pocket_of_run_(runs.count()), innermost_(std::size_t{runs.count()} + 1) {
  Buffer<Candidates> candidates(std::size_t{runs.count()} + 1);
  with_isa(isa, [&] {
    runs.for_each(open, [&](std::uint32_t run, Runs::Range above, Runs::Range below) {
      candidates[run] = {above.first, below.first};
    });
  });
  candidates[runs.count()] = {runs.count(), runs.count()};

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

  // Once a run's neighbours above are spent, the first below takes over.
  const auto onward = [&](std::uint32_t run, std::uint32_t next) {
    const bool spent = (next <= run) & (candidates[next].below > run);
    return spent ? candidates[run].below : next;
  };
  // With the parent passed over, a neighbour is mostly new, which the processor can predict.
  const auto settle = [&](Frame& frame, std::uint32_t next) {
    next = onward(frame.run, next);
    frame.next = onward(frame.run, next + (next == frame.parent ? 1 : 0));
  };
  const auto enter = [&](std::uint32_t run, std::uint32_t parent, std::uint32_t root) {
    first_joined[run] = root;
    entry[run] = ++visits;
    waiting[waiting_count++] = run;
    Frame frame{run, parent, 0, visits, pockets};
    settle(frame, candidates[run].above);
    return frame;
  };
  const auto close_pocket = [&](const Frame& head) {
    while (waiting[--waiting_count] != head.run) entry[waiting[waiting_count]] = kDone | pockets;
    entry[head.run] = kDone | pockets;
    innermost_[pockets++] = head.first_pocket;
  };

  for (std::uint32_t root = 0; root < runs.count(); ++root) {
    if (entry[root] != 0) continue;
    Frame frame = enter(root, kNoRun, root);
    while (true) {
      const std::uint32_t neighbour = frame.next;
      if (candidates[neighbour].above <= frame.run) {  // As every run above has.
        settle(frame, neighbour + 1);
        if (entry[neighbour] == 0) {
          frames[depth++] = frame;
          frame = enter(neighbour, frame.run, root);
        } else {
          frame.earliest = std::min(frame.earliest, entry[neighbour]);
        }
        continue;
      }
      if (depth == 0) break;
      const Frame child = std::exchange(frame, frames[--depth]);
      if (child.earliest >= entry[frame.run]) close_pocket(child);
      frame.earliest = std::min(frame.earliest, child.earliest);
    }
    close_pocket(frame);
  }
  for (std::uint32_t run = 0; run < runs.count(); ++run) entry[run] &= ~kDone;
}

}  // namespace wayfield::detail
