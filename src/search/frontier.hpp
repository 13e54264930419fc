#pragma once

#include <algorithm>
#include <bit>
#include <type_traits>
#include <vector>

#include "search/bucket_queue.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {

/// A route must be better by more than rounding, or equal routes would replace each other.
inline constexpr double kClearly = 1 + 0x1p-47;

/// Gives a real number its bucket. Past 2^52 every value has its own, and its bits keep the order.
struct RealBuckets {
  double per_unit = 1;

  std::uint64_t operator()(double total) const {
    const double buckets = total * per_unit;
    return buckets < 0x1p52 ? std::uint64_t(std::int64_t(buckets))
                            : std::bit_cast<std::uint64_t>(buckets);
  }
};

/// The nodes that wait to be expanded, by their totals: the `cost` so far plus an estimate.
template <class Node, class Buckets>
class Frontier {
 public:
  using Cost = decltype(Node::cost);

  /// Empties it. No total will be under `least`. `listener` hears of each node that joins.
  void begin(Buckets buckets, Cost least, Cost bound,
             std::function<void(const Node&)> listener = {}) {
    bucket_of_ = buckets;
    bound_ = bound;
    last_bucket_ = bucket_of_(bound);
    queue_.listen(std::move(listener));
    queue_.clear(std::min(bucket_of_(least), last_bucket_));
  }

  /// Only totals under the bound are wanted.
  [[nodiscard]] Cost bound() const { return bound_; }
  void lower_bound_to(Cost bound) { last_bucket_ = bucket_of_(bound_ = std::min(bound_, bound)); }
  /// It may rise, for a search that drops no node for being past it.
  void move_bound_to(Cost bound) { last_bucket_ = bucket_of_(bound_ = bound); }
  /// Whether a node with this total would come out as soon as the last one did.
  [[nodiscard]] bool is_due(Cost total) const { return bucket_of_(total) <= queue_.current(); }
  /// Whether the node that came out last is past the bound. It seldom needs to call `total()`.
  [[nodiscard]] bool past_bound(const auto& total) const {
    return queue_.current() >= last_bucket_ && total() * (kReal ? Cost(kClearly) : 1) >= bound_;
  }

  /// A step that is cheaper than a bucket is wide could send a search round and round within one
  /// bucket. The node that it leads to goes `in_order`, past the queue's ring.
  void push(const Node& node, Cost total, bool in_order = false) {
    // Rounding can put a total just under its parent's.
    const auto bucket = std::max(bucket_of_(total), queue_.current());
    if (in_order) [[unlikely]] {
      queue_.push_in_order(bucket, node, double(total));
    } else {
      queue_.push(bucket, node, kReal ? double(total) : 0);
    }
  }
  /// For a search that orders the nodes of a bucket by a rank of its own, the least first.
  void push_ranked(const Node& node, Cost total, double rank) {
    queue_.push_in_order(std::max(bucket_of_(total), queue_.current()), node, rank);
  }
  [[nodiscard]] bool pop(Node& node) { return queue_.pop(last_bucket_, node); }

  /// Makes room for totals as low as `least`, by queueing each node again at its `total(node)`.
  void rewind(Cost least, const auto& total) {
    if (bucket_of_(least) >= queue_.current()) return;
    std::vector<Node> waiting;
    for (Node node{}; queue_.pop(queue_.kLastKey, node);) waiting.push_back(node);
    queue_.clear(bucket_of_(least));
    for (const Node& node : waiting) push(node, total(node));
  }

 private:
  static constexpr bool kReal = std::is_floating_point_v<Cost>;

  Buckets bucket_of_{};
  Cost bound_{};
  std::uint64_t last_bucket_ = 0;
  BucketQueue<Node> queue_;
};

/// The one best-first loop: Dijkstra, "A Note on Two Problems in Connexion with Graphs" (1959), and
/// the A* of Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum
/// Cost Paths" (1968).
///
/// A bucket is not sorted, so a node may be expanded before its cheapest route is known; it is then
/// expanded again. Likewise, reaching a goal only lowers the bound. The search ends when no bucket
/// under the bound is left, and is then exact.
template <class Node, class Buckets>
Progress best_first(Frontier<Node, Buckets>& frontier, Budget& budget, const auto& outdated,
                    const auto& expand) {
  Budget left = budget;
  for (Node node{}; left != 0 && frontier.pop(node);) {
    if (outdated(node)) continue;
    --left;
    expand(node);
  }
  budget = left;
  return left != 0 ? Progress::ended : Progress::running;
}

}  // namespace wayfield::detail
