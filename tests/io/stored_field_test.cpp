#include "wayfield/stored_field.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "wayfield/wayfield.hpp"

namespace wayfield {
namespace {

TEST(StoredField, KeepsItsLegs) {
  Grid grid({.width = 30, .height = 20, .links = {{{2, 2}, {25, 15}, 1}}});
  for (int id = 0; id < 600; ++id) grid.set_height({id % 30, id / 30}, std::sin(id % 30 / 4.0));
  grid.set_cost({10, 0, 3, 15}, 4);
  grid.set_blocked({8, 2, 1, 5}, true);
  const Field field =
      Pathfinder(grid, {.moves = kAnyAngle, .walk = Walk::tobler, .max_uphill = 15, .radius = 0.4})
          .field_to({.places = {{5, 5}}, .offsets = {{0.25, 0}}});
  FieldExtras extras = extras_of(field);
  const auto restore = [&] {
    return restored_field(field.bounds(), field.costs(), field.directions(), extras);
  };
  const Field restored = restore();
  EXPECT_FALSE(restored.exact());
  for (const Cell cell : {Cell{29, 19}, Cell{14, 3}, Cell{0, 17}}) {
    EXPECT_EQ(field.route(cell).points.back(), (Point{5.25, 5}));
    EXPECT_EQ(restored.route(cell).points, field.route(cell).points);
    EXPECT_EQ(restored.route(cell).cost, field.route(cell).cost);
    EXPECT_EQ(restored.corner(cell), field.corner(cell));
    EXPECT_EQ(restored.steer(cell), field.steer(cell));
  }
  extras.legs.pop_back();
  EXPECT_THROW(std::ignore = restore(), Error);
}

TEST(StoredField, KeepsAWalkersHighSteps) {
  Grid grid(4, 1, 6);
  grid.set_blocked(Cuboid{2, 0, 0, 2, 1, 4}, true);
  grid.add_link({{0, 0}, {1, 0}, 0.5});
  const Cell top = grid.cell({3, 0, 4});
  const Field field = Pathfinder(grid, {.max_climb = 4, .headroom = 1}).field_to(top);
  const Field restored =
      restored_field(field.bounds(), field.costs(), field.directions(), extras_of(field));
  EXPECT_EQ(restored.next({1, 0}), grid.cell({2, 0, 4}));
  EXPECT_EQ(restored.links().size(), 1U);
  EXPECT_EQ(restored.route(Cell{0, 0}).path, field.route(Cell{0, 0}).path);
}

TEST(StoredField, KeepsItsBendsAndSurvivesDamageToThem) {
  Grid grid({.width = 9, .height = 6, .wrap = Wrap::x, .links = {{{1, 1}, {7, 5}, 1}}});
  grid.set_blocked({3, 0, 1, 4}, true);
  grid.add_fence({{6, 2}, {6, 3}});
  for (const double radius : {0.0, 0.4}) {
    const Field field =
        Pathfinder(grid, {.moves = kAnyAngle, .radius = radius}).field_to(Cell{2, 1});
    FieldExtras extras = extras_of(field);
    const auto restore = [&] {
      return restored_field(field.bounds(), field.costs(), field.directions(), extras);
    };
    const Field restored = restore();
    EXPECT_EQ(restored.exact(), radius == 0);
    for (int id = 0; id < 54; ++id) {
      const Cell cell{id % 9, id / 9};
      EXPECT_EQ(restored.route(cell).points, field.route(cell).points);
      EXPECT_EQ(restored.route(cell).path, field.route(cell).path);
      EXPECT_EQ(restored.corner(cell), field.corner(cell));
      EXPECT_EQ(restored.steer(cell), field.steer(cell));
    }
    int refused = 0;
    for (std::size_t at = 0; at < extras.legs.size(); at += 3) {
      extras.legs[at] ^= 0x41;
      try {
        const Field damaged = restore();
        for (int id = 0; id < 54; id += 5) std::ignore = damaged.route({id % 9, id / 9});
      } catch (const Error&) {
        ++refused;
      }
      extras.legs[at] ^= 0x41;
    }
    EXPECT_GT(refused, 0);
  }
}

}  // namespace
}  // namespace wayfield
