#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "model/vehicle.hpp"

namespace wayfield::detail {

/// Where a vehicle may drive each of its motions, and at what price. That is worked out for a tile
/// of cells at a time, when a search first comes to it, and kept until something near it changes.
///
/// A price is in *units*, which are about what a cell of cheap ground costs. It is rounded to a
/// multiple of a *quantum*, which is a tiny part of what the cheapest cell costs. So sums are
/// exact, and the same motions tie in any order. Each motion is dearer by a few quanta for its
/// steering, so that none is free and no route turns for nothing.
class Roadway {
 public:
  static constexpr int kSide = 32;
  /// A bit for each cell of a tile's row.
  using Row = std::uint32_t;

  struct Tile {
    /// For each motion and row, the cells at which it may end. Empty if that is all of them.
    std::vector<Row> legal;
    double charge = 0;   ///< Of a cell of length, in units, unless that is `mixed`.
    bool mixed = false;  ///< The motions that end here pass cells whose charges differ.
    bool known = false;

    [[nodiscard]] bool allows(unsigned drive, Cell end) const {
      return legal.empty() ||
             (legal[drive * kSide + unsigned(end.y) % kSide] >> unsigned(end.x) % kSide & 1) != 0;
    }
  };

  /// What a search needs of a motion, as seen from one of its ends.
  struct Exit {
    Cell offset;  ///< To the other end.
    Heading heading;
    unsigned drive;
    double even_price;  ///< If the map is `evenly_charged`.
  };

  explicit Roadway(Model& model);

  /// Takes in the grid's edits and a query's obstacles, which may be null. False if anything that
  /// it has told so far may no longer hold.
  [[nodiscard]] bool update(const Obstacles* obstacles);

  [[nodiscard]] const Vehicle& vehicle() const { return *vehicle_; }
  [[nodiscard]] Isa isa() const { return model_.isa(); }
  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] Shape tiles() const { return tiles_; }
  [[nodiscard]] static Cell place_of(Cell cell) {
    return {int(unsigned(cell.x) / kSide), int(unsigned(cell.y) / kSide)};
  }
  /// The places of the tiles that hold cells within a margin of an area.
  [[nodiscard]] Rect tiles_around(Rect area, std::int64_t margin) const;
  /// By its place among the `tiles`.
  [[nodiscard]] const Tile& tile(Cell place) {
    Tile& found = store_[tiles_.id(place)];
    if (!found.known) survey(place, found);
    return found;
  }

  [[nodiscard]] bool fits(Cell cell, Heading heading) const {
    return vehicle_->fits(around_, cell, heading);
  }
  [[nodiscard]] bool clears(const PathPiece& piece) const {
    return vehicle_->clears(around_, piece);
  }

  /// In the user's terms.
  [[nodiscard]] double unit() const { return unit_; }
  [[nodiscard]] double least_charge() const { return least_charge_; }
  [[nodiscard]] bool evenly_charged() const { return !charges_; }
  /// Of an open cell.
  [[nodiscard]] double charge(Cell cell) const { return charges_.at(shape_.id(cell), 1) * factor_; }
  /// Passes the array of every cell's charge, if there is one, and what turns those into units.
  void visit_charges(const auto& visit) const {
    charges_.visit([&](const auto* charges) { visit(charges, factor_); });
  }
  /// The sum of the lengths times the charges of some open cells, which are counted from `origin`.
  [[nodiscard]] double charged(std::span<const Passing> passings, Cell origin) const;

  /// For a motion whose length is `charged` so much.
  [[nodiscard]] double price(unsigned drive, double charged) const {
    return rounded(charged * terms_[drive].gear) + terms_[drive].added;
  }
  /// The motions that begin in a heading; or `backward`, that end in it.
  [[nodiscard]] std::span<const Exit> exits(Heading heading, bool backward) const {
    return exits_[backward ? 1 : 0][heading];
  }
  /// For one that the tile of its end `allows`.
  [[nodiscard]] double price(const Exit& exit, Cell end, const Tile& tile) const {
    if (!charges_) return exit.even_price;
    const Drive& drive = vehicle_->drives()[exit.drive];
    return price(exit.drive,
                 tile.mixed ? charged(drive.passings, end) : drive.distance * tile.charge);
  }
  [[nodiscard]] double rounded(double price) const { return price + last_exact_ - last_exact_; }
  /// The quanta of a route add up to less than this.
  [[nodiscard]] double noise() const { return quantum() * 0x1p14; }

 private:
  struct Terms {
    double gear;
    double added;
  };

  [[nodiscard]] double quantum() const { return last_exact_ * 0x1p-52; }
  /// Of the cells that are not free, or 1 if that is less.
  [[nodiscard]] double least_charge_above_0() const;
  void price_drives();
  /// True if any of them was known.
  bool forget(Rect changed, std::int64_t margin);
  WAYFIELD_NOINLINE void survey(Cell place, Tile& tile);
  void survey_charges(Rect cells, Tile& tile) const;
  void survey_barriers(Rect area, Tile& tile);
  /// Bars each motion wherever a cell of its `stencil(number)` is not set in `near_`.
  void bar_motions(Tile& tile, const auto& stencil);

  Model& model_;
  std::shared_ptr<const Vehicle> vehicle_;
  Shape shape_;
  Shape tiles_;
  std::vector<Tile> store_;
  std::uint64_t revision_;
  std::vector<Cell> blocked_;

  Surroundings around_;
  LayerView charges_;
  double factor_ = 0;  ///< From those to units.
  double unit_ = 0;
  double least_charge_ = 0;
  double last_exact_ = 0;  ///< 2^52 quanta.
  std::vector<Terms> terms_;
  std::array<std::array<std::vector<Exit>, kPoseHeadings>, 2> exits_;

  BitPlane near_;  ///< The open cells within the vehicle's reach of one tile.
  std::vector<Row> runs_;
  /// For each bit of `Sides` that has been met, what the vehicle is `barred_by`.
  std::array<std::vector<Stencil>, std::numeric_limits<Sides>::digits> barred_by_;
};

}  // namespace wayfield::detail
