#pragma once

/// @file
/// For programs that call `fork` while other threads run queries.
///
/// A child process has only the thread that forked. If another thread was updating data that
/// pathfinders share, the child would find that data half updated and locked for ever. To prevent
/// this, pass these functions to `pthread_atfork`.

namespace wayfield {

/// Waits for all updates of shared data to end, and keeps new ones from starting.
void before_fork();
/// Lets updates start again. Call it in both the parent and the child.
void after_fork();

}  // namespace wayfield
