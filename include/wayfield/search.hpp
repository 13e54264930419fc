#pragma once

/// @file
/// A search that runs a little in each frame, and that can be watched.

#include <cstdint>
#include <functional>
#include <memory>

#include "wayfield/pathfinder.hpp"
#include "wayfield/query.hpp"
#include "wayfield/route.hpp"

namespace wayfield {

namespace detail {
struct SearchData;
}  // namespace detail

/// One thing that a search did. A cell may be reached, and now and then expanded, more than once.
struct SearchEvent {
  /// What happened to the cell.
  enum class Kind : std::uint8_t {
    reached,   ///< The cell joined the frontier, or a cheaper way to it was found.
    expanded,  ///< It was taken from the frontier.
  };

  Kind kind = Kind::reached;
  Cell cell{};
  double cost = 0;      ///< The cost so far, from where the search of this leg began.
  double estimate = 0;  ///< The heuristic's estimate of the remaining cost.
};

/// A function that is called for each event of a search. It must not throw, or edit the grid.
using Watcher = std::function<void(const SearchEvent&)>;

/// Runs one query in slices, to fit a frame's budget. The grid may be edited between slices, and
/// the answer is for the grid as it is when the search ends. With no edits, a search finds the same
/// path as `Pathfinder::route`.
///
/// A search has its own memory, so the pathfinder may answer other queries or be destroyed first. A
/// search that was moved from may only be assigned to or destroyed.
class Search {
 public:
  /// Starts a search, which `advance` then runs. With a `watcher`, the search goes cell by cell or
  /// jump by jump and takes no shortcuts, so it may find a different path of the same cost. An edit
  /// ends a watched search as `stale`.
  Search(const Pathfinder& pathfinder, Query query, Watcher watcher = {});

  Search(Search&& other) noexcept;
  Search& operator=(Search&& other) noexcept;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search();

  /// Expands about this many cells, and returns `done()`. A slice may overrun by one tile or wave
  /// of cells; later slices then do less. If edits have restarted a search more than three times,
  /// it redoes the lost work at once, so that it always ends.
  bool advance(std::uint64_t expansions);
  /// Ends the search as `cancelled`, unless it has already ended.
  void cancel();
  /// Starts another query, and reuses the memory.
  void restart(Query query);

  /// Whether the search has ended.
  [[nodiscard]] bool done() const;
  /// The answer, once `done()`. Until then only `expanded` and `seconds` mean anything.
  [[nodiscard]] const Route& route() const;

 private:
  std::unique_ptr<detail::SearchData> data_;
};

}  // namespace wayfield
