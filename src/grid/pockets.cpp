#include "grid/pockets.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace wayfield::detail {
namespace {

constexpr std::uint32_t kNoRun = ~std::uint32_t{0};

/// A run that waits while one of its neighbours is explored.
struct Waiting {
  std::uint32_t parent;        ///< The run that it was entered from.
  std::uint32_t next;          ///< The run to look at next: those above, then those below.
  std::uint32_t earliest;      ///< The earliest visit that this run's subtree touches.
  std::uint32_t first_pocket;  ///< The next pocket's number when the run was entered.
};

}  // namespace

// The depth-first search for biconnected components of Hopcroft and Tarjan, "Efficient Algorithms
// for Graph Manipulation" (1973), on a stack of its own.
Pockets::Pockets(const BitPlane& open, const Runs& runs, Isa isa, std::uint32_t* first_joined)
    : pocket_of_run_(runs.count()), innermost_(std::size_t{runs.count()} + 1) {
  const Buffer<Runs::Candidates> candidates = runs.candidates(open, isa);

  // A run's entry is 0, then the order of its visit, then its pocket. Only the run through which a
  // finished pocket hangs touches it, and `kDone` hides the pocket from that run's `earliest`.
  constexpr std::uint32_t kDone = 1U << 31;
  Buffer<std::uint32_t>& entry = pocket_of_run_;
  Buffer<Waiting> stack(runs.count());
  Buffer<std::uint32_t> waiting(runs.count());
  std::size_t depth = 0;
  std::size_t waiting_count = 0;
  std::uint32_t visits = 0;
  std::uint32_t pockets = 0;

  // The current run and what would go on the stack. Copied whole, a `Waiting` would stall on its
  // latest stores.
  std::uint32_t run = kNoRun;
  std::uint32_t parent = kNoRun;
  std::uint32_t next = 0;
  std::uint32_t earliest = 0;
  std::uint32_t first_pocket = 0;

  // Once a run's neighbours above are spent, the first below takes over.
  const auto onward = [&](std::uint32_t neighbour) {
    const bool spent = (neighbour <= run) & (candidates[neighbour].below > run);
    return spent ? candidates[run].below : neighbour;
  };
  // With the parent passed over, a neighbour is mostly new, which the processor can predict.
  const auto look_from = [&](std::uint32_t neighbour) {
    neighbour = onward(neighbour);
    next = onward(neighbour + (neighbour == parent ? 1 : 0));
  };
  const auto enter = [&](std::uint32_t child, std::uint32_t root) {
    parent = std::exchange(run, child);
    first_joined[run] = root;
    entry[run] = earliest = ++visits;
    waiting[waiting_count++] = run;
    first_pocket = pockets;
    look_from(candidates[run].above);
  };
  const auto leave = [&](const Waiting& outer) {
    run = std::exchange(parent, outer.parent);
    next = outer.next;
    earliest = std::min(earliest, outer.earliest);
    first_pocket = outer.first_pocket;
  };
  const auto close_pocket = [&] {
    while (waiting[--waiting_count] != run) entry[waiting[waiting_count]] = kDone | pockets;
    entry[run] = kDone | pockets;
    innermost_[pockets++] = first_pocket;
  };

  for (std::uint32_t root = 0; root < runs.count(); ++root) {
    if (entry[root] != 0) continue;
    run = kNoRun;
    enter(root, root);
    while (true) {
      const std::uint32_t neighbour = next;
      if (candidates[neighbour].above <= run) {  // As every run above has.
        look_from(neighbour + 1);
        if (entry[neighbour] == 0) {
          stack[depth++] = {parent, next, earliest, first_pocket};
          enter(neighbour, root);
        } else {
          earliest = std::min(earliest, entry[neighbour]);
        }
        continue;
      }
      if (depth == 0) break;
      if (earliest >= entry[parent]) close_pocket();
      leave(stack[--depth]);
    }
    close_pocket();
  }
  for (std::uint32_t& pocket : std::span(entry.data(), entry.size())) pocket &= ~kDone;
  count_ = pockets;
}

}  // namespace wayfield::detail
