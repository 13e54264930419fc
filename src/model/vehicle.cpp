#include "model/vehicle.hpp"

#include <algorithm>

namespace wayfield::detail {
namespace {

/// The cells for which `test(swath, cell)` holds on some piece.
Stencil stencil_of(const Outline& outline, std::span<const PathPiece> pieces, Cell end,
                   const auto& test) {
  std::vector<Swath> swaths;
  swaths.reserve(pieces.size());
  Rect box;
  for (const PathPiece& piece : pieces) {
    const Rect bounds = swaths.emplace_back(outline, piece).bounds();
    box = including(including(box, {bounds.x, bounds.y}), {right(bounds) - 1, bottom(bounds) - 1});
  }
  Stencil stencil;
  for_each_cell(box, [&](Cell cell) {
    if (std::ranges::none_of(swaths, [&](const Swath& swath) { return test(swath, cell); })) return;
    const auto [x, y] = cell - end;
    if (stencil.empty() || stencil.back().y != y || right(stencil.back()) != x) {
      stencil.push_back({x, y, 0, 1});
    }
    ++stencil.back().width;
  });
  return stencil;
}

/// It sweeps what the same path does forward, which is among the drives before it.
Stencil stencil_in_reverse(std::span<const Drive> drives, const Drive& back) {
  Stencil stencil = std::ranges::find_if(drives, [&](const Drive& ahead) {
                      return ahead.from == back.to && ahead.to == back.from &&
                             ahead.offset + back.offset == Cell{};
                    })->swept;
  for (Rect& row : stencil) row = {row.x - back.offset.x, row.y - back.offset.y, row.width, 1};
  return stencil;
}

bool is_barred(const Swath& swath, Cell cell, Sides sides) {
  return std::ranges::any_of(
      std::array<Cell, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}, [&](Cell way) {
        return (holds(sides, move_by(way)) && swath.crosses(cell, way)) ||
               ((sides & heading_bits(way)) != 0 && swath.travels(cell, way));
      });
}

bool meets_barrier(const Barriers& barriers, const Swath& swath) {
  const BitPlane& marked = barriers.marked();
  bool found = false;
  marked.for_each_near_set(marked.shape().around(swath.bounds()), 0, [&](Cell cell) {
    found = found || is_barred(swath, cell, barriers.at(cell));
  });
  return found;
}

/// Whether `test` holds for some cell of an area that is a wall, an obstacle or off the map.
bool any_blocked(const Surroundings& around, Rect area, const auto& test) {
  const BitPlane& open = *around.open;
  const Rect inside = open.shape().around(area);
  bool found = false;
  const auto offer = [&](Cell cell) { found = found || test(cell); };
  if (inside != area) {
    for_each_cell(area, [&](Cell cell) {
      if (!inside.contains(cell)) offer(cell);
    });
  }
  for (int y = inside.y; y < bottom(inside) && !found; ++y) {
    for (int x = inside.x; x < right(inside); x += 64) {
      Word walls = ~window(open.row(y), x) & ~Word{0} >> std::max(0, x + 64 - right(inside));
      for (; walls != 0; walls &= walls - 1) offer({x + std::countr_zero(walls), y});
    }
  }
  if (around.obstacles != nullptr) around.obstacles->walls().for_each_in(inside, offer);
  return found;
}

}  // namespace

Vehicle::Vehicle(const Rules& rules, double cell_size)
    : outline_(rules.footprint, rules.radius, cell_size),
      turn_radius_(rules.turn_radius.value_or(0) / cell_size) {
  for (Motion& motion :
       make_motions(turn_radius_, rules.reverse_cost.has_value(), rules.turn_cost > 0)) {
    into_[motion.to].push_back(unsigned(drives_.size()));
    out_of_[motion.from].push_back(unsigned(drives_.size()));
    drives_.push_back({std::move(motion)});
  }
  const auto meets = [](const Swath& swath, Cell cell) { return swath.meets(cell); };
  for (Drive& drive : drives_) {
    drive.swept = drive.reverse ? stencil_in_reverse(drives_, drive)
                                : stencil_of(outline_, drive.pieces, drive.offset, meets);
    for (const PathPiece& piece : drive.pieces) piece.add_passings(drive.passings);
    for (Passing& passing : drive.passings) passing.cell = passing.cell - drive.offset;
    drive.distance = drive.length();
    if (drive.reverse) drive.gear = rules.reverse_cost.value_or(1);
    drive.steering_cost = rules.angle_cost * drive.steering() / (90 * kDegree) +
                          (drive.from == drive.to ? 0 : rules.turn_cost);
    for (const unsigned next : out_of_[drive.to]) {
      const Drive& other = drives_[next];
      if (other.to == drive.from && other.offset == drive.offset && drive.offset != Cell{}) {
        drive.echo = &other;
      }
    }
    for (const Passing passing : drive.passings) {
      stride_ = std::max(stride_, int(span(vec(passing.cell))));
    }
    for (const Rect row : drive.swept) {
      reach_ = std::max({reach_, std::abs(row.y), -row.x, right(row) - 1});
    }
  }
  for (Heading heading = 0; heading < kPoseHeadings; ++heading) {
    standing_[heading] =
        stencil_of(outline_, std::array{PathPiece{{}, angle_of_heading(heading)}}, {}, meets);
  }
}

std::vector<Stencil> Vehicle::barred_by(Sides sides) const {
  const auto bars = [sides](const Swath& swath, Cell cell) {
    return is_barred(swath, cell, sides);
  };
  std::vector<Stencil> stencils;
  stencils.reserve(drives_.size());
  for (const Drive& drive : drives_) {
    stencils.push_back(stencil_of(outline_, drive.pieces, drive.offset, bars));
  }
  return stencils;
}

bool Vehicle::fits(const Surroundings& around, Cell cell, Heading heading) const {
  const auto blocked = [&](Rect row) {
    return any_blocked(around, {cell.x + row.x, cell.y + row.y, row.width, 1},
                       [](Cell /*wall*/) { return true; });
  };
  return std::ranges::none_of(standing_[heading], blocked) &&
         (around.barriers == nullptr ||
          !meets_barrier(*around.barriers, {outline_, {vec(cell), angle_of_heading(heading)}}));
}

bool Vehicle::clears(const Surroundings& around, const PathPiece& piece) const {
  // The box around a long piece would hold far more cells than the body comes near.
  const int parts = 1 + int(std::abs(piece.length) / (8 + outline_.reach));
  for (int part = 0; part < parts; ++part) {
    const Swath swath(outline_, piece.part(double(part) / parts, double(part + 1) / parts));
    if (any_blocked(around, swath.bounds(), [&](Cell wall) { return swath.meets(wall); }) ||
        (around.barriers != nullptr && meets_barrier(*around.barriers, swath))) {
      return false;
    }
  }
  return true;
}

std::shared_ptr<const Vehicle> vehicle_of(Model& model) {
  using Shared = std::shared_ptr<const Vehicle>;
  return model.shared<Shared>().current(model.grid(), 0, [&](Shared& vehicle, Rect /*edited*/) {
    if (vehicle) return;
    vehicle = std::make_shared<const Vehicle>(model.given_rules(), model.grid().cell_size(0).x);
  });
}

RoomTest::RoomTest(Model& model, const Obstacles* obstacles, std::optional<double> degrees) {
  if (!model.drives()) return;
  vehicle_ = vehicle_of(model);
  around_ = {model, obstacles};
  if (degrees) heading_ = nearest_heading(*degrees);
}

bool RoomTest::fits(Cell cell) const {
  for (Heading heading = 0; heading < kPoseHeadings; ++heading) {
    if (heading_.value_or(heading) == heading && vehicle_->fits(around_, cell, heading))
      return true;
  }
  return false;
}

}  // namespace wayfield::detail
