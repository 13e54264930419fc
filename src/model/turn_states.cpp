#include "model/turn_states.hpp"

#include <algorithm>
#include <numeric>

#include "model/model.hpp"

namespace wayfield::detail {

RunLimits::RunLimits(const Lattice& lattice, const Rules& rules, std::size_t legs)
    : least(unsigned(rules.min_run)), most(unsigned(rules.max_run.value_or(0))) {
  const auto side = unsigned(std::max(lattice.shape.width, lattice.shape.height));
  if (lattice.wraps()) {
    // Once a run is long enough, no leg of a cheapest route need come round to a cell again.
    const auto [width, height] = lattice.doubled_size();
    const std::uint64_t lap =
        lattice.wrap == Wrap::xy ? std::lcm<std::uint64_t, std::uint64_t>(width, height) : side;
    if (most >= least + legs * lap) most = 0;
    return;
  }
  least = std::min(least, side);
  if (most + 1 >= side) most = 0;
}

TurnStates::TurnStates(const Model& model, bool backward, std::optional<double> start_heading,
                       std::optional<double> goal_heading)
    : costs_(&model.turns()),
      headings_(costs_->headings),
      limits_(model.grid(), model.rules()),
      runs_(limits_.values()),
      backward_(backward) {
  if (start_heading) start_ = model.moves().heading_at(*start_heading).value_or(kAny);
  if (goal_heading) goal_ = model.moves().heading_at(*goal_heading).value_or(kAny);
}

double TurnStates::ending(TurnState state) const {
  if (!may_stop(state)) return kInfinity;
  if (!backward_) return goal_ == kAny || state.heading == goal_ ? 0 : kInfinity;
  if (start_ == kAny) return 0;
  if (state == pin()) return start_ == goal_ ? 0 : kInfinity;
  return (*costs_)(start_, state.heading);
}

double TurnStates::joining(TurnState forward, TurnState own) const {
  if (own == pin()) return forward.heading == goal_ && may_stop(forward) ? 0 : kInfinity;
  if (forward.heading != own.heading) {
    return may_stop(forward) && may_stop(own) ? (*costs_)(forward.heading, own.heading) : kInfinity;
  }
  const unsigned run = unsigned{forward.run} + own.run;
  const bool too_short = run != 0 && run < limits_.least;
  return too_short || (limits_.most != 0 && run > limits_.most) ? kInfinity : 0;
}

}  // namespace wayfield::detail
