#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "wayfield/grid.hpp"
#include "wayfield/query.hpp"
#include "wayfield/rules.hpp"

namespace wayfield {

namespace detail {
struct IndexData;
}  // namespace detail

/// Work done beforehand on one grid under one set of rules, which makes routes faster and changes
/// no cost. Make a `Pathfinder` from it; "wayfield/io.hpp" saves and loads it. It keeps the cells
/// alive and never changes: copies share it, and any threads may use it at once.
/// An index that was moved from may only be assigned to or destroyed.
class Index {
 public:
  /// Builds it on the caller's thread. Throws `Error` with the text of `refusal`.
  explicit Index(const Grid& grid, const Rules& rules = {});
  /// The same, but nothing if `work` cancels it. The number of threads changes nothing in it.
  [[nodiscard]] static std::optional<Index> build(const Grid& grid, const Rules& rules,
                                                  const Work& work);

  /// Why this grid can have no index under these rules, if it cannot.
  [[nodiscard]] static std::optional<std::string> refusal(const Grid& grid, const Rules& rules);

  [[nodiscard]] const Rules& rules() const;
  /// True once the grid has been edited. It can then no longer be saved. Routes stay exact, and
  /// pathfinders go on using it wherever it still holds.
  [[nodiscard]] bool outdated() const;
  /// The memory that it takes. It is 0 where no index would make routes faster.
  [[nodiscard]] std::size_t bytes() const;

 private:
  friend struct detail::Access;
  explicit Index(std::shared_ptr<const detail::IndexData> data);

  std::shared_ptr<const detail::IndexData> data_;
};

}  // namespace wayfield
