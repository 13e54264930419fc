#pragma once

#include <optional>

#include "fleet/deadlocks.hpp"
#include "fleet/incumbent.hpp"
#include "fleet/prover.hpp"

namespace wayfield::detail::fleet {

/// Gives `Deadlocks` and the `Prover` a share of the effort that follows their hope of success.
/// What they prove holds for every choice of goals.
class Proofs {
 public:
  Proofs(const Problem& problem, std::uint64_t seed);
  Proofs(const Proofs&) = delete;
  Proofs& operator=(const Proofs&) = delete;

  /// Takes the share that goes with so much `effort` of the other solvers.
  void run(Budget& budget, std::uint64_t effort, Incumbent& best);
  /// Where there is known to be no plan: tries for about so much effort to say who is stuck.
  void find_deadlock(Budget& budget, std::uint64_t effort, Incumbent& best);

 private:
  /// Makes another of the tables of `ends_`, or returns true if it has them all.
  bool is_ready(Budget& budget);
  void raise_bound(Budget& budget, std::uint64_t effort, Incumbent& best);

  const Problem& problem_;
  std::uint64_t seed_;
  std::deque<Distances> tables_;  ///< To sets of goals.
  Ends ends_;
  std::optional<Deadlocks> deadlocks_;
  std::optional<Prover> prover_;
  /// The effort that each may still spend. A long step leaves a debt.
  std::int64_t deadlocks_credit_ = 0;
  std::int64_t prover_credit_ = 0;
};

}  // namespace wayfield::detail::fleet
