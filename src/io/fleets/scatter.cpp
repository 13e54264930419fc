#include "io/fleets/scatter.hpp"

#include <algorithm>
#include <random>

#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::io {

FleetQuery scattered_agents(Pathfinder& finder, const Grid& grid, std::size_t count,
                            std::uint32_t seed) {
  constexpr std::size_t kTries = 8;
  std::mt19937 random(seed);
  std::vector<Cell> open;
  for (Cell cell; cell.y < grid.rows(); ++cell.y) {
    for (cell.x = 0; cell.x < grid.width(); ++cell.x) {
      if (finder.can_stand(cell)) open.push_back(cell);
    }
  }
  std::ranges::shuffle(open, random);
  std::vector<Cell> widest;
  for (std::size_t i = 0; i < std::min(kTries, open.size()) && 2 * widest.size() < open.size();
       ++i) {
    const Field there = finder.field_to({.places = {open[i]}});
    const Field back = finder.field_from({.places = {open[i]}});
    std::vector<Cell> region = open;
    std::erase_if(region,
                  [&](Cell cell) { return there.cost(cell) + back.cost(cell) == kInfinity; });
    if (region.size() > widest.size()) widest = std::move(region);
  }
  if (count > widest.size()) {
    throw Error(concat("there is room for ", count_of(widest.size(), "agent"),
                       " among cells that lead to one another, but not for ", count));
  }
  FleetQuery query;
  query.starts.assign(widest.begin(), widest.begin() + std::ptrdiff_t(count));
  std::ranges::shuffle(widest, random);
  query.goals.assign(widest.begin(), widest.begin() + std::ptrdiff_t(count));
  return query;
}

}  // namespace wayfield::io
