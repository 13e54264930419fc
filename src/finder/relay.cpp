#include "finder/relay.hpp"

#include <algorithm>
#include <utility>

namespace wayfield::detail {

Kernel& Relay::kernel(const KernelType& type) {
  std::unique_ptr<Kernel>& slot = kernels_[&type];
  if (!slot) slot = type.make(model_, labels_, index_);
  return *slot;
}

void Relay::begin(const Request& request, const Choice& choice, const Task& task, bool tidy) {
  request_ = request;
  task_ = task;
  tidy_ = tidy && (request.features & kTies) != 0;
  debt_ = 0;
  ended_ = false;
  profile_ = model_.profile();
  link_edits_ = model_.grid().link_edits;
  if (task.sliced) rings_ = RingBound(model_, task);
  if (repair_) repair_->clear();
  begin_row(choice, false);
}

void Relay::begin_row(const Choice& choice, bool after_trial) {
  choice_ = &choice;
  trial_ = after_trial || choice.trial == nullptr ? 0 : choice.trial(task_);
  row_ = choice_;
  while (trial_ != 0 && row_->trial != nullptr) row_ = &choose(request_, row_);
  running_ = &kernel(row_->kernel);
  spent_ = 0;
  task_.every_tie = tidy_ && !row_->kernel.breaks_ties;
  running_->begin(task_);
}

bool Relay::advance(std::uint64_t& budget) {
  for (;;) {
    const std::uint64_t paid = std::min(debt_, budget);
    debt_ -= paid;
    spent_ += paid;
    budget -= paid;
    if (ended_ || budget == 0) return ended_ && debt_ == 0;

    const auto allowed =
        Budget(std::min<std::uint64_t>(budget, trial_ == 0 ? Budget{1} << 62 : trial_));
    Budget left = allowed;
    if (repair_ && repair_->due()) {
      repair(left);
      debt_ = std::uint64_t(allowed - left);
      continue;
    }
    const Progress progress = running_->advance(left);
    debt_ = std::uint64_t(allowed - left);
    if (progress == Progress::gave_up) {
      begin_row(choose(request_, choice_), false);
    } else if (progress == Progress::running) {
      if (trial_ != 0 && (trial_ -= allowed - left) == 0) begin_row(*choice_, true);
    } else if (task_.every_tie && running_ != tie_search_.get()) {
      if (!tie_search_) tie_search_ = std::make_unique<TieSearch>(model_, labels_);
      tie_search_->follow(*running_);
      trial_ = 0;
      (running_ = tie_search_.get())->begin(task_);
    } else {
      trial_ = 0;
      ended_ = true;
    }
  }
}

bool Relay::follow_edits(std::uint64_t since, const Task& now, StartCost start_cost) {
  task_.starts = now.starts;
  task_.start_costs = now.start_costs;
  const auto edits = model_.grid().edits_since(since);
  request_.features |= model_.profile().features;
  const Features needed = request_.features | kEdits;
  if (!edits || now.obstacles != task_.obstacles || (needed & kTurns) != 0 ||
      !only(needed, row_->kernel.handles & choice_->kernel.handles)) {
    return false;
  }
  // Edits may undo a search as fast as it goes on. Then its work grows, and its extent does not.
  constexpr std::uint64_t kMostVisits = 4;
  const bool stuck = spent_ > kMostVisits * labels_.extent();
  if (task_.goals != nullptr && (stuck || !estimate_holds(*edits))) return false;
  if (!repair_) repair_ = std::make_unique<Repair>(model_, labels_);
  running_ = &kernel(row_->kernel);
  ended_ = false;
  return repair_->add(*edits, task_, std::move(start_cost));
}

bool Relay::estimate_holds(std::span<const Rect> edits) {
  // A kernel that takes over makes its estimate anew, so each edit is judged against the last.
  const Profile& now = model_.profile();
  const Profile before = std::exchange(profile_, now);
  const RingBound rings = std::exchange(rings_, RingBound(model_, task_));
  const auto holds_goal = [&](Rect edit) {
    return std::ranges::any_of(task_.goals->cells(),
                               [&](Cell goal) { return edit.contains(goal); });
  };
  return now.features == before.features && now.charges.least >= before.charges.least &&
         now.least_friction >= before.least_friction && rings_.upholds(rings) &&
         model_.grid().link_edits == link_edits_ && task_.landmarks.costs == nullptr &&
         !(now.has(kSlopes) && std::ranges::any_of(edits, holds_goal));
}

void Relay::repair(Budget& budget) {
  if (!repair_->advance(budget)) return;
  if (!running_->resume(repair_->woken())) running_->begin(task_);
  repair_->clear();
}

}  // namespace wayfield::detail
