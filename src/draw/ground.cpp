#include "draw/ground.hpp"

#include <utility>

#include "draw/charge.hpp"
#include "draw/relief.hpp"
#include "draw/text.hpp"

namespace wayfield::draw {
namespace {

void draw_borders(Canvas& canvas, const View& view) {
  constexpr double kOpacity = 0.08;
  const Rect area = view.area();
  for (int x = area.x + 1; x < area.x + area.width; ++x) {
    canvas.fill({view.pixels_of({x, area.y}).x, 0, 1, view.height()}, kInk, kOpacity);
  }
  for (int y = area.y + 1; y < area.y + area.height; ++y) {
    canvas.fill({0, view.pixels_of({area.x, y}).y, view.width(), 1}, kInk, kOpacity);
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

}  // namespace

Ground::Ground(const Map& map, const View& view)
    : map_(map), view_(view), wall_shares_(averaged(view, [&map](Cell cell) {
        return charge_at(map, cell) == kInfinity ? 1.0 : 0.0;
      })) {
  if (map.grid.has_heights()) {
    value_of_ = [&map](Cell cell) { return map.grid.height_at(cell); };
    values_ = smoothed(view, value_of_);
    light_ = lighting(view, *values_);
    scale_ = linear_scale("height", height_ramp(), values_->values());
  }
  if (map.grid.has_costs() || map.grid.has_classes()) {
    const CellValue charge_of = [&map](Cell cell) { return charge_at(map, cell); };
    Plane charges = averaged(view, charge_of);
    Scale scale = fitted_scale("cell cost", cost_ramp(), charges.values());
    if (scale.step() > 0) {
      value_of_ = charge_of;
      values_ = std::move(charges);
      scale_ = std::move(scale);
    }
  }
  if (scale_ && scale_->step() == 0) scale_.reset();
}

Canvas Ground::colours() const {
  Canvas canvas(view_.width(), view_.height(), kFloor);
  if (!scale_) return canvas;
  values_->for_each([&](int x, int y, double n) { canvas.blend(x, y, scale_->colour_of(n)); });
  return canvas;
}

void Ground::finish(Canvas& canvas, double relief_strength) const {
  if (light_) shade(canvas, *light_, relief_strength);
  if (view_.shows_cells()) draw_borders(canvas, view_);
  draw_walls(canvas, view_, wall_shares_);
}

bool Ground::has_walls() const {
  return std::ranges::any_of(wall_shares_.values(), [](double share) { return share > 0; });
}

std::string Ground::label(Cell cell) const {
  if (!scale_ || charge_at(map_, cell) == kInfinity) return "";
  const double value = value_of_(cell);
  if (map_.format == "letters" && scale_->ramp == &height_ramp()) {
    return {static_cast<char>('a' + std::lround(value))};
  }
  return number_text(value, 3);
}

void draw_labels(Canvas& canvas, const View& view,
                 const std::function<std::string(Cell)>& label_of) {
  constexpr double kSmallestCell = 36;
  if (view.cell_pixels() < kSmallestCell) return;
  Lettering lettering{.height = std::clamp(view.cell_pixels() / 5, 10.0, 16.0)};
  const double inset = view.cell_pixels() / 9;
  const Rect area = view.area();
  std::vector<std::pair<Rect, std::string>> labels;
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      const auto& [box, text] = labels.emplace_back(view.pixels_of({x, y}), label_of({x, y}));
      if (inset + lettering.width_of(text) > box.width - 2) return;
    }
  }
  for (const auto& [box, text] : labels) {
    const Colour behind = canvas.at(box.x + box.width / 2, box.y + box.height / 2);
    lettering.colour = mix(behind, brightness(behind) > 0.5 ? kInk : kPaper, 0.85);
    lettering.write(canvas, {box.x + inset, box.y + inset + lettering.height}, text);
  }
}

}  // namespace wayfield::draw
