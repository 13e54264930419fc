#include <wayfield/io.hpp>
#include <wayfield/wayfield.hpp>

// Each argument is a further map of heights, which must load.
int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    if (!wayfield::load(argv[i], {.as = wayfield::Meaning::heights}).grid.has_heights()) return 1;
  }
  const wayfield::Map map = wayfield::parse("S#E\n.#.\n...\n");
  return wayfield::Pathfinder(map).route(map.starts[0], map.goals[0]).cost == 6 ? 0 : 1;
}
