#include "draw/panel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "draw/heading.hpp"
#include "draw/relief.hpp"
#include "draw/steps.hpp"
#include "draw/text.hpp"
#include "io/answers/drives.hpp"
#include "wayfield/measures.hpp"

namespace wayfield::draw {
namespace {

void tint_expanded(Canvas& canvas, const View& view, const Scene& scene, bool on_terrain) {
  Plane order(view);
  scene.for_each_expanded([&](Cell cell, double share) { order.set_cell(view, cell, share); });
  order.for_each([&](int x, int y, double share) {
    canvas.blend(x, y, order_ramp().at(share), on_terrain ? 0.68 : 1);
    // Terrain may be just as light, so without an outline only the hue would tell them apart.
    if (on_terrain && order.is_outline(x, y)) canvas.blend(x, y, kInk, 0.7);
  });
}

void draw_borders(Canvas& canvas, const View& view) {
  constexpr double kOpacity = 0.08;
  const Rect area = view.area();
  for (int x = area.x + 1; x < area.x + area.width; ++x) {
    canvas.fill({view.pixels_of({x, area.y}).x, 0, 1, view.height()}, kInk, kOpacity);
  }
  for (int y = area.y + 1; y < area.y + area.height; ++y) {
    const int border = std::max(view.pixels_of({area.x, y}).y, view.pixels_of({area.x, y - 1}).y);
    canvas.fill({0, border, view.width(), 1}, kInk, kOpacity);
  }
}

void draw_walls(Canvas& canvas, const View& view, const Plane& shares) {
  // A wall one cell thick keeps this much of its darkness, however many cells a pixel holds.
  constexpr double kThinWall = 0.7;
  const double thin_share = std::min(view.cell_pixels(), kThinWall);
  const double power = std::log(kThinWall) / std::log(thin_share);
  shares.for_each([&](int x, int y, double share) {
    if (share > 0) canvas.blend(x, y, kWall, std::pow(share, power));
  });
}

/// Writes at the top of each cell, clear of a route through its centre, if every label fits.
void draw_labels(Canvas& canvas, const View& view, const Ground& ground) {
  constexpr double kSmallestCell = 36;
  const double size = view.cell_pixels();
  if (size < kSmallestCell) return;
  Lettering lettering{.height = std::clamp(size / 5, 10.0, 16.0)};
  const bool centred = view.shows_hexagons();
  const double room = centred ? 0.8 * size : view.scale().x - size / 9 - 2;
  const Rect area = view.area();
  std::vector<std::pair<Cell, std::string>> labels;
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      if (lettering.width_of(labels.emplace_back(Cell{x, y}, ground.label({x, y})).second) > room)
        return;
    }
  }
  for (const auto& [cell, text] : labels) {
    const Point centre = view.centre(cell);
    const Colour behind = ground.colour_at(static_cast<int>(centre.x), static_cast<int>(centre.y));
    lettering.colour = mix(behind, brightness(behind) > 0.5 ? kInk : kPaper, 0.85);
    const Rect box = view.pixels_of(cell);
    lettering.write(canvas,
                    centred ? centre - Point{lettering.width_of(text) / 2, 0.17 * size}
                            : Point{box.x + size / 9, box.y + size / 9 + lettering.height},
                    text);
  }
}

void explain_drives(Key& key, const Route& route, const std::string& forward) {
  for (const io::Drive& drive : io::drives_of(route)) {
    key.add_line(drive.reverse ? "reverse" : forward,
                 route_nib(drive.reverse ? RouteLine::Kind::reverse : RouteLine::Kind::walk, 4));
  }
}

void explain_agents(Key& key) {
  for (const Mark mark : {Mark::start, Mark::goal}) {
    key.add_symbol(
        mark == Mark::start ? "an agent's start" : "its goal", 20, [=](Canvas& canvas, Cell at) {
          draw_agent_mark(canvas, mark, {at.x + 10.0, 1.0 * at.y}, 16, colour_of_agent(0));
        });
  }
  key.add_line("its path", route_nib(RouteLine::Kind::walk, 4, colour_of_agent(0)));
}

void name_agents(Key& key, const Scene& scene) {
  constexpr std::size_t kMostListed = 100;  // More would dwarf the map.
  const std::span<const std::string> names = scene.answer.names;
  if (names.size() != scene.agents.size() || names.size() > kMostListed) return;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty() || !can_write(names[i])) continue;
    key.add_swatch(scene.agents[i].tag + ": " + shortened(names[i]), colour_of_agent(i));
  }
}

void explain_haze(Key& key) {
  constexpr int kGreys = 5;
  constexpr int kGreyWidth = 12;
  key.add_symbol("less to more wall in the line of sight", kGreys * kGreyWidth,
                 [](Canvas& canvas, Cell at) {
                   for (int i = 0; i < kGreys; ++i) {
                     canvas.fill({at.x + i * kGreyWidth, at.y - 9, kGreyWidth, 18},
                                 mix(kFloor, kWall, kDeepestHaze * i / (kGreys - 1)));
                   }
                 });
}

}  // namespace

Panel::Panel(const Scene& scene, const View& view, const Ground& ground, const Shapes& shapes,
             CostSpan corridor_costs)
    : scene_(scene),
      map_(scene.map),
      view_(view),
      ground_(ground),
      shapes_(shapes),
      overlay_(scene.answer),
      sites_(view, scene) {
  const auto [low, high] = corridor_costs;
  if (scene.corridor.costs.empty() || low > high) return;
  const Unit unit = unit_for(cost_unit(scene.whole), high);
  corridor_ =
      Band{averaged(view, [&](Cell cell) { return cost_in(scene.corridor, cell) / unit.size; }),
           Scale{(overlay_.routes.empty() ? "corridor, " : "corridors, extra ") + unit.of_cost(),
                 &corridor_ramp(), low / unit.size, high / unit.size}};
}

/// Jump points lie far apart, and most of them under the route, so small cells would be lost.
/// But a dot is wider than such a cell, and too many would bury the walls.
bool Panel::needs_dots() const {
  constexpr std::size_t kMostDots = 3000;
  return overlay_.route != nullptr && overlay_.route->algorithm == Algorithm::jps &&
         view_.cell_pixels() < 20 && !overlay_.expanded.empty() &&
         overlay_.expanded.size() <= kMostDots;
}

bool Panel::leaves_cells_out() const {
  if (overlay_.field == nullptr) return false;
  bool found = false;
  ground_.walls().for_each([&](int x, int y, double share) {
    found = found || (share < 1 && std::isnan(ground_.values().at(x, y)));
  });
  return found;
}

Canvas Panel::cells() const {
  Canvas canvas(view_.width(), view_.height(), kPaper);
  ground_.walls().for_each(
      [&](int x, int y, double /*share*/) { canvas.blend(x, y, ground_.colour_at(x, y)); });
  const bool of_field = overlay_.field != nullptr;
  if (of_field) draw_contours(canvas, view_, ground_.values(), ground_.scale()->step());
  if (!overlay_.expanded.empty() && !needs_dots()) {
    tint_expanded(canvas, view_, scene_, ground_.scale() || scene_.is_hazy());
  }
  if (corridor_) {
    const Plane& costs = corridor_->costs;
    costs.for_each([&](int x, int y, double cost) {
      canvas.blend(x, y, corridor_->scale.colour_of(cost), 0.9);
      if (costs.is_outline(x, y)) canvas.blend(x, y, corridor_ramp().at(0), 0.8);
    });
  }
  // On a field, deep shadows would pass for higher costs.
  if (ground_.heights()) shade(canvas, lighting(view_, *ground_.heights()), of_field ? 0.3 : 0.55);
  if (view_.shows_cells() && !view_.shows_hexagons()) draw_borders(canvas, view_);
  draw_walls(canvas, view_, ground_.walls());
  if (view_.shows_hexagons()) draw_hexagon_sides(canvas, view_, map_.grid.hex());
  sites_.draw_areas(canvas);
  shapes_.draw(canvas);
  draw_labels(canvas, view_, ground_);
  return canvas;
}

void Panel::draw_answer(const Pen& pen) const {
  // A few dots go over the route, and a swarm of them under it.
  constexpr std::size_t kSwarm = 200;
  const std::vector<Cell> dots =
      needs_dots() ? scene_.find(overlay_.expanded) : std::vector<Cell>();
  pen.seams(map_.grid);
  if (dots.size() > kSwarm) pen.marks({Mark::jump_point, dots});
  pen.routes(map_, scene_.routes);
  for (const Route& part : scene_.parts) pen.route(map_, part);
  if (!scene_.agents.empty()) pen.fleet(map_, scene_.agents);
  pen.stranded(scene_);
  if (dots.size() <= kSwarm) pen.marks({Mark::jump_point, dots});
  sites_.draw_marks_and_names(pen);
}

void Panel::explain_route(Key& key, const Route& route) const {
  if (!route.poses.empty()) {
    explain_drives(key, route, "forward");
    const Polyline body{{-12, -6}, {12, -6}, {12, 6}, {-12, 6}, {-12, -6}};
    if (!map_.rules.footprint.empty() || map_.rules.radius > 0)
      key.add_lines("footprint", {body}, kFootprint);
  } else if (!route.path.empty()) {
    using Kind = RouteLine::Kind;
    const std::vector<Leg> steps = steps_of(route, map_);
    const auto add = [&](Kind kind, const char* label) {
      if (std::ranges::count(steps, kind, &Leg::kind) > 0) key.add_line(label, route_nib(kind, 4));
    };
    add(Kind::walk, route.waypoints.empty() ? "route" : "legs");
    add(Kind::leap, "leap");
    add(Kind::link, "link taken");
    if (!route.waypoints.empty()) key.add_line("steps", {2, kSteps});
  }
}

void Panel::explain(Key& key) const {
  if (!scene_.agents.empty()) explain_agents(key);
  sites_.explain(key);
  if (!scene_.routes.empty()) key.add_line("route", route_nib(RouteLine::Kind::walk, 4));
  for (const Route& route : scene_.routes) explain_drives(key, route, "route");
  for (const Route& part : scene_.parts) explain_route(key, part);
  if (scene_.is_hazy()) explain_haze(key);
  if (std::ranges::any_of(ground_.walls().values(), [](double share) { return share > 0; })) {
    key.add_swatch(scene_.is_projection() ? "blocked right through" : "blocked", kWall);
  }
  shapes_.explain(key);
  if (map_.grid.wrap() != Wrap::none) key.add_line("edge that wraps", kSeam);
  if (leaves_cells_out()) key.add_swatch("not reached", kFloor);
  if (needs_dots()) {
    key.add_mark("jump point", Mark::jump_point);
  } else if (!overlay_.expanded.empty()) {
    key.add_ramp("expanded, first to last", order_ramp());
  }
  if (corridor_ && corridor_->scale.step() > 0) {
    key.add_scale(corridor_->scale);
  } else if (corridor_) {
    key.add_swatch("corridor", corridor_ramp().at(0));
  }
  if (ground_.scale()) key.add_scale(*ground_.scale());
  name_agents(key, scene_);
}

}  // namespace wayfield::draw
