#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <semaphore>
#include <thread>
#include <vector>

#include "base/fail.hpp"
#include "base/parts.hpp"

namespace wayfield::detail {
namespace {

template <class Run>
void try_to_start(std::vector<std::thread>& threads, const Run& run, unsigned thread) {
#ifdef __cpp_exceptions
  try {
    threads.emplace_back(run, thread);
  } catch (const std::exception&) {
    return;
  }
#else
  threads.emplace_back(run, thread);
#endif
}

}  // namespace

unsigned thread_count(const Work& work, std::size_t jobs) {
  if (!linked(kThreadsPart)) return 1;
  constexpr std::size_t kMostThreads = 1024;
  const std::size_t wanted = work.threads == 0 ? std::thread::hardware_concurrency() : work.threads;
  return unsigned(std::max<std::size_t>(1, std::min({wanted, jobs, kMostThreads})));
}

Status in_parallel(std::size_t count, const Work& work,
                   const std::function<void(unsigned, std::size_t)>& job) {
  const unsigned threads = thread_count(work, count);
  // Jobs are claimed a few at a time, so that threads seldom meet over short ones.
  const std::size_t handful = std::clamp<std::size_t>(count / threads / 256, 1, 16);
  std::atomic<std::size_t> claimed = 0;
  std::atomic<Status> status = Status::found;

  const auto run = [&](unsigned thread) {
    const bool had_memory = within_memory([&] {
      for (std::size_t first = 0;
           status == Status::found && (first = claimed.fetch_add(handful)) < count;) {
        if (thread == 0 && work.progress && !work.progress(double(first) / double(count))) {
          status = Status::cancelled;
          return;
        }
        for (std::size_t index = first; index < std::min(count, first + handful); ++index) {
          job(thread, index);
        }
      }
    });
    if (!had_memory) status = Status::out_of_memory;
  };
  if (threads == 1) {
    run(0);
    return status;
  }
  std::counting_semaphore<> finished(0);
  const auto help = [&](unsigned thread) {
    run(thread);
    finished.release();
  };
  std::vector<std::thread> helpers;
  for (unsigned thread = 1; thread < threads; ++thread) try_to_start(helpers, help, thread);
  run(0);
  // A helper's last job may be long, and only this thread hears of a wish to cancel it.
  for (std::size_t busy = work.progress ? helpers.size() : 0;
       busy != 0 && status == Status::found;) {
    if (finished.try_acquire_for(std::chrono::milliseconds(20))) {
      --busy;
    } else if (!work.progress(double(count - 1) / double(count))) {
      status = Status::cancelled;
    }
  }
  for (std::thread& helper : helpers) helper.join();
  return status;
}

}  // namespace wayfield::detail
