#include "heap.hpp"

#include <cstdlib>

#include "io/large_vector.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace wayfield::cli {

#ifdef __GLIBC__
namespace {

/// Each stage frees about what the next one needs, so this much is kept, not faulted in again.
constexpr int kKept = 8 << 20;
/// A larger block is mapped apart, and goes back to the system when it is freed.
constexpr int kLargestOnHeap = 1 << 20;

/// Grows the heap, and has it continue on large pages once a tiny job's needs are passed: one of
/// them costs as much as a hundred small ones, and holds five hundred.
void continue_on_large_pages() {
  constexpr std::size_t kTinyJob = std::size_t{256} << 10;
  constexpr std::size_t kAhead = 2 * io::kLargePage;
  constexpr std::size_t kBlock = kTinyJob + io::kLargePage + kAhead;
  static_assert(kBlock < kKept, "it must come from the heap, and stay there");
  mallopt(M_MMAP_THRESHOLD, kKept);
  auto* block = static_cast<char*>(std::malloc(kBlock));
  if (block == nullptr) return;
  const std::size_t skipped = io::bytes_to_large_page(block + kTinyJob);
  io::prefer_large_pages(block + kTinyJob + skipped, kAhead);
  // The heap begins anywhere. What stays of the block, never touched, brings it up to the place.
  [[maybe_unused]] static const void* const volatile spacer = std::realloc(block, skipped + 1);
}

}  // namespace

void prepare_heap() {
  mallopt(M_TRIM_THRESHOLD, kKept);
  continue_on_large_pages();
  mallopt(M_MMAP_THRESHOLD, kLargestOnHeap);
}
#else
void prepare_heap() {}
#endif

}  // namespace wayfield::cli
