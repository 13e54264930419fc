#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace wayfield::io {

/// Filling a large layer is mostly page faults, and a search on it misses the TLB less this way.
inline void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kLargePage = std::size_t{2} << 20;
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(memory) % kLargePage;
  if (size < before + kLargePage) return;
  const std::size_t pages = (size - before) / kLargePage;
  madvise(static_cast<char*>(memory) + before, pages * kLargePage, MADV_HUGEPAGE);
#endif
}

/// Empty, with room for `size` values.
template <class T>
[[nodiscard]] std::vector<T> large_vector(std::size_t size) {
  std::vector<T> values;
  values.reserve(size);
  prefer_large_pages(values.data(), size * sizeof(T));
  return values;
}

/// Adds `count` values and returns the first. Growing row by row clears them while in the cache.
template <class T>
[[nodiscard]] T* extend(std::vector<T>& values, std::size_t count) {
  values.resize(values.size() + count);
  return values.data() + values.size() - count;
}

}  // namespace wayfield::io
