#pragma once

// All that the engine uses beyond standard C++20. None of it changes a result. Without these
// extensions, or with WAYFIELD_STANDARD_CXX defined, the search by tiles is left out.

#if defined(__GNUC__) && !defined(WAYFIELD_STANDARD_CXX)
#define WAYFIELD_VECTORS
#define WAYFIELD_PRAGMA(text) _Pragma(#text)
#define WAYFIELD_UNROLL(times) WAYFIELD_PRAGMA(GCC unroll times)
#define WAYFIELD_INLINE [[gnu::always_inline]] inline
#define WAYFIELD_NOINLINE [[gnu::noinline]]
#define WAYFIELD_FLATTEN [[gnu::flatten]]
#define WAYFIELD_RESTRICT __restrict
#define WAYFIELD_PREFETCH(address, nearness) __builtin_prefetch(address, 0, nearness)
#define WAYFIELD_VECTOR_OF(bytes) [[gnu::vector_size(bytes)]]
#define WAYFIELD_SHUFFLE __builtin_shufflevector
#ifdef __x86_64__
#define WAYFIELD_X86
#define WAYFIELD_TARGET(instructions) [[gnu::target(instructions)]]
// A static initialiser may ask before the runtime has looked at the processor.
#define WAYFIELD_CPU_HAS(feature) (__builtin_cpu_init(), __builtin_cpu_supports(feature) != 0)
#endif
#else
#define WAYFIELD_UNROLL(times)
#define WAYFIELD_INLINE inline
#define WAYFIELD_NOINLINE
#define WAYFIELD_FLATTEN
#define WAYFIELD_RESTRICT
#define WAYFIELD_PREFETCH(address, nearness) static_cast<void>(address)
#endif

namespace wayfield::detail {

/// Asks for memory ahead of its use: into the nearest cache, or only into the outer ones.
WAYFIELD_INLINE void prefetch_inner(const void* address) { WAYFIELD_PREFETCH(address, 3); }
WAYFIELD_INLINE void prefetch_outer(const auto*... address) {
  (WAYFIELD_PREFETCH(address, 2), ...);
}

}  // namespace wayfield::detail
