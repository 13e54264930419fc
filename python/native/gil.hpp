#pragma once

// Long calls let go of the GIL. Everything that says who may use what is guarded by the GIL itself.

#include <nanobind/nanobind.h>

#include <chrono>
#include <cstdint>
#include <forward_list>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "wayfield/map.hpp"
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

/// Counts its thread among the readers of something, or its waiting edits, for as long as it lives.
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

/// Who is using something without the GIL. Searches share it. An edit waits for them to end, and
/// then keeps the GIL, so nothing that holds the GIL needs a turn in order to read.
class Shared {
 public:
  /// The count that a reader's `Turn` joins, once no edit is waiting.
  int& readers();

 protected:
  void wait_for_readers(const char* noun);

 private:
  int readers_ = 0;
  int waiting_edits_ = 0;
};

class SharedReservations : public Shared {
 public:
  explicit SharedReservations(Reservations table) : table_(std::move(table)) {}

  [[nodiscard]] const Reservations& read() const { return table_; }
  /// No Python code may run between this and the end of the edit.
  [[nodiscard]] Reservations& edit();
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  Reservations table_;
  std::uint64_t revision_ = 0;
};

/// The tables of busy cells that some queries read.
using Tables = std::vector<std::shared_ptr<SharedReservations>>;

class SharedGrid : public Shared {
 public:
  explicit SharedGrid(Grid grid) : grid_(std::move(grid)) {}

  [[nodiscard]] const Grid& read() const { return grid_; }
  /// No Python code may run between this and the end of the edit.
  [[nodiscard]] Grid& edit();

  [[nodiscard]] MapView view(const Rules& rules, const Frame* frame = nullptr,
                             Systems* systems = nullptr) const {
    MapView map(grid_, rules, frame, systems);
    map.cut_edges = cut_edges;
    map.burnt_walls = &burnt_walls;
    return map;
  }

  /// As in a `Map`. It is set while the grid is being made.
  CutEdges cut_edges;
  BurntWalls burnt_walls;
  std::optional<OccupancyReading> occupancy;

  /// Keeps edits out of the grid and the tables while it lives.
  class Reading {
   public:
    explicit Reading(SharedGrid& grid, Tables tables = {});

   private:
    Tables tables_;
    std::optional<Turn> turn_;
    std::forward_list<Turn> table_turns_;
  };

 private:
  Grid grid_;
};

/// What `rule`, a function of a step's numbers, returns. It needs the GIL. An exception stays set,
/// and makes this and each later price NaN, which ends the search.
[[nodiscard]] double price_by(nb::handle rule, const Step& step);

/// Returns `job()`, for which it lets go of the GIL, unless a step rule will need that. Taking it
/// back from a busy thread costs 5 ms each time, and other threads get their turns while the rule
/// runs. Raises what Python code inside the job raised.
template <class Job>
auto run_engine(bool has_step_rule, const Job& job) {
  auto result = [&] {
    std::optional<Released> released;
    if (!has_step_rule) released.emplace();
    return job();
  }();
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
  return result;
}

/// Runs the engine on a grid without the GIL. Now and then it takes the GIL back, to hear Ctrl-C
/// and to tell `progress`, a callable or None, of the share that is done.
class Call {
 public:
  /// A step rule runs on the caller's thread alone: others would only queue for the GIL.
  explicit Call(SharedGrid& grid, unsigned threads = 1, nb::handle progress = nb::none(),
                const StepRule& rule = {}, Tables tables = {})
      : reading_(grid, std::move(tables)),
        threads_(rule.price ? 1 : threads),
        progress_(progress),
        has_step_rule_(bool(rule.price)) {}

  /// Returns `job(work)`, or raises what a signal handler, `progress` or the step rule raised.
  template <class Job>
  auto run(const Job& job) {
    return run_engine(has_step_rule_, [&] {
      return job(Work{threads_, [this](double share) { return carry_on(share); }});
    });
  }

  /// For a job to call Python, on the caller's thread. `call` returns a new reference, or null for
  /// an exception, which ends the job.
  void call_python(const std::function<PyObject*()>& call);

 private:
  bool carry_on(double share);

  SharedGrid::Reading reading_;
  unsigned threads_;
  nb::handle progress_;
  bool has_step_rule_;
  std::optional<std::chrono::steady_clock::time_point> next_look_;
  bool raised_ = false;
};

}  // namespace wayfield::python
