#include "draw/stairs.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "draw/steps.hpp"
#include "io/text/message.hpp"

namespace wayfield::draw {
namespace {

std::string floors_text(const char* word, const std::set<int>& floors) {
  if (floors.size() > 2) return io::concat(word, floors.size(), " floors");
  if (floors.size() == 1) return io::concat(word, *floors.begin());
  return io::concat(word, *floors.begin(), " and ", *floors.rbegin());
}

/// Its sides are `inset` from its centre. It points up if `sign` is 1, and down if that is -1.
void draw_triangle(Canvas& canvas, Point centre, double inset, double sign, Colour colour) {
  const double reach = 2 * inset + 1;
  for (auto y = static_cast<int>(centre.y - reach); y <= centre.y + reach; ++y) {
    for (auto x = static_cast<int>(centre.x - reach); x <= centre.x + reach; ++x) {
      const double down = sign * (y + 0.5 - centre.y);
      const double aside = std::abs(x + 0.5 - centre.x) * std::numbers::sqrt3;
      canvas.blend(x, y, colour, inset + 0.5 - std::max(down, (aside - down) / 2));
    }
  }
}

}  // namespace

std::string Stairs::label() const {
  if (to.empty()) return floors_text("from ", from);
  return (taken && !from.empty() ? floors_text("from ", from) + ", " : "") + floors_text("to ", to);
}

std::vector<Stairs> stairs_on(int floor, MapView volume, const Overlay& overlay) {
  std::map<std::pair<int, int>, Stairs> found;
  const auto add = [&](Cell first, Cell second, bool taken) {
    const Voxel from = volume.grid.voxel(first);
    const Voxel to = volume.grid.voxel(second);
    if (from.z == to.z || (from.z != floor && to.z != floor)) return;
    const Voxel end = from.z == floor ? from : to;
    const Stairs fresh{{end.x, end.y}, floor, taken};
    Stairs& stairs = found.try_emplace({end.y, end.x}, fresh).first->second;
    if (stairs.taken != taken) stairs = fresh;
    (from.z == floor ? stairs.to : stairs.from).insert(from.z == floor ? to.z : from.z);
  };
  for (const Link& link : volume.grid.links()) {
    if (!is_usable(volume, link)) continue;
    add(link.from, link.to, false);
    if (!link.one_way) add(link.to, link.from, false);
  }
  const auto follow = [&](const Route& route) {
    for (std::size_t i = 1; i < route.path.size(); ++i) add(route.path[i - 1], route.path[i], true);
  };
  if (overlay.route != nullptr) follow(*overlay.route);
  std::ranges::for_each(overlay.routes, follow);
  std::vector<Stairs> all;
  all.reserve(found.size());
  for (const bool taken : {false, true}) {
    for (const auto& [cell, stairs] : found) {
      if (stairs.taken == taken) all.push_back(stairs);
    }
  }
  return all;
}

void draw_stairs(Canvas& canvas, const Stairs& stairs, Point centre, double size) {
  constexpr double kEdge = 1.5;
  if (stairs.to.empty()) {
    canvas.stroke(Polyline{centre}, {0.75 * size, stairs.colour(), kEdge});
    canvas.stroke(Polyline{centre}, {0.4 * size, kPaper});
    return;
  }
  const bool both = stairs.leads_up() && stairs.leads_down();
  const double inset = size * (both ? 0.2 : 0.3);
  for (const bool edge : {true, false}) {
    for (const double sign : {1, -1}) {
      if (sign > 0 ? !stairs.leads_up() : !stairs.leads_down()) continue;
      draw_triangle(canvas, centre + Point{0, sign * (both ? -inset - 1 : inset / 3)},
                    inset + (edge ? kEdge : 0), sign, edge ? kPaper : stairs.colour());
    }
  }
}

}  // namespace wayfield::draw
