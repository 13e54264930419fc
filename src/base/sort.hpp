#pragma once

#include <algorithm>
#include <functional>

#include "base/parts.hpp"

namespace wayfield::detail {

/// Sorts a range by a key. Each use of `std::sort` is some kilobytes of code, so a program without
/// the speed-ups has a heapsort. The two may leave equal keys in different orders.
template <class Range, class Key = std::identity>
void sort_by(Range& range, Key key = {}) {
  if (linked(kSpeedUpsPart)) {
    std::ranges::sort(range, {}, key);
  } else {
    std::ranges::make_heap(range, {}, key);
    std::ranges::sort_heap(range, {}, key);
  }
}

}  // namespace wayfield::detail
