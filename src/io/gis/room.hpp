#pragma once

// GDAL and the libraries behind it may crash where a small allocation fails. So under a limit on
// address space, work that might meet the limit is not begun.

#include <sys/mman.h>

#include <cstddef>
#include <new>

namespace wayfield::io {

/// It takes no memory.
[[nodiscard]] inline bool has_room(std::size_t megabytes) {
  void* const room = mmap(nullptr, megabytes << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return room != MAP_FAILED && munmap(room, megabytes << 20) == 0;
}

/// Enough for GDAL's own needs in one job.
inline constexpr std::size_t kJobMegabytes = 64;

inline void require_room(std::size_t megabytes = kJobMegabytes) {
  if (!has_room(megabytes)) throw std::bad_alloc();
}

}  // namespace wayfield::io
