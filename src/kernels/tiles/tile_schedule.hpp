#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "kernels/tiles/tile_queue.hpp"

namespace wayfield::detail {

/// Settles tiles on any number of threads, with the outcome that one thread would have.
///
/// Tiles leave the queue for a short line. One may be settled as soon as no tile ahead of it
/// overlaps it, but its news is only heard, and the line only refilled, when it reaches the front.
/// So nothing depends on which thread was the quicker.
class TileSchedule {
 public:
  /// These are called by one thread at a time.
  struct Listener {
    /// Before a tile is first settled.
    virtual void prepare(Cuboid block) = 0;
    /// After each time, in an order that never varies. Returns the cost under which more is wanted.
    virtual double hear(Cuboid block, const Settled& settled) = 0;
    /// True if it has labels to lower itself, which it may only while no tile is in the line.
    [[nodiscard]] virtual bool wants_quiet() const = 0;
    /// It must wake each cell that it improves.
    virtual void use_quiet(TileQueue& queue) = 0;
    /// True to return from `run`, which may be called again.
    [[nodiscard]] virtual bool wants_pause() const = 0;

   protected:
    ~Listener() = default;
  };

  TileSchedule(const Tiling& tiling, Isa isa, Listener& listener)
      : tiling_(tiling), isa_(isa), listener_(listener), queue_(tiling_) {}

  /// `scene` stays as it is until the end.
  void begin(const TileScene& scene, std::span<const Cell> starts, double bound);
  /// Has the steps from some labelled cells tried again. No thread is running.
  void wake(std::span<const Cell> cells, double bound);
  void run(unsigned threads);
  [[nodiscard]] bool ended() const { return front_ == back_; }

 private:
  static constexpr std::uint64_t kLongestLine = 32;

  struct Job {
    Tile tile;
    std::uint64_t earliest = 0;  ///< It may start once the front of the line is here.
    bool started = false;
    bool finished = false;
    Settled settled{};
  };

  Job& job(std::uint64_t number) { return line_[number % kLongestLine]; }
  void refill(double bound);
  [[nodiscard]] Job* claim();
  void retire();
  void work(TileSweeper& sweeper);

  const Tiling& tiling_;
  Isa isa_;
  Listener& listener_;
  const TileScene* scene_ = nullptr;
  std::vector<std::unique_ptr<TileSweeper>> sweepers_;

  std::mutex mutex_;  ///< Guards what follows, and the listener.
  TileQueue queue_;
  std::array<Job, kLongestLine> line_{};
  std::uint64_t front_ = 0;
  std::uint64_t back_ = 0;
  bool out_of_memory_ = false;
};

}  // namespace wayfield::detail
