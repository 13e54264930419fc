#include "output/route_text.hpp"

#include <array>

#include "io/text/message.hpp"
#include "output/summary.hpp"

namespace wayfield::cli {

std::string cells_text(std::span<const Cell> cells, const Locator& locator) {
  constexpr std::size_t kMost = 60;
  constexpr std::size_t kEnd = 4;
  if (cells.size() > kMost) {
    return io::concat(cells_text(cells.first(kEnd), locator), " (", cells.size() - 2 * kEnd,
                      " more) ", cells_text(cells.last(kEnd), locator));
  }
  std::string text;
  for (const std::string& place : locator.texts(cells)) text += (text.empty() ? "" : " ") + place;
  return text;
}

std::string outcome_text(const Route& route, const Map& map, const Locator& locator) {
  const std::vector<std::string> ends =
      locator.texts(std::array{route.path.front(), route.path.back()});
  return io::concat("cost ", cost_text(route.cost, map), " in ",
                    io::count_of(route.steps(), "step"), ", from ", ends[0], " to ", ends[1],
                    route.status == Status::closest ? ", as near to the goal as can be\n" : "\n");
}

std::string links_text(const Route& route, const Locator& locator) {
  if (route.links.empty()) return "";
  std::vector<Cell> cells;
  for (const LinkTaken& taken : route.links) {
    cells.insert(cells.end(), {route.path[taken.step], route.path[taken.step + 1]});
  }
  const std::vector<std::string> ends = locator.texts(cells);
  std::vector<std::string> jumps;
  jumps.reserve(route.links.size());
  for (std::size_t i = 0; i < ends.size(); i += 2) {
    jumps.push_back(io::concat("from ", ends[i], " to ", ends[i + 1]));
  }
  return io::concat("by ", io::count_of(jumps.size(), "link"), ", ", io::list(jumps), "\n");
}

}  // namespace wayfield::cli
