#pragma once

#include <cstdint>
#include <memory>

#include "wayfield/pathfinder.hpp"
#include "wayfield/query.hpp"
#include "wayfield/route.hpp"

namespace wayfield {

namespace detail {
struct SearchData;
}  // namespace detail

/// One query run in slices, to fit a frame's budget. It finds the path that `Pathfinder::route`
/// would. It has memory of its own, so the pathfinder stays free for other queries, and may go
/// first. A search that was moved from may only be assigned to or destroyed.
class Search {
 public:
  Search(const Pathfinder& pathfinder, Query query);

  Search(Search&& other) noexcept;
  Search& operator=(Search&& other) noexcept;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search();

  /// Expands at most so many cells, and tells whether the search has ended. If the grid was edited
  /// since the search began, it ends as `stale`.
  bool advance(std::uint64_t expansions);
  /// Ends it as `cancelled`, unless it has ended.
  void cancel();
  /// Begins another query, with the memory of this one.
  void restart(Query query);

  [[nodiscard]] bool done() const;
  /// The answer, once `done()`. Until then only `expanded` and `seconds` mean anything.
  [[nodiscard]] const Route& route() const;

 private:
  friend struct detail::Access;

  std::unique_ptr<detail::SearchData> data_;
};

}  // namespace wayfield
