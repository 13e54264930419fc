#include "draw/ground.hpp"
#include "draw/pictures.hpp"

namespace wayfield::draw {
namespace {

Rect subject_of(const Query& query, std::span<const RoutePanel> panels) {
  Rect subject;
  const auto include = [&](const auto& cells) {
    for (const Cell cell : cells) subject = joined(subject, cell);
  };
  include(query.starts);
  include(query.goals);
  include(query.via);
  for (const RoutePanel& panel : panels) {
    include(panel.route.path);
    include(panel.expanded);
  }
  return subject;
}

/// Jump points lie far apart, and most of them under the route, so small cells would be lost.
/// But a dot is wider than such a cell, and too many would bury the walls.
bool needs_dots(const RoutePanel& panel, const View& view) {
  constexpr std::size_t kMostDots = 3000;
  return panel.route.algorithm == Algorithm::jps && view.cell_pixels() < 20 &&
         !panel.expanded.empty() && panel.expanded.size() <= kMostDots;
}

void tint_expanded(Canvas& canvas, const View& view, const std::deque<Cell>& cells,
                   bool on_terrain) {
  Plane order(view);
  double rank = 0;
  for (const Cell cell : cells) {
    const Rect box = view.pixels_of(cell);
    const double share = ++rank / static_cast<double>(cells.size());
    for (int y = box.y; y < box.y + box.height; ++y) {
      for (int x = box.x; x < box.x + box.width; ++x) order.set(x, y, share);
    }
  }
  const auto left_out = [&](int x, int y) {
    return std::isnan(
        order.at(std::clamp(x, 0, view.width() - 1), std::clamp(y, 0, view.height() - 1)));
  };
  order.for_each([&](int x, int y, double share) {
    canvas.blend(x, y, order_ramp().at(share), on_terrain ? 0.68 : 1);
    // Terrain may be just as light, so without an outline only the hue would tell them apart.
    if (on_terrain &&
        (left_out(x - 1, y) || left_out(x + 1, y) || left_out(x, y - 1) || left_out(x, y + 1))) {
      canvas.blend(x, y, kInk, 0.7);
    }
  });
}

void draw_route(const Pen& pen, const Query& query, const RoutePanel& panel) {
  const Route& route = panel.route;
  // A few dots go over the route, and a swarm of them under it.
  constexpr std::size_t kSwarm = 200;
  std::vector<Cell> dots;
  if (needs_dots(panel, pen.view)) dots.assign(panel.expanded.begin(), panel.expanded.end());
  if (dots.size() > kSwarm) pen.marks(Mark::jump_point, dots);
  if (route.waypoints.empty()) {
    pen.path(route.path);
  } else {
    pen.legs(route.path, route.waypoints);
  }
  if (dots.size() <= kSwarm) pen.marks(Mark::jump_point, dots);
  // Beside a route's own ends, the other places matter less.
  const bool has_path = !route.path.empty();
  pen.marks(Mark::start, query.starts, has_path);
  pen.marks(Mark::goal, query.goals, route.status == Status::found);
  pen.marks(Mark::via, query.via);
  if (has_path) pen.marks(Mark::start, {&route.path.front(), 1});
  if (route.status == Status::found) pen.marks(Mark::goal, {&route.path.back(), 1});
}

Key key_for(const Ground& ground, const View& view, const Query& query,
            std::span<const RoutePanel> panels) {
  const auto any = [&](const auto& test) { return std::ranges::any_of(panels, test); };
  Key key;
  key.add_mark("start", Mark::start);
  key.add_mark("goal", Mark::goal);
  if (!query.via.empty()) key.add_mark("via", Mark::via);
  if (const Route& route = panels[0].route; !route.waypoints.empty()) {
    key.add_line("legs", 4, kRoute);
    key.add_line("steps", 2, kSteps);
  } else if (route) {
    key.add_line("route", 4, kRoute);
  }
  if (ground.has_walls()) key.add_swatch("blocked", kWall);
  if (any([&](const RoutePanel& p) { return !p.expanded.empty() && !needs_dots(p, view); })) {
    key.add_ramp("expanded, first to last", order_ramp());
  }
  if (any([&](const RoutePanel& p) { return needs_dots(p, view); })) {
    key.add_mark("jump point", Mark::jump_point);
  }
  if (ground.scale()) key.add_scale(*ground.scale());
  return key;
}

}  // namespace

Canvas picture_of_routes(const Map& map, const Query& query, std::span<const RoutePanel> panels) {
  std::vector<Heading> headings;
  for (const RoutePanel& panel : panels) headings.push_back(panel.heading);
  const Sheet sheet(map.grid, subject_of(query, panels), headings);
  const View& view = sheet.view();
  const Ground ground(map, view);
  Canvas page = sheet.page(key_for(ground, view, query, panels));

  for (std::size_t i = 0; i < panels.size(); ++i) {
    const RoutePanel& panel = panels[i];

    Canvas picture = ground.colours();
    if (!needs_dots(panel, view)) {
      tint_expanded(picture, view, panel.expanded, ground.scale().has_value());
    }
    ground.finish(picture, 0.55);
    draw_labels(picture, view, [&](Cell cell) { return ground.label(cell); });
    draw_route(sheet.place(page, i, picture), query, panel);
  }
  return page;
}

}  // namespace wayfield::draw
