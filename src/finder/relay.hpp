#pragma once

#include <map>
#include <memory>

#include "finder/kernel_table.hpp"
#include "search/repair.hpp"
#include "search/ring_bound.hpp"
#include "search/tie_search.hpp"

namespace wayfield::detail {

/// Runs one task through as many kernels as it takes, in slices. It makes every hand-over: from a
/// kernel on trial, from one that gives up, and to the search that breaks ties.
class Relay {
 public:
  Relay(Model& model, CellLabels& labels, const IndexData* index)
      : model_(model), labels_(labels), index_(index) {}

  /// It is made on first use, and then kept.
  Kernel& kernel(const KernelType& type);

  /// `choice` is the first that fits the request. A `tidy` route or field does not wander.
  void begin(const Request& request, const Choice& choice, const Task& task, bool tidy);
  /// Takes one from `budget` for each expansion, and stops at 0. What a kernel overdraws is taken
  /// from later budgets. True when the search has ended.
  [[nodiscard]] bool advance(std::uint64_t& budget);
  /// Has the next slices repair the search, even one that has ended, for the edits after a
  /// revision. Its goals still stand, and `now` has its starts and obstacles. False if it must
  /// begin again.
  [[nodiscard]] bool follow_edits(std::uint64_t since, const Task& now, StartCost start_cost);
  /// After the end, the kernel that has the answer.
  [[nodiscard]] Kernel& finisher() const { return *running_; }
  /// The row that it belongs to.
  [[nodiscard]] const Choice& row() const { return *row_; }

 private:
  void begin_row(const Choice& choice, bool after_trial);
  [[nodiscard]] bool estimate_holds(std::span<const Rect> edits);
  void repair(Budget& budget);

  Model& model_;
  CellLabels& labels_;
  const IndexData* index_;
  std::map<const KernelType*, std::unique_ptr<Kernel>> kernels_;
  std::unique_ptr<TieSearch> tie_search_;
  std::unique_ptr<Repair> repair_;

  Request request_;
  Task task_;
  const Choice* choice_ = nullptr;
  const Choice* row_ = nullptr;  ///< That, or the one on trial before it.
  Kernel* running_ = nullptr;
  Budget trial_ = 0;  ///< What is left of it.
  std::uint64_t debt_ = 0;
  bool tidy_ = false;  ///< There are ties to break.
  bool ended_ = false;

  std::uint64_t spent_ = 0;  ///< Since the last hand-over.
  // What the estimate rests on, as it was before the latest edits.
  Profile profile_;
  RingBound rings_;
  std::uint64_t link_edits_ = 0;
};

}  // namespace wayfield::detail
