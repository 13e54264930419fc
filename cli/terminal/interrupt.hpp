#pragma once

#include <filesystem>

namespace wayfield::cli {

/// From now on, Ctrl-C and the other signals that end a command first tidy up after it.
void handle_interrupts();

/// Whether an interrupt must first erase a line of progress.
void set_progress_shown(bool shown);

/// Holds interrupts back while it lives, for steps that must all happen or none.
class Uninterrupted {
 public:
  Uninterrupted();
  ~Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
};

/// While it lives, Ctrl-C only asks the work to stop. One that comes a second later ends the
/// command.
class GentleInterrupt {
 public:
  GentleInterrupt();
  ~GentleInterrupt();
  GentleInterrupt(const GentleInterrupt&) = delete;
  GentleInterrupt& operator=(const GentleInterrupt&) = delete;

  [[nodiscard]] static bool came();
};

/// As Ctrl-C does, for work that was stopped with nothing to show.
void end_by_interrupt();

/// An interrupt from now on removes this file, if it is still there.
void remove_on_interrupt(const std::filesystem::path& path);

}  // namespace wayfield::cli
