#pragma once

#include <cstdint>
#include <vector>

#include "values.hpp"

namespace wayfield::web {

/// What a watched search did, in a form that can be replayed to any step. Step n is the moment
/// after n expansions.
class Trace {
 public:
  void reset(const Grid& grid);
  void record(const SearchEvent& event);
  [[nodiscard]] val to_value() const;

 private:
  static constexpr std::uint32_t kNever = UINT32_MAX;

  std::int32_t width_ = 0;
  std::vector<std::int32_t> expansions_;  // The cell of each step.

  // For each cell.
  std::vector<std::uint32_t> reached_at_;
  std::vector<std::uint32_t> expanded_at_;
  std::vector<float> best_;

  // For each time that a cell was found a cheaper way.
  std::vector<std::int32_t> cells_;
  std::vector<std::uint32_t> steps_;
  std::vector<float> costs_;
  std::vector<float> estimates_;
};

}  // namespace wayfield::web
