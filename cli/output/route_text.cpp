#include "output/route_text.hpp"

#include <array>

#include "io/text/message.hpp"
#include "output/summary.hpp"

namespace wayfield::cli {

std::string cells_text(std::span<const Cell> cells, const Problem& problem) {
  constexpr std::size_t kMost = 60;
  constexpr std::size_t kEnd = 4;
  if (cells.size() > kMost) {
    return io::concat(cells_text(cells.first(kEnd), problem), " (", cells.size() - 2 * kEnd,
                      " more) ", cells_text(cells.last(kEnd), problem));
  }
  std::string text;
  for (const std::string& place : problem.coordinates.texts(cells, problem.map)) {
    text += (text.empty() ? "" : " ") + place;
  }
  return text;
}

std::string outcome_text(const Route& route, const Problem& problem) {
  const std::vector<std::string> ends =
      problem.coordinates.texts(std::array{route.path.front(), route.path.back()}, problem.map);
  return io::concat("cost ", cost_text(route.cost, problem.map), " in ",
                    io::count_of(route.steps(), "step"), ", from ", ends[0], " to ", ends[1],
                    route.status == Status::closest ? ", as near to the goal as can be\n" : "\n");
}

}  // namespace wayfield::cli
