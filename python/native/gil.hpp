#pragma once

// Long calls let go of the GIL. Everything that says who may use what is guarded by the GIL itself.

#include <nanobind/nanobind.h>

#include <chrono>
#include <optional>

#include "wayfield/grid.hpp"
#include "wayfield/query.hpp"

namespace wayfield::python {

namespace nb = nanobind;

/// Lets other Python threads run until it goes out of scope.
class Released {
 public:
  Released() : thread_(PyEval_SaveThread()) {}
  Released(const Released&) = delete;
  Released& operator=(const Released&) = delete;
  ~Released();

 private:
  PyThreadState* thread_;
};

/// Counts its thread among a grid's readers, or its waiting edits, for as long as it lives.
class Turn {
 public:
  explicit Turn(int& count);
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn();

  /// For a child process, in which the threads that did not fork will never end their turns.
  static void forget_other_threads();

 private:
  int& count_;
};

/// A grid, and who is using it without the GIL. Searches share it. An edit waits for them to end,
/// and then keeps the GIL, so nothing that holds the GIL needs a turn in order to read.
class SharedGrid {
 public:
  explicit SharedGrid(Grid grid) : grid_(std::move(grid)) {}

  [[nodiscard]] const Grid& read() const { return grid_; }
  /// No Python code may run between this and the end of the edit.
  [[nodiscard]] Grid& edit();

  /// Keeps edits out while it lives.
  class Reading {
   public:
    explicit Reading(SharedGrid& grid) : turn_(grid.after_edits().readers_) {}

   private:
    Turn turn_;
  };

 private:
  SharedGrid& after_edits();

  Grid grid_;
  int readers_ = 0;
  int waiting_edits_ = 0;
};

/// Runs the engine on a grid without the GIL. Now and then it takes the GIL back, to hear Ctrl-C
/// and to tell `progress`, a callable or None, of the share that is done.
class Call {
 public:
  explicit Call(SharedGrid& grid, unsigned threads = 1, nb::handle progress = nb::none())
      : reading_(grid), threads_(threads), progress_(progress) {}

  /// Returns `job(work)`, or raises what a signal handler or `progress` raised.
  template <class Job>
  auto run(const Job& job) {
    auto result = [&] {
      const Released released;
      return job(Work{threads_, [this](double share) { return carry_on(share); }});
    }();
    if (raised_) throw nb::python_error();
    return result;
  }

 private:
  bool carry_on(double share);

  SharedGrid::Reading reading_;
  unsigned threads_;
  nb::handle progress_;
  std::optional<std::chrono::steady_clock::time_point> next_look_;
  bool raised_ = false;
};

}  // namespace wayfield::python
