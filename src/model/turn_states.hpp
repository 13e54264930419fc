#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "model/turn_costs.hpp"

namespace wayfield::detail {

class Model;

/// All that the rules about turns need to know of a route so far.
struct TurnState {
  TurnState() = default;
  explicit TurnState(Heading facing, unsigned steps = 0)
      : heading(std::uint16_t(facing)), run(std::uint16_t(steps)) {}

  std::uint16_t heading = 0;
  /// The steps taken in that heading, as far as they are counted. It is 0 at a start and after a
  /// link, and always where no rule limits runs.
  std::uint16_t run = 0;

  friend bool operator==(TurnState, TurnState) = default;
};

/// How far the steps of a run must be counted. Without a `most`, counting stops at the `least`.
struct RunLimits {
  static constexpr std::size_t kUsualLegs = 64;

  RunLimits() = default;
  /// A route has at most so many legs. Limits that none can reach on this lattice are brought
  /// within it.
  RunLimits(const Lattice& lattice, const Rules& rules, std::size_t legs = kUsualLegs);

  /// How many values a `TurnState::run` may have.
  [[nodiscard]] unsigned values() const { return most != 0 ? most + 1 : least > 1 ? least + 1 : 1; }

  unsigned least = 1;
  unsigned most = 0;  ///< 0 if there is none.
};

/// The rules about turns and runs and a query's headings, as a weighted automaton that reads the
/// headings of a route's steps. A search over its product with the cells is that of Barrett, Jacob
/// and Marathe, "Formal-Language-Constrained Path Problems" (2000).
///
/// Backward it reads the steps from last to first, so a state tells of the steps that lie ahead. An
/// agent that may face any way is in each heading at once.
class TurnStates {
 public:
  struct Next {
    TurnState state;
    double cost;  ///< Of the turn. Infinity forbids the step.
  };

  /// Just one state, where turns do not matter. Nothing may be read with it.
  TurnStates() = default;
  /// The headings are in degrees, and have been checked. The model outlives it.
  TurnStates(const Model& model, bool backward, std::optional<double> start_heading,
             std::optional<double> goal_heading);

  [[nodiscard]] unsigned size() const { return headings_ * runs_ + (is_pinned() ? 1 : 0); }
  [[nodiscard]] unsigned number(TurnState state) const { return state.heading * runs_ + state.run; }
  [[nodiscard]] bool counts_runs() const { return runs_ > 1; }
  void for_each(const auto& visit) const {
    for (Heading heading = 0; heading < headings_; ++heading) {
      for (unsigned run = 0; run < runs_; ++run) visit(TurnState(heading, run));
    }
    if (is_pinned()) visit(pin());
  }
  /// The states of an agent that may face any way, as it does when it comes out of a link.
  void for_each_free(const auto& visit) const {
    for (Heading heading = 0; heading < headings_; ++heading) visit(TurnState(heading));
  }
  /// Those in which reading begins.
  void for_each_first(const auto& visit) const {
    if (is_pinned()) return visit(pin());
    if (!backward_ && start_ != kAny) return visit(TurnState(start_));
    for_each_free(visit);
  }

  [[nodiscard]] Next after(TurnState state, Heading heading) const {
    if (state.heading == headings_) [[unlikely]] {
      return {TurnState(heading, runs_ > 1 ? 1 : 0), heading == goal_ ? 0 : kInfinity};
    }
    // Backward, the two steps of a turn are met in the other order.
    const double turn =
        backward_ ? (*costs_)(heading, state.heading) : (*costs_)(state.heading, heading);
    if (runs_ == 1) return {TurnState(heading), turn};
    if (heading != state.heading)
      return {TurnState(heading, 1), may_stop(state) ? turn : kInfinity};
    if (state.run + 1U < runs_) return {TurnState(heading, state.run + 1U), 0};
    return {state, limits_.most == 0 ? 0 : kInfinity};
  }
  /// Whether its run is long enough to end in a turn, at a link or at the end of the route.
  [[nodiscard]] bool may_stop(TurnState state) const {
    return state.run == 0 || state.run >= limits_.least;
  }
  /// What it costs to end in a state: backward, the turn from the start heading. Infinity forbids
  /// it.
  [[nodiscard]] double ending(TurnState state) const;
  /// Of a backward automaton: what it costs to go on from a forward state into one of its own.
  [[nodiscard]] double joining(TurnState forward, TurnState own) const;

  /// Whether any `ending` is above 0.
  [[nodiscard]] bool limits_endings() const {
    return limits_.least > 1 || (backward_ ? start_ : goal_) != kAny;
  }
  /// Backward with a goal heading, reading begins in a state of its own that allows no turn.
  [[nodiscard]] bool is_pinned() const { return backward_ && goal_ != kAny; }
  /// Any state but that one can go on as any other does, for no more than this.
  [[nodiscard]] double margin() const { return runs_ == 1 ? costs_->dearest : kInfinity; }
  /// Whether a state may be wanted even so, since no turn on the spot meets the goal heading.
  [[nodiscard]] bool faces_goal(TurnState state) const {
    return state.heading == goal_ && !backward_;
  }
  /// The first and one past the last of the runs in its heading that allow all that its own does.
  [[nodiscard]] std::pair<unsigned, unsigned> better_runs(TurnState state) const {
    if (limits_.most == 0) return {state.run == 0 ? runs_ : state.run + 1U, runs_};
    return {limits_.least, state.run};
  }
  /// Whether one state is the other, or has such a run.
  [[nodiscard]] bool replaces(TurnState one, TurnState other) const {
    const auto [first, end] = better_runs(other);
    return one == other || (one.heading == other.heading && one.run >= first && one.run < end);
  }

 private:
  static constexpr Heading kAny = ~Heading{0};

  [[nodiscard]] TurnState pin() const { return TurnState(headings_); }

  const TurnCosts* costs_ = nullptr;
  Heading headings_ = 1;
  RunLimits limits_;
  unsigned runs_ = 1;
  bool backward_ = false;
  Heading start_ = kAny;
  Heading goal_ = kAny;
};

}  // namespace wayfield::detail
