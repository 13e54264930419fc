#pragma once

#include <bit>
#include <cstring>

#include "kernels/tiles/tile_lines.hpp"

namespace wayfield::detail {

/// A bit for each row of one floor of a brick, rim included; or for each cell of a row.
using BrickBits = std::uint32_t;
inline constexpr int kLastBrickRow = kBrickRows + 1;
inline constexpr int kLastBrickFloor = kBrickFloors + 1;
inline constexpr BrickBits kWholeRow = (1U << kBrickWidth) - 1;

/// A row of a brick, as it is worked on.
template <int kLanes>
struct BrickRow {
  using Numbers = Line<double, kLanes, kBrickWidth>;

  Numbers costs;  ///< Not a number at a wall, so that no step to it or from it ever helps.
  Numbers charges;
  Vector<std::int64_t, kLanes> ways[Numbers::kRun];  ///< The directions, or 0 until a cell gains.
};

/// A working copy of those rows of a brick that a sweep has come near.
template <int kLanes>
class BrickRows {
 public:
  using Row = BrickRow<kLanes>;
  static constexpr int kPerFloor = kLastBrickRow + 1;
  static constexpr int kCount = kPerFloor * (kLastBrickFloor + 1);

  Row rows[kCount];
  BrickBits open[kCount];  ///< The cells of each row where the agent can stand.

  WAYFIELD_INLINE void begin(const TileScene& scene, Voxel corner) {
    scene_ = &scene;
    corner_ = corner;
    floor_rows_ = scene.lattice->floor_rows;
    const int end = std::min(floor_rows_ - corner.y, kPerFloor);
    const BrickBits inside = (1U << end) - (corner.y < 0 ? 2 : 1);
    for (int z = 0; z <= kLastBrickFloor; ++z) {
      const bool on_grid = unsigned(corner.z + z) < unsigned(scene.lattice->floors);
      inside_[z] = unloaded_[z] = unasked_[z] = on_grid ? inside : 0;
    }
    walled_ = false;
    loads_ = 0;
  }

  /// The rows of a floor that are inside the grid.
  [[nodiscard]] BrickBits inside(int z) const { return inside_[z]; }
  /// Whether any row that has been loaded holds a wall.
  [[nodiscard]] bool walled() const { return walled_; }
  [[nodiscard]] unsigned loads() const { return loads_; }

  WAYFIELD_INLINE void prefetch(int z, BrickBits wanted) {
    const LayerView charges = scene_->steps.charges;
    for (BrickBits left = wanted & unasked_[z]; left != 0; left &= left - 1) {
      const Cell cell = first_cell(std::countr_zero(left), z);
      const std::size_t id = scene_->steps.shape.id(cell);
      prefetch_row(scene_->costs + id);
      if (charges.floats != nullptr) prefetch_row(charges.floats + id);
      if (charges.doubles != nullptr) prefetch_row(charges.doubles + id);
      prefetch_outer(scene_->footing->row(cell.y) + cell.x / 64);
    }
    unasked_[z] &= ~wanted;
  }

  /// For rows that are soon to be stored.
  WAYFIELD_INLINE void prefetch_labels(int z, BrickBits wanted) const {
    for (wanted &= inside_[z]; wanted != 0; wanted &= wanted - 1) {
      const std::size_t id = scene_->steps.shape.id(first_cell(std::countr_zero(wanted), z));
      prefetch_row(scene_->costs + id);
      prefetch_row(scene_->directions + id);
    }
  }

  WAYFIELD_INLINE void load(int z, BrickBits wanted) {
    for (BrickBits left = wanted & unloaded_[z]; left != 0; left &= left - 1) {
      load_row(std::countr_zero(left), z);
    }
    unloaded_[z] &= ~wanted;
    unasked_[z] &= ~wanted;
  }

  /// Copies a row back, and tells of those of its cells that are on the rim and have gained. What
  /// costs too much is dropped only now, which keeps that test out of the sweeps.
  WAYFIELD_INLINE void store(int y, int z, Settled& settled) {
    const Row& row = rows[y + z * kPerFloor];
    const double max_cost = scene_->max_cost;
    V costs[kRun];
    Words packed{};
    WAYFIELD_UNROLL(8)
    for (int i = 0; i < kRun; ++i) {
      const Words kept = row.costs[i] <= max_cost;
      costs[i] = kept ? row.costs[i] : V{} + kInfinity;
      packed |= (row.ways[i] & kept) << (8 * i);
    }
    if (!any(packed)) return;
    const Cell first = first_cell(y, z);
    const std::size_t id = scene_->steps.shape.id(first);
    for (int i = 0; i < kRun; i += kLanes) {
      transpose(costs + i);
      WAYFIELD_UNROLL(4)
      for (int lane = 0; lane < kLanes; ++lane) {
        std::memcpy(scene_->costs + id + lane * kRun + i, &costs[i + lane], sizeof(V));
      }
    }
    const Bytes ways = bytes_of(packed);
    Bytes known;
    std::memcpy(&known, scene_->directions + id, sizeof known);
    const BrickBits gained = bits_of(Bytes(ways != 0));
    settled.reached += unsigned(std::popcount(gained & bits_of(Bytes(known == kNoDirection))));
    known = ways != 0 ? ways : known;
    std::memcpy(scene_->directions + id, &known, sizeof known);
    report(y, z, gained, settled);
  }

 private:
  using V = Vector<double, kLanes>;
  using Words = Vector<std::int64_t, kLanes>;
  using Bytes = Vector<std::uint8_t, kBrickWidth>;
  static constexpr int kRun = Row::Numbers::kRun;

  [[nodiscard]] WAYFIELD_INLINE Cell first_cell(int y, int z) const {
    return {corner_.x, corner_.y + y + (corner_.z + z) * floor_rows_};
  }

  template <class T>
  WAYFIELD_INLINE static void prefetch_row(const T* row) {
    for (std::size_t x = 0; x < kBrickWidth; x += 64 / sizeof(T)) prefetch_outer(row + x);
    prefetch_outer(row + kBrickWidth - 1);
  }

  template <class T>
  WAYFIELD_INLINE static void load_cells(const T* cells, V* vectors) {
    WAYFIELD_UNROLL(4)
    for (int i = 0; i < kRun; i += kLanes) {
      WAYFIELD_UNROLL(4)
      for (int lane = 0; lane < kLanes; ++lane) {
        vectors[i + lane] =
            widened<V>(cells + lane * kRun + i, std::make_integer_sequence<int, kLanes>());
      }
      transpose(vectors + i);
    }
  }

  WAYFIELD_INLINE static void assign(typename Row::Numbers& line, const V* vectors, double fill) {
    WAYFIELD_UNROLL(8)
    for (int i = 0; i < kRun; ++i) line[i] = vectors[i];
    line[-1] = from_lane_before(vectors[kRun - 1], V{} + fill);
    line[kRun] = from_lane_after(vectors[0], V{} + fill);
  }

  WAYFIELD_INLINE void load_row(int y, int z) {
    Row& row = rows[y + z * kPerFloor];
    const Cell first = first_cell(y, z);
    const std::size_t id = scene_->steps.shape.id(first);
    auto stands = BrickBits(window(scene_->footing->row(first.y), first.x)) & kWholeRow;
    if (scene_->obstacles != nullptr) stands &= ~covered(first);
    open[y + z * kPerFloor] = stands;
    walled_ |= stands != kWholeRow;
    ++loads_;

    V cells[kRun];
    load_cells(scene_->costs + id, cells);
    if (walled_) {
      const Words walls = bits_by_lane<kLanes, kRun>(~stands);
      WAYFIELD_UNROLL(8)
      for (int i = 0; i < kRun; ++i)
        cells[i] = V(by_sign(walls << (63 - i), ~Words{}, Words(cells[i])));
    }
    assign(row.costs, cells, kInfinity);
    const LayerView charges = scene_->steps.charges;
    const double scale = scene_->steps.scale;
    if (charges.floats != nullptr) {
      load_cells(charges.floats + id, cells);
    } else if (charges.doubles != nullptr) {
      load_cells(charges.doubles + id, cells);
    } else {
      for (V& charge : cells) charge = V{} + 1;
    }
    WAYFIELD_UNROLL(8)
    for (int i = 0; i < kRun; ++i) {
      cells[i] = magnitude(cells[i] * scale);  // `excess` would misjudge a cost of -0.
      row.ways[i] = Words{};
    }
    assign(row.charges, cells, 1);
  }

  [[nodiscard]] WAYFIELD_NOINLINE BrickBits covered(Cell first) const {
    BrickBits cells = 0;
    scene_->obstacles->covered().for_each_in({first.x, first.y, kBrickWidth, 1},
                                             [&](Cell cell) { cells |= 1U << (cell.x - first.x); });
    return cells;
  }

  /// From the first `kRun` bytes of each lane.
  WAYFIELD_INLINE static Bytes bytes_of(Words packed) {
    if constexpr (kLanes == 2) {
      return Bytes(packed);
    } else {
      const auto halves = Vector<std::uint32_t, 8>(packed);
      return Bytes(WAYFIELD_SHUFFLE(halves, halves, 0, 2, 4, 6));
    }
  }

  WAYFIELD_INLINE void report(int y, int z, BrickBits gained, Settled& settled) const {
    constexpr BrickBits kEastEnd = 1U << (kBrickWidth - 1);
    const int side_y = int(y == kLastBrickRow) - int(y == 0);
    const int side_z = int(z == kLastBrickFloor) - int(z == 0);
    const Cell first = first_cell(y, z);
    const double* costs = scene_->costs + scene_->steps.shape.id(first);
    const auto tell = [&](int side_x, BrickBits cells) {
      Wake& wake = settled.rim[cube_bit({side_x, side_y, side_z})];
      double cheapest = kInfinity;
      for (; cells != 0; cells &= cells - 1) {
        const int x = std::countr_zero(cells);
        const Cell cell{first.x + x, first.y};
        if (scene_->strays(cell, costs[x])) continue;
        cheapest = std::min(cheapest, costs[x]);
        wake.least = std::min(wake.least, costs[x] + scene_->to_go(cell));
      }
      if (cheapest == kInfinity) return;
      wake_brick_row(wake, y - 1 - side_y * kBrickRows, z - 1 - side_z * kBrickFloors, cheapest);
    };
    tell(-1, gained & 1);
    tell(1, gained & kEastEnd);
    if (side_y != 0 || side_z != 0) tell(0, gained & ~(1 | kEastEnd));
  }

  const TileScene* scene_ = nullptr;
  Voxel corner_;
  int floor_rows_ = 0;
  bool walled_ = false;
  unsigned loads_ = 0;
  BrickBits inside_[kLastBrickFloor + 1]{};
  BrickBits unloaded_[kLastBrickFloor + 1]{};
  BrickBits unasked_[kLastBrickFloor + 1]{};  ///< Neither loaded nor prefetched.
};

}  // namespace wayfield::detail
