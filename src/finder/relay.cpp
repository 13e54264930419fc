#include "finder/relay.hpp"

#include <algorithm>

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
  begin_row(choice, false);
}

void Relay::begin_row(const Choice& choice, bool after_trial) {
  choice_ = &choice;
  trial_ = after_trial || choice.trial == nullptr ? 0 : choice.trial(task_);
  const KernelType& type = (trial_ == 0 ? choice : choose(request_, choice_)).kernel;
  task_.every_tie = tidy_ && !type.breaks_ties;
  running_ = &kernel(type);
  running_->begin(task_);
}

bool Relay::advance(std::uint64_t& budget) {
  for (;;) {
    const std::uint64_t paid = std::min(debt_, budget);
    debt_ -= paid;
    budget -= paid;
    if (ended_ || budget == 0) return ended_ && debt_ == 0;

    const auto allowed =
        Budget(std::min<std::uint64_t>(budget, trial_ == 0 ? Budget{1} << 62 : trial_));
    Budget left = allowed;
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
      ended_ = true;
    }
  }
}

}  // namespace wayfield::detail
