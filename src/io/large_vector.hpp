#pragma once

#include <cstddef>
#include <vector>

#include "wayfield/large_pages.hpp"

namespace wayfield::io {

/// Adds `count` values and returns the first. Growing row by row clears them while in the cache.
template <class T>
[[nodiscard]] T* extend(std::vector<T>& values, std::size_t count) {
  values.resize(values.size() + count);
  return values.data() + values.size() - count;
}

}  // namespace wayfield::io
