#pragma once

#include <list>
#include <optional>
#include <unordered_map>

#include "fleet/local_guide.hpp"
#include "fleet/pibt.hpp"

namespace wayfield::detail::fleet {

/// LaCAM (Okumura, 2023): a depth-first search over the configurations of the whole fleet. PIBT
/// makes one successor at a time, and each return to a configuration dictates other steps to its
/// most urgent agents, until every successor has been made. A search that stalls starts again with
/// twice the patience, so it is complete as far as its memory goes.
class Lacam {
 public:
  enum class Outcome { found, impossible, not_yet };
  static constexpr std::size_t kMemory = std::size_t{384} << 20;

  /// It starts again whenever it holds `memory` bytes. The problem must outlive it.
  Lacam(const Problem& problem, std::uint64_t seed, std::size_t memory = kMemory);

  /// From now on it follows a `LocalGuide`: far slower, but for far cheaper plans in a crowd.
  void follow_guide() { guide_.emplace(problem_, random_.next()); }
  /// Makes it search only on from where the `trunk` stands. The trunk must not run in the
  /// meantime, and `impossible` then proves nothing.
  void branch_from(const Lacam& trunk);
  /// Whether it has had to start again.
  [[nodiscard]] bool has_restarted() const { return restarted_; }

  /// Goes on until it has an answer, has spent about `effort` more, or the budget ends. How the
  /// effort is sliced does not change the answer.
  Outcome run(Budget& budget, std::uint64_t effort = ~std::uint64_t{0});
  /// Once they are `found`.
  [[nodiscard]] Tracks tracks() const;

 private:
  struct Node {
    std::vector<Vertex> at;
    std::vector<Agent> order;  ///< Those longest away from their goals come first.
    const Node* parent = nullptr;
    /// Its next successor dictates the steps of the first `dictated` agents. The digits of
    /// `choice` say which, so the paper's tree of constraints needs no memory.
    std::uint32_t dictated = 0;
    std::uint64_t choice = 0;
    bool exhausted = false;
  };
  using Nodes = std::list<Node>;

  void start();
  void expand(Budget& budget);
  bool dictate(Node& node);
  void visit(const Node* parent);

  const Problem& problem_;
  std::vector<const Distances*> distances_;
  std::vector<Agent> by_distance_;
  Random random_;
  Pibt pibt_;
  std::optional<LocalGuide> guide_;
  std::size_t most_nodes_;
  Outcome outcome_ = Outcome::not_yet;
  Nodes open_;  ///< The search goes on from the last.
  Nodes exhausted_;
  std::unordered_multimap<std::uint64_t, Nodes::iterator> known_;  ///< By a hash of `at`.
  std::vector<Vertex> next_;
  const Node* root_ = nullptr;  ///< In the trunk, if there is one.
  bool restarted_ = false;
  std::uint64_t salt_ = 0;
  Tick nearest_ = 0;           ///< The least sum of distances since the last start.
  std::uint64_t stalled_ = 0;  ///< How many successors were tried since that fell.
  std::uint64_t patience_ = 256;
};

}  // namespace wayfield::detail::fleet
