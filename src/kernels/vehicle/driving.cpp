// Between two headings, the shortest way on a lattice is to steer left and right by turns. A curve
// that is drawn n times as large ends at the same pose as n such curves, and is just as long. So
// wherever it is clear and costs the same, one wide curve takes their place.

#include "kernels/vehicle/driving.hpp"

#include <algorithm>
#include <cmath>

namespace wayfield::detail {
namespace {

/// A motion and its echoes, driven as one.
struct Stint {
  const Drive* drive = nullptr;
  int times = 0;
  double charged = 0;

  [[nodiscard]] double distance() const { return drive == nullptr ? -1 : drive->distance * times; }
  [[nodiscard]] PathPiece placed(PathPiece piece, Cell from) const {
    piece.from = vec(from) + piece.from * times;
    piece.length *= times;
    return piece;
  }
};

class Driver {
 public:
  Driver(const Roadway& roadway, const PoseSearch& search) : roadway_(roadway), search_(search) {}

  /// The longest stint from a pose that is on a cheapest route, in the same gear if it can be.
  [[nodiscard]] Stint next(Cell cell, Heading heading, bool reverse) {
    Stint best;
    for (const bool gear : {reverse, !reverse}) {
      for_each_cheapest(cell, heading, [&](const Drive& drive) {
        if (drive.reverse != gear) return;
        const Stint stint = longest(cell, drive, best.distance());
        if (stint.distance() > best.distance()) best = stint;
      });
      if (best.drive != nullptr) break;
    }
    return best;
  }

 private:
  void for_each_cheapest(Cell cell, Heading heading, const auto& visit) const {
    const double cost = search_.labels.cost(cell, heading);
    search_.for_each_exit(cell, heading, false, [&](const Roadway::Exit& exit, double price) {
      const Drive& drive = roadway_.vehicle().drives()[exit.drive];
      if (cost_after(search_.labels.cost(cell + drive.offset, drive.to), price) == cost)
        visit(drive);
    });
  }

  [[nodiscard]] Stint longest(Cell from, const Drive& first, double to_beat) {
    // A wide curve steers less, so where steering has a price it would not cost the same.
    const bool may_join = first.echo != nullptr && first.steering_cost == 0;
    sums_.assign(1, 0);
    Cell cell = from;
    for (const Drive* drive = &first; drive != nullptr;) {
      cell = cell + drive->offset;
      sums_.push_back(sums_.back() + roadway_.charged(drive->passings, cell));
      const Drive* const last = std::exchange(drive, nullptr);
      if (!may_join) break;
      for_each_cheapest(cell, last->to, [&](const Drive& next) {
        if (&next == last->echo) drive = &next;
      });
    }
    for (int times = int(sums_.size()) - 1;; times = times * 3 / 4) {
      if (first.from != first.to && times % 2 == 0) --times;
      const Stint stint{&first, times, sums_[std::size_t(times)]};
      if (times == 1 || first.steering() == 0 || stint.distance() <= to_beat ||
          may_widen(from, stint)) {
        return stint;
      }
    }
  }

  [[nodiscard]] bool may_widen(Cell from, const Stint& stint) {
    const auto clears = [&](const PathPiece& piece) {
      return roadway_.clears(stint.placed(piece, from));
    };
    if (!std::ranges::all_of(stint.drive->pieces, clears)) return false;
    if (roadway_.evenly_charged()) return true;
    passings_.clear();
    for (const PathPiece& piece : stint.drive->pieces)
      stint.placed(piece, from).add_passings(passings_);
    return std::abs(roadway_.charged(passings_, {}) - stint.charged) <= 1e-11 * stint.charged;
  }

  const Roadway& roadway_;
  const PoseSearch& search_;
  std::vector<double> sums_;
  std::vector<Passing> passings_;
};

}  // namespace

void drive_down(const Roadway& roadway, const PoseSearch& search, const PoseNode& start, Way& way) {
  Driver driver(roadway, search);
  Cell cell = start.cell;
  Heading heading = start.heading;
  bool reverse = false;
  double cost = start.cost * roadway.unit();
  while (search.labels.cost(cell, heading) != 0) {
    const Stint stint = driver.next(cell, heading, reverse);
    const Drive& drive = *stint.drive;
    for (const PathPiece& piece : drive.pieces) stint.placed(piece, cell).add_poses(way.poses);
    const double charged =
        roadway.evenly_charged() ? stint.distance() * roadway.least_charge() : stint.charged;
    cost += charged * drive.gear * roadway.unit() + drive.steering_cost;
    cell = cell + Cell{drive.offset.x * stint.times, drive.offset.y * stint.times};
    heading = drive.to;
    reverse = drive.reverse;
  }
  way.poses.push_back(
      {double(cell.x), double(cell.y), degrees_of(angle_of_heading(heading)), reverse});
  for (const CellPose& pose : way.poses) {
    const Cell passed = cell_under({pose.x, pose.y});
    if (way.path.empty() || way.path.back() != passed) way.path.push_back(passed);
  }
  way.arrival = {cost, TurnState(heading), TurnState(start.heading)};
}

}  // namespace wayfield::detail
