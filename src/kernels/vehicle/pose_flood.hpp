#pragma once

#include <span>
#include <utility>
#include <vector>

#include "kernels/vehicle/pose_search.hpp"

namespace wayfield::detail {

/// The poses that can be reached from the starts, whatever they cost. It keeps a bit for each and
/// moves a tile of them at a time, so it covers a map in a small part of a search's time.
class PoseFlood {
 public:
  explicit PoseFlood(Roadway& roadway);

  /// It makes for the box of the goals first.
  void begin(std::span<const PoseNode> starts, Rect goals);
  /// Spreads through one more tile. False if it has all the poses already.
  bool spread();
  [[nodiscard]] bool holds(const PoseNode& pose) const {
    const Cell cell = pose.cell;
    return (bits_[index_of(pose.heading, cell.x / kSide, cell.y)] >> cell.x % kSide & 1) != 0;
  }

 private:
  static constexpr int kSide = Roadway::kSide;

  /// The rows of one heading and one column of tiles follow each other.
  [[nodiscard]] std::size_t index_of(Heading heading, int column, int y) const {
    return (std::size_t(column + margin_) * kPoseHeadings + heading) * height_ +
           std::size_t(y + margin_ * kSide);
  }
  /// True if it reached a new pose.
  bool fill(Cell place);
  void wake_around(Cell place);

  Roadway& roadway_;
  int margin_;  ///< In tiles.
  std::size_t height_;
  Buffer<Roadway::Row> bits_;
  Rect goals_;
  std::vector<std::pair<double, CellId>>
      queue_;  ///< A heap of tiles, by their distance from those.
  std::vector<bool> queued_;
};

}  // namespace wayfield::detail
