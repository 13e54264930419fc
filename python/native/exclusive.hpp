#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "module.hpp"

namespace wayfield::python {

/// Lets one call at a time use something that works in slices, on a grid that others may edit.
class Exclusive {
 public:
  /// `noun` names that thing in an error.
  Exclusive(GridHandle grid, const char* noun) : grid_(std::move(grid)), noun_(noun) {}

  void check_idle() const {
    if (!busy_) return;
    throw std::runtime_error(
        std::string("another thread, or a call under way, is advancing this ") + noun_);
  }

  /// Returns `job()`, as `run_engine` runs it. The flag is read only once it is this call's turn.
  template <class Job>
  auto run(const bool& has_step_rule, const Job& job, Tables tables = {}) {
    const SharedGrid::Reading reading(*grid_, std::move(tables));
    check_idle();
    busy_ = true;
    const std::unique_ptr<bool, void (*)(bool*)> ending(&busy_, [](bool* busy) { *busy = false; });
    return run_engine(has_step_rule, job);
  }

 private:
  GridHandle grid_;
  const char* noun_;
  bool busy_ = false;
};

}  // namespace wayfield::python
