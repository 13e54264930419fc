#include <wayfield/io.hpp>
#include <wayfield/wayfield.hpp>

int main() {
  const wayfield::Map map = wayfield::parse("S#E\n.#.\n...\n");
  return wayfield::Pathfinder(map).route(map.starts[0], map.goals[0]).cost == 6 ? 0 : 1;
}
