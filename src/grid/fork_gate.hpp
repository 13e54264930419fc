#pragma once

// A child process has only the thread that forked. If another was mending what pathfinders share,
// the child would find it half done and locked for ever. A host that forks holds the gate
// meanwhile.

namespace wayfield::detail {

/// Marks work that a fork must not cut off. It waits while the gate is held, and may nest.
class Unforked {
 public:
  Unforked();
  Unforked(const Unforked&) = delete;
  Unforked& operator=(const Unforked&) = delete;
  ~Unforked();
};

/// Waits for all such work to end, and keeps more from starting.
void hold_fork_gate();
/// For the parent and the child alike.
void release_fork_gate();

}  // namespace wayfield::detail
