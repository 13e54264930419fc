#pragma once

// A child process has only the thread that forked. If another was mending what pathfinders share,
// the child would find it half done and locked for ever. A program that forks while other threads
// query passes these to `pthread_atfork`.

namespace wayfield {

/// Waits for all such work to end, and keeps more from starting.
void before_fork();
/// For the parent and the child alike.
void after_fork();

}  // namespace wayfield
