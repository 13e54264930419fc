#pragma once

#include <cstddef>
#include <functional>

#include "wayfield/query.hpp"
#include "wayfield/route.hpp"

namespace wayfield::detail {

/// How many threads `work` allows for so many jobs; at least 1.
[[nodiscard]] unsigned thread_count(const Work& work, std::size_t jobs);

/// Calls `job(thread, index)` once for each index under `count`. The caller is thread 0, and
/// reports progress between its own jobs. Returns `found`, or `cancelled` or `out_of_memory` if it
/// stopped early. Where the system refuses a thread, the others do its share.
[[nodiscard]] Status in_parallel(std::size_t count, const Work& work,
                                 const std::function<void(unsigned, std::size_t)>& job);

/// For the part of a call that takes its progress from `first` to `last`. `work` outlives it.
[[nodiscard]] inline Work part_of(const Work& work, double first, double last) {
  if (!work.progress) return work;
  return {work.threads,
          [=, &work](double share) { return work.progress(first + share * (last - first)); }};
}

}  // namespace wayfield::detail
