#include "wayfield/large_pages.hpp"

#include <cstdint>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace wayfield {

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kLargePage = std::size_t{2} << 20;
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(memory) % kLargePage;
  if (size < before + kLargePage) return;
  const std::size_t pages = (size - before) / kLargePage;
  madvise(static_cast<char*>(memory) + before, pages * kLargePage, MADV_HUGEPAGE);
#endif
}

}  // namespace wayfield
