#pragma once

namespace wayfield::detail {

/// Asks for each address's cache line ahead of its use, and leaves the nearest cache as it is.
[[gnu::always_inline]] inline void prefetch_outer(const auto*... addresses) {
  constexpr int kOuterCache = 2;
  (__builtin_prefetch(addresses, 0, kOuterCache), ...);
}

}  // namespace wayfield::detail
