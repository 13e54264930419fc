#include <wayfield/io.hpp>
#include <wayfield/pictures.hpp>
#include <wayfield/wayfield.hpp>

// Each argument is a further map of heights, which must load.
int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    if (!wayfield::load(argv[i], {.as = wayfield::Meaning::heights}).grid.has_heights()) return 1;
  }
  const wayfield::Map map = wayfield::parse("S#E\n.#.\n...\n");
  const wayfield::Route route = wayfield::Pathfinder(map).route(map.starts[0], map.goals[0]);
  const wayfield::Picture picture = picture_of(map, {.route = &route}, {.size = 30, .bare = true});
  if (wayfield::can_write_png() && picture.png().substr(1, 3) != "PNG") return 1;
  return route.cost == 6 && picture.width == 30 ? 0 : 1;
}
