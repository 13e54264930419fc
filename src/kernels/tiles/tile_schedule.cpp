#include "kernels/tiles/tile_schedule.hpp"

#include <algorithm>
#include <thread>

#include "base/fail.hpp"
#include "base/parallel.hpp"

namespace wayfield::detail {
namespace {

/// The lock is held for far less time than a thread takes to fall asleep and wake.
void take_awake(std::unique_lock<std::mutex>& lock) {
  constexpr int kPatience = 1000;  // After that, its holder must have lost the processor.
  for (int tries = 0; tries < kPatience; ++tries) {
    if (lock.try_lock()) return;
  }
  lock.lock();
}

}  // namespace

void TileSchedule::begin(const TileScene& scene, std::span<const Cell> starts, double bound) {
  scene_ = &scene;
  front_ = back_ = 0;
  out_of_memory_ = false;
  queue_.clear(scene.estimate);
  wake(starts, bound);
}

void TileSchedule::wake(std::span<const Cell> cells, double bound) {
  for (const Cell cell : cells) {
    queue_.wake_cell(cell, scene_->costs[scene_->steps.shape.id(cell)] + scene_->to_go(cell));
  }
  refill(bound);
}

void TileSchedule::refill(double bound) {
  // A long line would take tiles before their time where few are awake. A route has one thread.
  const std::uint64_t share = scene_->estimate == nullptr ? queue_.waiting() / 2 : 0;
  const std::uint64_t length = std::clamp<std::uint64_t>(share, 1, kLongestLine);
  for (Tile tile; back_ - front_ < length && queue_.pop(bound, tile); ++back_) {
    std::uint64_t earliest = back_;
    while (earliest > front_ && !tiling_.overlap(job(earliest - 1).tile, tile)) --earliest;
    job(back_) = {tile, earliest};
  }
}

TileSchedule::Job* TileSchedule::claim() {
  for (std::uint64_t number = front_; number < back_; ++number) {
    Job& next = job(number);
    if (next.started || next.earliest > front_) continue;
    next.started = true;
    if (queue_.first_visit(next.tile)) listener_.prepare(tiling_.block(next.tile));
    return &next;
  }
  return nullptr;
}

void TileSchedule::retire() {
  while (!ended() && job(front_).finished) {
    const Job& done = job(front_++);
    queue_.wake_neighbours(done.tile, done.settled);
    const double bound = listener_.hear(tiling_.block(done.tile), done.settled);
    if (listener_.wants_quiet()) {
      if (!ended()) continue;
      listener_.use_quiet(queue_);
    }
    refill(bound);
  }
}

void TileSchedule::work(TileSweeper& sweeper) {
  std::unique_lock lock(mutex_);
  // Only what holds the lock allocates.
  const bool had_memory = within_memory([&] {
    while (!ended() && !out_of_memory_ && !listener_.wants_pause()) {
      Job* mine = claim();
      const Wake wake = mine == nullptr ? Wake{} : queue_.take(mine->tile);
      lock.unlock();
      if (mine == nullptr) {
        std::this_thread::yield();
      } else {
        sweeper.settle(*scene_, tiling_.corner(mine->tile), wake, mine->settled);
      }
      take_awake(lock);
      if (mine != nullptr) mine->finished = true;
      retire();
    }
  });
  out_of_memory_ |= !had_memory;
}

void TileSchedule::run(unsigned threads) {
  threads = thread_count({.threads = threads}, kLongestLine / 2);
  const auto make_sweeper = tiling_.bricks() ? make_brick_sweeper : make_tile_sweeper;
  while (sweepers_.size() < threads) sweepers_.push_back(make_sweeper(isa_));
  const Status status =
      in_parallel(threads, {.threads = threads},
                  [this](unsigned thread, std::size_t) { work(*sweepers_[thread]); });
  if (status != Status::found || out_of_memory_) fail_for_memory();
}

}  // namespace wayfield::detail
