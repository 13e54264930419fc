#pragma once

#include <string>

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

/// An interrupt from now on removes this file, if it is still there.
void remove_on_interrupt(const std::string& path);

}  // namespace wayfield::cli
