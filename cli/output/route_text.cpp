#include "output/route_text.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "flags/place_flags.hpp"
#include "io/answers/drives.hpp"
#include "io/answers/floors.hpp"
#include "io/answers/stretches.hpp"
#include "io/text/message.hpp"
#include "output/summary.hpp"
#include "wayfield/measures.hpp"

namespace wayfield::cli {
namespace {

template <class Place, class ToTexts>
std::string list_text(std::span<const Place> places, const ToTexts& to_texts) {
  constexpr std::size_t kMost = 60;
  constexpr std::size_t kEnd = 4;
  if (places.size() > kMost) {
    return io::concat(list_text(places.first(kEnd), to_texts), " (", places.size() - 2 * kEnd,
                      " more) ", list_text(places.last(kEnd), to_texts));
  }
  std::string text;
  for (const std::string& place : to_texts(places)) text += (text.empty() ? "" : " ") + place;
  return text;
}

std::vector<std::string> positions_text(std::span<const Point> points, int floor, const Map& map,
                                        const Locator& locator) {
  std::vector<Point> in_plan(points.size());
  std::ranges::transform(points, in_plan.begin(),
                         [&](Point point) { return io::in_plan(map.grid, point, floor); });
  return locator.texts_at(in_plan, floor);
}

std::string length_text(double length, const Map& map) {
  return io::concat(io::rounded_text(length, 4),
                    map.frame && !map.frame->unit.empty() ? " " + map.frame->unit : "");
}

std::size_t turns_on_the_spot(std::span<const CellPose> poses) {
  const auto stays = [&](std::size_t i) {
    return i > 0 && poses[i].x == poses[i - 1].x && poses[i].y == poses[i - 1].y;
  };
  std::size_t count = 0;
  for (std::size_t i = 1; i < poses.size(); ++i) count += std::size_t{stays(i) && !stays(i - 1)};
  return count;
}

}  // namespace

std::string cells_text(std::span<const Cell> cells, const Locator& locator) {
  return list_text(cells, [&](auto some) { return locator.texts(some); });
}

std::string points_text(const Route& route, const Map& map, const Locator& locator) {
  std::string text;
  for (const io::Stretch& stretch : io::stretches_of(route, map.grid)) {
    if (!text.empty()) text += " | ";
    text += list_text(stretch.points, [&](auto some) {
      return positions_text(some, io::floor_of(stretch.points, map.grid), map, locator);
    });
  }
  return text;
}

std::string outcome_text(const NamedRoute& named, const Map& map, const Locator& locator) {
  const Route& route = named.route;
  const auto at = [](const std::string& name) {
    return name.empty() ? "" : io::quote(name) + " at ";
  };
  const std::vector<std::string> ends =
      locator.texts(std::array{route.path.front(), route.path.back()});
  return io::concat("cost ", io::amount_text(route.cost, cost_unit_of(route, map)), " in ",
                    io::count_of_moves(route), ", from ", at(named.from_name), ends[0], " to ",
                    at(route.status == Status::found ? named.to_name : ""), ends[1],
                    route.status == Status::closest ? ", as near to the goal as can be\n" : "\n");
}

std::string ticks_text(const Route& route, const Locator& locator) {
  if (!route.start_time) return "";
  const Tick waited = ticks_waited(route);
  const std::string text =
      io::concat("starts at tick ", *route.start_time, " and arrives at tick ",
                 *route.start_time + Tick(route.steps()),
                 waited == 0 ? ", with no wait\n"
                             : ", after " + io::count_of(std::size_t(waited), "wait") + "\n");
  const std::vector<Wait> waits = waits_of(route);
  if (waits.empty()) return text;
  std::vector<Cell> cells(waits.size());
  std::ranges::transform(waits, cells.begin(), &Wait::cell);
  std::vector<std::string> stops = locator.texts(cells);
  for (std::size_t i = 0; i < stops.size(); ++i)
    stops[i] = io::concat("at ", stops[i], " from tick ", waits[i].time, " to ", waits[i].until);
  return text + "waits " + io::list(stops) + "\n";
}

std::string yaw_text(double heading, const Map& map) {
  return io::concat(io::rounded_text(yaw_of(heading, map), 5), " (heading ",
                    io::rounded_text(heading, 5), ")\n");
}

std::string drives_text(const Route& route, const Map& map, const Locator& locator) {
  const auto amount = [&](double length) { return length_text(length, map); };
  const auto pose_text = [&](const CellPose& pose) {
    return io::concat(locator.texts_at(std::array{Point{pose.x, pose.y}})[0], ",",
                      yaw_text(pose.heading, map));
  };
  std::string text;
  if (const Measures whole = measure(route, map); !is_terrain(map)) {
    text = io::concat("length ", amount(whole.length),
                      whole.reversed > 0 ? ", reversed " + amount(whole.reversed) : "", "\n");
  }
  text += "start at " + pose_text(route.poses.front());
  if (route.poses.size() == 1) return text;
  for (const auto& [poses, reverse] : io::drives_of(route)) {
    const double length = measure({.poses = {poses.begin(), poses.end()}}, map).length;
    const std::size_t spins = turns_on_the_spot(poses);
    text += io::concat(reverse ? "reverse " : "forward ", amount(length),
                       spins > 0 ? ", with " + io::count_of(spins, "turn") + " on the spot," : "",
                       " to ", pose_text(poses.back()));
  }
  return text;
}

std::string order_text(const NamedRoute& named, const Map& map, const Locator& locator) {
  const Route& route = named.route;
  if (route.order.empty()) return "";
  const std::vector<std::string> cells = locator.texts(cells_of(named.visit));
  std::string text = "order";
  for (const std::size_t position : route.order) {
    const std::string& name = named.visit[position].name;
    text += " " + (name.empty() ? cells[position] : io::quote(name));
  }
  const double bound = route.lower_bound.value_or(0);
  if (route.exact) return text + "\n";
  if (bound == 0) return text + "\nit is not proven the cheapest\n";
  return io::concat(text, "\nit is within ", std::ceil((route.cost / bound - 1) * 1e4) / 100,
                    "% of the cheapest, which costs at least ", cost_text(bound, map), "\n");
}

std::string links_text(const Route& route, const Map& map, const Locator& locator) {
  if (route.links.empty()) return "";
  std::vector<Cell> cells;
  for (const LinkTaken& taken : route.links) {
    cells.insert(cells.end(), {route.path[taken.step], route.path[taken.step + 1]});
  }
  const std::vector<std::string> ends = locator.texts(cells);
  const std::vector<FloorChange> changes =
      keeps_to_floors(map) ? floor_changes(route, map.grid) : std::vector<FloorChange>();
  std::vector<std::string> jumps;
  std::string lines;
  for (std::size_t i = 0; i < route.links.size(); ++i) {
    std::string jump = io::concat("from ", ends[2 * i], " to ", ends[2 * i + 1]);
    const auto change = std::ranges::find(changes, route.links[i].step, &FloorChange::step);
    if (change == changes.end()) {
      jumps.push_back(std::move(jump));
    } else {
      lines += io::concat(change->to.z > change->from.z ? "up" : "down", " to floor ", change->to.z,
                          " by link ", change->link, ", ", jump, "\n");
    }
  }
  if (jumps.empty()) return lines;
  return io::concat(lines, "by ", io::count_of(jumps.size(), lines.empty() ? "link" : "other link"),
                    ", ", io::list(jumps), "\n");
}

std::string measures_text(const Route& route, const Map& map) {
  if (is_terrain(map)) return summary_of(route, map) + "\n";
  if (!io::steps_between_floors(map)) return "";
  const Measures measures = measure(route, map);
  return io::concat("length ", length_text(measures.length, map), ", ascent ",
                    length_text(measures.ascent, map), ", descent ",
                    length_text(measures.descent, map), "\n");
}

}  // namespace wayfield::cli
