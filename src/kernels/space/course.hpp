#pragma once

#include <span>
#include <vector>

#include "kernels/space/flight.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail::space {

/// A box of voxels, by its first and its last.
struct Extent {
  Voxel low;
  Voxel high;
};

/// A task as a search from one of its ends sees it. It holds until the grid is next edited.
class Course {
 public:
  Course(Model& model, bool backward);

  void assign(const Task& task);

  [[nodiscard]] bool backward() const { return backward_; }
  [[nodiscard]] const Flight& flight() const { return flight_; }
  [[nodiscard]] const GridData& grid() const { return grid_; }
  [[nodiscard]] Voxel size() const { return {grid_.shape.width, grid_.floor_rows, grid_.floors}; }
  [[nodiscard]] const BitPlane& footing() const { return *footing_; }
  /// The cells with footing that the query blocks. It may be null.
  [[nodiscard]] const Places* covered() const {
    return obstacles_ == nullptr ? nullptr : &obstacles_->covered();
  }
  [[nodiscard]] std::span<const Cell> origins() const { return origins_; }
  [[nodiscard]] std::span<const Cell> targets() const { return targets_; }
  /// Only routes that cost less are wanted.
  [[nodiscard]] Ticks limit() const { return limit_; }

  /// Where the agent can stand, of a voxel and those around it.
  [[nodiscard]] Cube open_around(const Voxel& at) const {
    const unsigned shift = unsigned(at.x - 1) & 63;
    if (shift > 61 || at.y == 0 || at.z == 0 || at.y + 1 == grid_.floor_rows ||
        at.z + 1 == grid_.floors || obstacles_ != nullptr) {
      return open_around_any(at);
    }
    const std::ptrdiff_t row = footing_->stride();
    const std::ptrdiff_t floor = row * grid_.floor_rows;
    const Word* middle = footing_->row(grid_.cell_of(at).y) + ((at.x - 1) >> 6);
    const auto square = [&](const Word* words) {
      return Cube((words[-row] >> shift & 7) | (words[0] >> shift & 7) << 3 |
                  (words[row] >> shift & 7) << 6);
    };
    return square(middle - floor) | square(middle) << 9 | square(middle + floor) << 18;
  }

  /// A consistent lower bound on the cost from any voxel of a box to a target.
  [[nodiscard]] Ticks estimate(const Extent& from) const {
    Ticks least = toward(beacons_.front(), from);
    for (const Beacon& beacon : std::span(beacons_).subspan(1)) {
      least = std::min(least, toward(beacon, from));
    }
    return least;
  }
  [[nodiscard]] Ticks estimate(Voxel from) const {
    return to_one_ ? flight_.across(beacons_.front().box.low - from) : estimate({from, from});
  }

  [[nodiscard]] bool has_links() const { return !grid_.link_ends.empty(); }
  /// Calls `visit(to, price, number)` for each link that may be taken from a voxel with footing.
  void for_each_link(Voxel from, const auto& visit) const {
    const CellId id = grid_.shape.id(grid_.cell_of(from));
    for (auto end = grid_.link_ends.lower_bound({id, 0});
         end != grid_.link_ends.end() && end->first == id; ++end) {
      if (!leads_from(grid_.cell_of(from), end->second)) continue;
      visit(other_end(from, end->second), flight_.ticks_of(grid_.links[end->second].cost),
            end->second);
    }
  }
  [[nodiscard]] Voxel other_end(Voxel end, std::uint32_t link) const;
  [[nodiscard]] bool stands(Cell cell) const {
    return obstacles_ == nullptr ? footing_->test(cell) : obstacles_->can_stand(cell);
  }

  /// What a way from a start to a goal truly costs.
  [[nodiscard]] double cost_of(const Way& way) const;

 private:
  /// Every way to a target passes the box of some beacon, and costs at least so much from there.
  struct Beacon {
    Extent box;
    Ticks onward = 0;
  };

  [[nodiscard]] Ticks toward(const Beacon& beacon, const Extent& from) const {
    const Voxel least = beacon.box.low - from.high;
    const Voxel most = beacon.box.high - from.low;
    return beacon.onward +
           flight_.across({std::clamp(0, least.x, most.x),  //
                           std::clamp(0, least.y, most.y), std::clamp(0, least.z, most.z)});
  }

  /// By reference, since packing a voxel into registers would stall the common case too.
  [[nodiscard]] Cube open_around_any(const Voxel& at) const;
  [[nodiscard]] bool leads_from(Cell end, std::uint32_t link) const;
  void add_beacons(std::span<const Cell> cells, Ticks onward);
  void add_shortcuts();

  Model& model_;
  const GridData& grid_;
  bool backward_;
  double charge_;
  Flight flight_;
  const BitPlane* footing_ = nullptr;
  const Obstacles* obstacles_ = nullptr;
  std::span<const Cell> origins_;
  std::span<const Cell> targets_;
  Ticks limit_ = 0;
  std::vector<Beacon> beacons_;
  bool to_one_ = false;  ///< The only beacon is a single target.
};

}  // namespace wayfield::detail::space
