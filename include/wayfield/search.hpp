#pragma once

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
  enum class Kind : std::uint8_t {
    reached,   ///< It joined the frontier, or was found a cheaper way.
    expanded,  ///< It was taken from the frontier.
  };

  Kind kind = Kind::reached;
  Cell cell{};
  double cost = 0;      ///< So far, from where this leg's search began.
  double estimate = 0;  ///< Of what is still to come.
};

/// Hears each event as it happens. It must not throw, or edit the grid.
using Watcher = std::function<void(const SearchEvent&)>;

/// One query run in slices, to fit a frame's budget. The grid may be edited between them, and
/// the answer is for the grid as it is when the search ends. With no edits, it finds the path that
/// `Pathfinder::route` would. It has memory of its own, so the pathfinder stays free for other
/// queries, and may go first. A search that was moved from may only be assigned to or destroyed.
class Search {
 public:
  /// A watched search goes cell by cell or jump by jump, and takes no shortcut, so that there is a
  /// search to see. Its path may be another of the same cost. An edit ends it as `stale`.
  Search(const Pathfinder& pathfinder, Query query, Watcher watcher = {});

  Search(Search&& other) noexcept;
  Search& operator=(Search&& other) noexcept;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search();

  /// Expands so many cells, and tells whether the search has ended. A slice may overrun by a
  /// tile or wave; later ones then do less. A search that edits have forced to start again more
  /// than three times makes up the lost work at once, so that it always ends.
  bool advance(std::uint64_t expansions);
  /// Ends it as `cancelled`, unless it has ended.
  void cancel();
  /// Begins another query, with the memory of this one.
  void restart(Query query);

  [[nodiscard]] bool done() const;
  /// The answer, once `done()`. Until then only `expanded` and `seconds` mean anything.
  [[nodiscard]] const Route& route() const;

 private:
  std::unique_ptr<detail::SearchData> data_;
};

}  // namespace wayfield
