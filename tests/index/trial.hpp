#pragma once

#include <optional>

#include "engine/random_query.hpp"
#include "index/tally.hpp"

namespace wayfield::test {

/// One case: a world, and a pathfinder that is asked one thing after another while the grid is
/// edited and indexes come and go. Every answer is held to the reference. It writes a file in the
/// current folder.
class Trial {
 public:
  Trial(Random& random, Tally& tally);
  void run();

 private:
  void edit();
  void use_an_index();
  void ask_for_route();
  void ask_for_routes();
  void ask_for_field();
  void ask_for_matrix();

  [[nodiscard]] Query draw_query();
  [[nodiscard]] Work draw_work();
  /// The grid as it is, with these cells blocked and under this rule. It holds until the next call.
  [[nodiscard]] const Reference& reference(const Query& query = {});
  /// One that has been asked nothing, on cells that were never edited unless they have an index.
  [[nodiscard]] Pathfinder newcomer() const;
  [[nodiscard]] Route in_slices(const Query& query, bool watched);
  void check(const Query& query, const Route& route);

  Random& random_;
  Tally& tally_;
  World world_;
  Pathfinder finder_;
  std::optional<Index> index_;
  std::optional<Search> search_;
  std::optional<Reference> plain_;
  std::optional<Reference> obstructed_;
};

}  // namespace wayfield::test
