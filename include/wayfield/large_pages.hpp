#pragma once

// Link wayfield::io.

#include <cstddef>
#include <vector>

namespace wayfield {

/// Asks the system to back memory that is not yet filled with large pages, where it has them.
void prefer_large_pages(void* memory, std::size_t size);

/// Empty, with room for a layer of `size` values. Filling a large layer is mostly page faults, and
/// a search on it misses the TLB less this way.
template <class T>
[[nodiscard]] std::vector<T> large_vector(std::size_t size) {
  std::vector<T> values;
  values.reserve(size);
  prefer_large_pages(values.data(), size * sizeof(T));
  return values;
}

}  // namespace wayfield
