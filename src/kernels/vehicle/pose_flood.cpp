#include "kernels/vehicle/pose_flood.hpp"

#include <algorithm>
#include <array>

namespace wayfield::detail {

PoseFlood::PoseFlood(Roadway& roadway)
    : roadway_(roadway),
      margin_(roadway.vehicle().stride() / kSide + 1),
      height_(std::size_t(roadway.tiles().height + 2 * margin_) * kSide) {}

void PoseFlood::begin(std::span<const PoseNode> starts) {
  bits_ = Buffer<Roadway::Row>(std::uint64_t(roadway_.tiles().width + 2 * margin_) * kPoseHeadings *
                               height_);
  queue_.clear();
  queued_.assign(roadway_.tiles().cells(), false);
  for (const auto& [cost, cell, heading] : starts) {
    bits_[index_of(heading, cell.x / kSide, cell.y)] |= 1U << cell.x % kSide;
    wake_around(Roadway::place_of(cell));
  }
}

void PoseFlood::wake_around(Cell place) {
  const Rect cells{place.x * kSide, place.y * kSide, kSide, kSide};
  for_each_cell(roadway_.tiles_around(cells, roadway_.vehicle().stride()), [&](Cell other) {
    if (!queued_[roadway_.tiles().id(other)]) queue_.push_back(other);
    queued_[roadway_.tiles().id(other)] = true;
  });
}

bool PoseFlood::spread() {
  if (queue_.empty()) return false;
  const Cell place = queue_.front();
  queue_.pop_front();
  if (with_isa(roadway_.isa(), [&] { return fill(place); })) wake_around(place);
  queued_[roadway_.tiles().id(place)] = false;
  return true;
}

bool PoseFlood::fill(Cell place) {
  using Row = Roadway::Row;
  const Roadway::Tile& tile = roadway_.tile(place);
  const Vehicle& vehicle = roadway_.vehicle();
  std::array<Row, kSide> everywhere;
  everywhere.fill(~Row{0});
  for (bool any = false;; any = true) {
    Row gains = 0;
    for (Heading heading = 0; heading < kPoseHeadings; ++heading) {
      Row* const rows = &bits_[index_of(heading, place.x, place.y * kSide)];
      if (std::equal(everywhere.begin(), everywhere.end(), rows)) continue;
      std::array<Row, kSide> reached{};
      for (const unsigned number : vehicle.into(heading)) {
        const Drive& drive = vehicle.drives()[number];
        const Cell from = Cell{place.x * kSide, place.y * kSide} - drive.offset;
        const int shift = modulo(from.x, kSide);
        const int column = (from.x - shift) / kSide;
        const Row* low = &bits_[index_of(drive.from, column, from.y)];
        const Row* high = &bits_[index_of(drive.from, column + 1, from.y)];
        const Row* legal =
            tile.legal.empty() ? everywhere.data() : &tile.legal[std::size_t{number} * kSide];
        for (std::size_t y = 0; y < kSide; ++y) {
          reached[y] |= (low[y] >> shift | high[y] << 1 << (kSide - 1 - shift)) & legal[y];
        }
      }
      for (std::size_t y = 0; y < kSide; ++y) {
        gains |= reached[y] & ~rows[y];
        rows[y] |= reached[y];
      }
    }
    if (gains == 0) return any;
  }
}

}  // namespace wayfield::detail
