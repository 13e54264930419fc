#pragma once

/// @file
/// Indexes: preprocessing that makes routes faster.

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

/// Data that is computed in advance for one grid and one set of rules. It makes routes faster and
/// does not change their costs. To use an index, make a `Pathfinder` from it. `save_index` and
/// `load_index` store it in a file.
///
/// An index keeps the grid's cells alive and never changes. Copies share its data, and any number
/// of threads may use it at once. An index that was moved from may only be assigned to or
/// destroyed.
class Index {
 public:
  /// Builds an index on the caller's thread. Throws `Error` with the text of `refusal`.
  explicit Index(const Grid& grid, const Rules& rules = {});
  /// Builds an index with the threads of `work`. Returns nothing if `work` cancels the call. The
  /// index is the same for any number of threads.
  [[nodiscard]] static std::optional<Index> build(const Grid& grid, const Rules& rules,
                                                  const Work& work);

  /// The reason why this grid cannot have an index under these rules, or nothing if it can.
  [[nodiscard]] static std::optional<std::string> refusal(const Grid& grid, const Rules& rules);

  /// The rules that the index was built for.
  [[nodiscard]] const Rules& rules() const;
  /// Whether the grid has been edited since the index was built. An outdated index cannot be saved.
  /// Routes stay exact, and pathfinders still use the index wherever it is valid.
  [[nodiscard]] bool outdated() const;
  /// The memory that the index takes. It is 0 if no index would make routes faster on this grid.
  [[nodiscard]] std::size_t bytes() const;

 private:
  friend struct detail::Access;
  explicit Index(std::shared_ptr<const detail::IndexData> data);

  std::shared_ptr<const detail::IndexData> data_;
};

}  // namespace wayfield
