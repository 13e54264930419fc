#include "kernels/vehicle/pose_flood.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "kernels/vehicle/row_lanes.hpp"

namespace wayfield::detail {

PoseFlood::PoseFlood(Roadway& roadway)
    : roadway_(roadway),
      margin_(roadway.vehicle().stride() / kSide + 1),
      height_(std::size_t(roadway.tiles().height + 2 * margin_) * kSide) {}

void PoseFlood::begin(std::span<const PoseNode> starts, Rect goals) {
  goals_ = goals;
  bits_ = Buffer<Roadway::Row>(std::uint64_t(roadway_.tiles().width + 2 * margin_) * kPoseHeadings *
                               height_);
  queue_.clear();
  queued_.assign(roadway_.tiles().cells(), false);
  for (const PoseNode& start : starts) {
    const Cell cell = start.cell;
    bits_[index_of(start.heading, cell.x / kSide, cell.y)] |= 1U << cell.x % kSide;
    wake_around(Roadway::place_of(cell));
  }
}

void PoseFlood::wake_around(Cell place) {
  const Rect cells{place.x * kSide, place.y * kSide, kSide, kSide};
  for_each_cell(roadway_.tiles_around(cells, roadway_.vehicle().stride()), [&](Cell other) {
    const CellId id = roadway_.tiles().id(other);
    if (queued_[id]) return;
    queued_[id] = true;
    const Cell middle{other.x * kSide + kSide / 2, other.y * kSide + kSide / 2};
    queue_.emplace_back(norm(vec(gap_to(goals_, middle))), id);
    std::ranges::push_heap(queue_, std::greater());
  });
}

bool PoseFlood::spread() {
  if (queue_.empty()) return false;
  std::ranges::pop_heap(queue_, std::greater());
  const Cell place = roadway_.tiles().cell(queue_.back().second);
  queue_.pop_back();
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
    RowLanes<Row> gains{};
    for (Heading heading = 0; heading < kPoseHeadings; ++heading) {
      Row* const rows = &bits_[index_of(heading, place.x, place.y * kSide)];
      if (std::equal(everywhere.begin(), everywhere.end(), rows)) continue;
      RowLanes<Row> reached[kRowParts]{};
      for (const unsigned number : vehicle.into(heading)) {
        const Drive& drive = vehicle.drives()[number];
        const Cell from = Cell{place.x * kSide, place.y * kSide} - drive.offset;
        const int shift = modulo(from.x, kSide);
        const int column = (from.x - shift) / kSide;
        const Row* low = &bits_[index_of(drive.from, column, from.y)];
        const Row* high = &bits_[index_of(drive.from, column + 1, from.y)];
        const Row* legal =
            tile.legal.empty() ? everywhere.data() : &tile.legal[std::size_t{number} * kSide];
        WAYFIELD_UNROLL(4)
        for (std::size_t part = 0; part < kRowParts; ++part) {
          reached[part] |=
              (part_of(low, part) >> shift | part_of(high, part) << 1 << (kSide - 1 - shift)) &
              part_of(legal, part);
        }
      }
      for (std::size_t part = 0; part < kRowParts; ++part) {
        gains |= reached[part] & ~part_of(rows, part);
        set_part(rows, part, reached[part] | part_of(rows, part));
      }
    }
    if (!any_lane(gains)) return any;
  }
}

}  // namespace wayfield::detail
