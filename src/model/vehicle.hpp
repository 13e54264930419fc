#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lattice/motions.hpp"
#include "lattice/swath.hpp"
#include "model/obstacles.hpp"

namespace wayfield::detail {

/// Cells that must be open, as stretches of rows one cell high.
using Stencil = std::vector<Rect>;

/// A motion as one vehicle drives it. Its cells are counted from the one where it ends.
struct Drive : Motion {
  Stencil swept{};
  std::vector<Passing> passings{};
  double distance = 0;       ///< Its `length`.
  double gear = 1;           ///< What multiplies the cost of that.
  double steering_cost = 0;  ///< What is added to it.
  /// The motion of the same offset and length that can follow it, such as the same curve to the
  /// other side. A turn on the spot has none.
  const Drive* echo = nullptr;
};

/// What may stand in a vehicle's way. It holds until the next edit.
struct Surroundings {
  Surroundings() = default;
  Surroundings(Model& model, const Obstacles* of_query)
      : open(&model.passable()), barriers(model.barriers()), obstacles(of_query) {}

  const BitPlane* open = nullptr;      ///< The cells that are no walls.
  const Barriers* barriers = nullptr;  ///< This and the next may be null.
  const Obstacles* obstacles = nullptr;
};

/// The rules of a vehicle as data, for cells of one size. No edit changes it.
class Vehicle {
 public:
  Vehicle(const Rules& rules, double cell_size);
  Vehicle(const Vehicle&) = delete;
  Vehicle& operator=(const Vehicle&) = delete;

  [[nodiscard]] const Outline& outline() const { return outline_; }
  [[nodiscard]] std::span<const Drive> drives() const { return drives_; }
  /// The numbers of those that end in a heading, or that begin in it.
  [[nodiscard]] std::span<const unsigned> into(Heading heading) const { return into_[heading]; }
  [[nodiscard]] std::span<const unsigned> out_of(Heading heading) const { return out_of_[heading]; }
  /// The most columns or rows from a motion's end to any cell that it passes, or that it sweeps.
  [[nodiscard]] int stride() const { return stride_; }
  [[nodiscard]] int reach() const { return reach_; }
  [[nodiscard]] double turn_radius() const { return turn_radius_; }  ///< In cells.

  /// For each drive, the cells that bar it if they have one of these `Sides`. They are among those
  /// that it sweeps. Few maps need them, so they are worked out at each call.
  [[nodiscard]] std::vector<Stencil> barred_by(Sides sides) const;

  [[nodiscard]] bool fits(const Surroundings& around, Cell cell, Heading heading) const;
  [[nodiscard]] bool clears(const Surroundings& around, const PathPiece& piece) const;

 private:
  Outline outline_;
  double turn_radius_;
  std::vector<Drive> drives_;
  std::array<std::vector<unsigned>, kPoseHeadings> into_;
  std::array<std::vector<unsigned>, kPoseHeadings> out_of_;
  std::array<Stencil, kPoseHeadings> standing_;
  int stride_ = 0;
  int reach_ = 0;
};

/// For a model with a `turn_radius`. It is made once, and shared.
[[nodiscard]] std::shared_ptr<const Vehicle> vehicle_of(Model& model);

/// Whether a vehicle's body is clear at a cell: in the lattice's nearest heading, or without one in
/// any. For any other agent it is true. The obstacles may be null.
class RoomTest {
 public:
  RoomTest(Model& model, const Obstacles* obstacles, std::optional<double> degrees);
  [[nodiscard]] bool operator()(Cell cell) const {
    return !linked(kVehiclesPart) || !vehicle_ || fits(cell);
  }

 private:
  [[nodiscard]] bool fits(Cell cell) const;

  std::shared_ptr<const Vehicle> vehicle_;
  Surroundings around_;
  std::optional<Heading> heading_;
};

}  // namespace wayfield::detail
