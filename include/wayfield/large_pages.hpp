#pragma once

/// @file
/// Allocates large layers on large memory pages. Link `wayfield::io`.

#include <cstddef>
#include <vector>

namespace wayfield {

/// Asks the system to use large pages, if it has them, for memory that has not been written yet.
void prefer_large_pages(void* memory, std::size_t size);

/// Returns an empty vector with room for `size` values, on large pages where possible. It is faster
/// to fill, with fewer page faults, and faster to search, with fewer TLB misses.
template <class T>
[[nodiscard]] std::vector<T> large_vector(std::size_t size) {
  std::vector<T> values;
  values.reserve(size);
  prefer_large_pages(values.data(), size * sizeof(T));
  return values;
}

}  // namespace wayfield
