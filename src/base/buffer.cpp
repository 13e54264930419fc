#include "base/buffer.hpp"

#include <cstdint>
#include <cstdlib>

#include "base/fail.hpp"

// Under the address sanitizer everything comes from calloc, which it can watch.
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define WAYFIELD_ADDRESS_SANITIZER
#endif
#endif
#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__) && !defined(WAYFIELD_ADDRESS_SANITIZER)
#include <sys/mman.h>
#define WAYFIELD_HUGE_PAGES
#endif

namespace wayfield::detail {

#ifdef WAYFIELD_HUGE_PAGES
namespace {

// A search touches cells rows apart, so on small pages it spends its time on faults and TLB misses.
constexpr std::size_t kHugePage = std::size_t{2} << 20;

bool deserves_huge_pages(std::size_t bytes) { return bytes >= kHugePage / 2; }
std::size_t whole_pages(std::size_t bytes) { return (bytes + kHugePage - 1) & ~(kHugePage - 1); }

void* map_pages(std::size_t bytes, Pages pages) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | (pages == Pages::small ? MAP_NORESERVE : 0);
  void* mapped = mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (mapped == MAP_FAILED) fail_for_memory();
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t lead = whole_pages(address) - address;
  char* aligned = static_cast<char*>(mapped) + lead;
  if (lead != 0) munmap(mapped, lead);
  munmap(aligned + bytes, kHugePage - lead);
  madvise(aligned, bytes, pages == Pages::huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
  return aligned;
}

}  // namespace
#endif

void* allocate_zeroed(std::uint64_t wanted_bytes, [[maybe_unused]] Pages pages) {
  const auto bytes = std::size_t(wanted_bytes);
  if (bytes != wanted_bytes) fail_for_memory();
  if (bytes == 0) return nullptr;
#ifdef WAYFIELD_HUGE_PAGES
  if (deserves_huge_pages(bytes)) return map_pages(whole_pages(bytes), pages);
#endif
  void* memory = std::calloc(bytes, 1);
  if (memory == nullptr) fail_for_memory();
  return memory;
}

void release(void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef WAYFIELD_HUGE_PAGES
  if (deserves_huge_pages(bytes)) {
    munmap(memory, whole_pages(bytes));
    return;
  }
#endif
  std::free(memory);
}

}  // namespace wayfield::detail
