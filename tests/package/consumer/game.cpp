#include <wayfield/wayfield.hpp>

int main() {
  wayfield::Grid grid(3, 3);
  grid.set_blocked(wayfield::Rect{1, 0, 1, 2}, true);
  const wayfield::Rules rules{.moves = 4};
  if (wayfield::Pathfinder::refusal(grid, rules)) return 1;
  return wayfield::Pathfinder(grid, rules).route({0, 0}, {2, 0}).cost == 6 ? 0 : 1;
}
