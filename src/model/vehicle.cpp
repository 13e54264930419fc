#include "model/vehicle.hpp"

#include <algorithm>

namespace wayfield::detail {
namespace {

Stencil stencil_of(const Outline& outline, std::span<const PathPiece> pieces, Cell end) {
  std::vector<Swath> swaths;
  swaths.reserve(pieces.size());
  Rect box;
  for (const PathPiece& piece : pieces) {
    const Rect bounds = swaths.emplace_back(outline, piece).bounds();
    box = including(including(box, {bounds.x, bounds.y}), {right(bounds) - 1, bottom(bounds) - 1});
  }
  Stencil stencil;
  for_each_cell(box, [&](Cell cell) {
    if (std::ranges::none_of(swaths, [&](const Swath& swath) { return swath.meets(cell); })) return;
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

/// Whether `test` holds for some cell of an area that is a wall, an obstacle or off the map.
bool any_blocked(const BitPlane& open, const Obstacles* obstacles, Rect area, const auto& test) {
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
  if (obstacles != nullptr) obstacles->walls().for_each_in(inside, offer);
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
  for (Drive& drive : drives_) {
    drive.swept = drive.reverse ? stencil_in_reverse(drives_, drive)
                                : stencil_of(outline_, drive.pieces, drive.offset);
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
        stencil_of(outline_, std::array{PathPiece{{}, angle_of_heading(heading)}}, {});
  }
}

bool Vehicle::fits(const BitPlane& open, const Obstacles* obstacles, Cell cell,
                   Heading heading) const {
  return std::ranges::none_of(standing_[heading], [&](Rect row) {
    return any_blocked(open, obstacles, {cell.x + row.x, cell.y + row.y, row.width, 1},
                       [](Cell /*wall*/) { return true; });
  });
}

bool Vehicle::clears(const BitPlane& open, const Obstacles* obstacles,
                     const PathPiece& piece) const {
  // The box around a long piece would hold far more cells than the body comes near.
  const int parts = 1 + int(std::abs(piece.length) / (8 + outline_.reach));
  for (int part = 0; part < parts; ++part) {
    const Swath swath(outline_, piece.part(double(part) / parts, double(part + 1) / parts));
    if (any_blocked(open, obstacles, swath.bounds(), [&](Cell wall) { return swath.meets(wall); }))
      return false;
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

RoomTest::RoomTest(Model& model, const Obstacles* obstacles, std::optional<double> degrees)
    : obstacles_(obstacles) {
  if (!model.rules().turn_radius) return;
  vehicle_ = vehicle_of(model);
  open_ = &model.passable();
  if (degrees) heading_ = nearest_heading(*degrees);
}

bool RoomTest::fits(Cell cell) const {
  for (Heading heading = 0; heading < kPoseHeadings; ++heading) {
    if (heading_.value_or(heading) == heading && vehicle_->fits(*open_, obstacles_, cell, heading))
      return true;
  }
  return false;
}

}  // namespace wayfield::detail
