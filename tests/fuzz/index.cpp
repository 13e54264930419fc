// An input is an index's file without its checksum. The choice says which map it is for.

#include <array>
#include <bit>
#include <fstream>
#include <iterator>

#include "harness.hpp"
#include "io/checksum.hpp"
#include "wayfield/io.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::fuzz {
namespace {

Map map_of(std::string_view rows, int moves, std::string_view legend = "") {
  Map map = parse(rows, {.legend = parse_legend(legend)});
  map.rules.moves = moves;
  return map;
}

/// Walls alone give a hierarchy, and costs give landmarks.
const std::array<Map, 4>& maps() {
  static const std::array made = {
      map_of("...#..\n.#....\n...#.#\n#.....\n", 8),
      map_of("....#....\n.#..#.##.\n.#.....#.\n...#.#...\n##.#.####\n.#....#..\n", 8),
      map_of(".#...\n.#.#.\n...#.\n", 4),
      map_of(".~.#\n.#..\n~..~\n", 8, "~=3"),
  };
  return made;
}

}  // namespace

void read_index(const Input& input) {
  const Map& map = maps()[input.choice % maps().size()];
  io::Checksum checksum;
  checksum.add(input.part(0));
  const auto seal = std::bit_cast<std::array<char, 8>>(checksum.value());
  const auto file = scratch_file("index", std::string(input.part(0)).append(seal.data(), 8));
  Pathfinder finder(load_index(file, map.grid, map.rules).index);
  const int width = map.grid.width();
  const int cells = width * map.grid.height();
  for (int start = 0; start < cells; ++start) {
    for (int goal = start % 7; goal < cells; goal += 7) {
      std::ignore = finder.route({start % width, start / width}, {goal % width, goal / width});
    }
  }
}

void write_index_seeds(const std::filesystem::path& folder) {
  char choice = 0;
  for (const Map& map : maps()) {
    const auto file = folder / std::to_string(choice);
    save_index(Index(map.grid, map.rules), file);
    std::ifstream saved(file, std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(saved), {});
    std::ofstream(file, std::ios::binary) << choice++ << bytes.substr(0, bytes.size() - 8);
  }
}

}  // namespace wayfield::fuzz
