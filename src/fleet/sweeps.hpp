#pragma once

#include <functional>

#include "fleet/problem.hpp"

namespace wayfield::detail::fleet {

/// Makes the `Distances` to 16 sets of goals at once, one in each lane of a vector.
///
/// A queue visits vertices in another order for each goal, so this has none. It is Bellman and
/// Ford's method in the order of Yen, "An Algorithm for Finding Shortest Routes from All Source
/// Nodes to a Given Destination in General Networks" (1970): down the vertices and up again until
/// nothing changes. It goes by runs of vertices that are joined in a row, and only by those that
/// have changed. Where routes wind so much that this is slower, the queue takes over.
///
/// If the graph changes, its tables may still be those of the graph as it was.
class Sweeps {
 public:
  static constexpr std::size_t kLanes = 16;
  /// What a step counts for, from 1 to a few thousand.
  using Price = std::function<int(Vertex from, Vertex to)>;
  using Toll = Distances::Toll;  ///< Up to a few thousand.

  /// Without a `price` each step counts 1. So it does in the tables that the queue makes.
  explicit Sweeps(const FleetGraph& graph, const Price& price = {}, Toll toll = {});

  /// A table for each set of goals, of which there are at most `kLanes`.
  [[nodiscard]] std::vector<Distances> tables(std::span<const std::span<const Vertex>> goals,
                                              Budget& budget);

  /// The same in pieces. `advance` does a fraction of a millisecond's work, or one table by the
  /// queue, and returns its effort. Once it is no longer `busy`, the tables can be taken.
  void begin(std::vector<std::vector<Vertex>> goals);
  std::uint64_t advance();
  [[nodiscard]] bool busy() const { return stage_ != Stage::done; }
  [[nodiscard]] std::vector<Distances> take() { return std::move(made_); }

 private:
  enum class Stage : std::uint8_t { clear, down, up, copy, queue, done };
  struct alignas(2 * kLanes) Lanes : std::array<std::uint16_t, kLanes> {};
  /// Steps side by side, from some vertices of one run to as many of another.
  struct Strip {
    Vertex from;
    Vertex to;
    std::uint32_t length;
    std::uint32_t from_run;
  };
  struct Run {
    Vertex first_vertex;
    std::uint32_t first_strip;  ///< Of those that lead into it.
    std::uint32_t first_price;
  };

  void find_strips(Vertex first, Vertex end);
  void enter(Stage stage);
  std::uint64_t clear();
  std::uint64_t sweep();
  std::uint64_t spread(std::size_t run);
  std::uint64_t copy_out();

  const FleetGraph* graph_;
  Toll toll_;
  Isa isa_ = chosen_isa();
  std::vector<Run> runs_;  ///< A last entry marks the ends.
  std::vector<std::uint32_t> run_of_;
  std::vector<Strip> strips_;
  std::vector<std::uint16_t> strip_prices_;
  std::vector<std::uint16_t> back_prices_;   ///< Of the step from each vertex to the one before.
  std::vector<std::uint16_t> forth_prices_;  ///< Likewise to the one after.
  std::uint16_t dearest_ = 1;

  std::vector<std::vector<Vertex>> goals_;
  std::vector<Distances> made_;
  Stage stage_ = Stage::done;
  std::size_t cursor_ = 0;     ///< How far the stage has come.
  std::uint64_t spent_ = 0;    ///< On the sweeps for these goals.
  std::vector<Lanes> lanes_;   ///< For each vertex, in whole blocks of 8.
  std::vector<Word> changed_;  ///< A bit for each run.
  bool given_up_ = false;
};

}  // namespace wayfield::detail::fleet
