#pragma once

#include <set>
#include <string>
#include <vector>

#include "draw/canvas.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::draw {

/// A cell where links join its floor to others.
struct Stairs {
  Cell cell{};
  int floor = 0;
  /// A route changes floor here. Then the floors are only those that routes go to and come from.
  bool taken = false;
  std::set<int> to{};
  std::set<int> from{};

  [[nodiscard]] bool leads_up() const { return !to.empty() && *to.rbegin() > floor; }
  [[nodiscard]] bool leads_down() const { return !to.empty() && *to.begin() < floor; }
  [[nodiscard]] Colour colour() const { return taken ? kRoute : kLink; }
  /// Such as "to 2", or "from 0, to 2" where a route passes through.
  [[nodiscard]] std::string label() const;
};

/// Those that are taken come last.
[[nodiscard]] std::vector<Stairs> stairs_on(int floor, MapView volume, const Overlay& overlay);

/// A triangle for each way that they lead, or a ring where they only arrive.
void draw_stairs(Canvas& canvas, const Stairs& stairs, Point centre, double size);

}  // namespace wayfield::draw
