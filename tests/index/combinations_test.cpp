// Every feature in combination. `make soak` runs a million of these cases.

#include <iostream>

#include "index/trial.hpp"
#include "support/scratch.hpp"

namespace wayfield::test {
namespace {

using Combinations = testing::InScratchFolder;

TEST_F(Combinations, OfGridsRulesGoalsEditsIndexesSlicesAndThreadsAreExact) {
  constexpr int kCases = 5000;
  Tally tally;
  for_each_seed(kCases, [&](Random& random) { Trial(random, tally).run(); });
  // The rarest kernels need that many cases to be sure of a turn.
  const bool full_share = tally.counts().at("cases") >= kCases;
  for (const auto& [what, count] : tally.counts()) {
    std::cout << "tally\t" << count << '\t' << what << '\n';
    EXPECT_TRUE(count != 0 || !full_share) << "it never occurred: " << what;
  }
}

}  // namespace
}  // namespace wayfield::test
