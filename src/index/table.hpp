#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/buffer.hpp"

namespace wayfield::detail {

/// Takes memory as a `Buffer` does: on huge pages, since an index is read all over.
template <class T>
struct TableAllocator {
  using value_type = T;

  TableAllocator() = default;
  template <class Other>
  TableAllocator(const TableAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_zeroed(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { release(memory, count * sizeof(T)); }

  friend bool operator==(TableAllocator, TableAllocator) = default;
};

template <class T>
using Table = std::vector<T, TableAllocator<T>>;

/// A position in a table that names nothing.
inline constexpr std::uint32_t kNone = ~std::uint32_t{0};

/// Whether `offsets` divides so many things among its owners.
[[nodiscard]] inline bool divides(const Table<std::uint32_t>& offsets, std::size_t things) {
  return !offsets.empty() && offsets.front() == 0 && offsets.back() == things &&
         std::ranges::is_sorted(offsets);
}

template <class... Tables>
[[nodiscard]] std::size_t bytes_of(const Tables&... tables) {
  return ((tables.size() * sizeof(typename Tables::value_type)) + ...);
}

}  // namespace wayfield::detail
