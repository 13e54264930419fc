#include "draw/charge.hpp"
#include "draw/ground.hpp"
#include "draw/pictures.hpp"
#include "draw/relief.hpp"
#include "draw/text.hpp"
#include "io/text/message.hpp"

namespace wayfield::draw {
namespace {

bool leaves_cells_out(const Map& map, const Field& field, Rect area) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      if (field.cost({x, y}) == kInfinity && charge_at(map, {x, y}) < kInfinity) return true;
    }
  }
  return false;
}

}  // namespace

Unit unit_for(std::string_view unit, double highest) {
  if (unit == "s" && highest > 3 * 3600) return {"hours", 3600};
  if (unit == "s" && highest > 300) return {"minutes", 60};
  if (unit == "s") return {"seconds"};
  return unit == "m" && highest > 5000 ? Unit{"km", 1000} : Unit{unit};
}

Canvas picture_of_field(const Map& map, const FieldPanel& panel) {
  const Field& field = panel.field;
  Rect subject = field.bounds();
  for (const Cell place : panel.places) subject = joined(subject, place);
  const Sheet sheet(map.grid, subject, {panel.heading});
  const View& view = sheet.view();
  const Ground ground(map, view);

  const double highest = field.max_cost();
  const Unit unit = panel.unit;
  const CellValue cost_of = [&](Cell cell) { return field.cost(cell) / unit.size; };
  const Scale scale{unit.name.empty() ? "cost" : io::concat("cost in ", unit.name), &field_ramp(),
                    0, highest / unit.size};

  const Plane costs = smoothed(view, cost_of);
  Canvas picture(view.width(), view.height(), kFloor);
  costs.for_each([&](int x, int y, double cost) { picture.blend(x, y, scale.colour_of(cost)); });
  draw_contours(picture, view, costs, scale.step());
  ground.finish(picture, 0.3);  // Deeper shadows would pass for higher costs.
  draw_labels(picture, view, [&](Cell cell) {
    return cost_of(cell) < kInfinity ? number_text(cost_of(cell), 3) : "";
  });

  Key key;
  key.add_scale(scale);
  key.add_mark(panel.mark == Mark::start ? "start" : "goal", panel.mark);
  if (ground.has_walls()) key.add_swatch("blocked", kWall);
  if (leaves_cells_out(map, field, view.area())) key.add_swatch("not reached", kFloor);
  Canvas page = sheet.page(key);
  sheet.place(page, 0, picture).marks(panel.mark, panel.places);
  return page;
}

}  // namespace wayfield::draw
