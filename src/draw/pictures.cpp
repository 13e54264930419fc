#include "wayfield/pictures.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include "draw/panel.hpp"
#include "draw/relief.hpp"
#include "draw/sheet.hpp"
#include "io/text/message.hpp"
#include "io/write/output_file.hpp"
#include "io/write/png.hpp"
#include "wayfield/error.hpp"

namespace wayfield {
namespace {

/// The view lies at `corner` of the page.
Picture picture_from(draw::Canvas page, const draw::View& view, Cell corner) {
  const auto point_at = [&](double x, double y) {
    return view.point_at({x - corner.x, y - corner.y});
  };
  Picture picture{.width = page.width(), .height = page.height()};
  picture.top_left = point_at(0, 0);
  picture.bottom_right = point_at(picture.width, picture.height);
  picture.pixels = std::move(page).bytes();
  return picture;
}

}  // namespace

bool can_write_png() { return io::can_encode_png(); }

std::string Picture::png() const {
  if (width <= 0 || height <= 0 || pixels.size() != std::size_t{3} * width * height) {
    throw Error(io::concat("a picture of ", width, " x ", height, " pixels cannot have ",
                           io::count_of(pixels.size(), "byte")));
  }
  return io::encode_png(width, height, pixels);
}

void Picture::save(const std::filesystem::path& path) const {
  const std::string bytes = png();
  io::OutputFile file(path);
  file.write(bytes);
  file.commit();
}

Picture picture_of(MapView map, const Overlay& overlay, PictureOptions options) {
  return side_by_side(map, {&overlay, 1}, options);
}

Picture side_by_side(MapView map, std::span<const Overlay> overlays, PictureOptions options) {
  using namespace draw;
  if (overlays.empty()) throw Error("a picture needs at least one overlay, which may be empty");
  check_picture_size(options.size);
  Rect subject;
  std::vector<Heading> headings;
  headings.reserve(overlays.size());
  for (const Overlay& overlay : overlays) {
    subject = checked_area(map.grid, overlay, subject);
    headings.push_back(heading_of(map, overlay));
  }
  const std::vector<Facet> facets = facets_of(map);
  const std::deque<Scene> scenes = scenes_of(map, overlays, facets);
  const Sheet sheet(map, facets, subject, std::move(headings), options);
  const CostSpan field_costs = span_of(scenes, &Scene::field);
  const CostSpan corridor_costs = span_of(scenes, &Scene::corridor);

  // Panels of one facet share its shapes, and its ground too unless their fields differ.
  std::map<const Facet*, Shapes> shapes;
  std::map<std::pair<const Facet*, const Field*>, const Ground*> ground_of;
  std::deque<Ground> grounds;
  std::deque<Panel> panels;
  for (const Scene& scene : scenes) {
    const View& view = sheet.view(panels.size());
    const Ground*& ground = ground_of[{scene.facet, scene.answer.field}];
    if (ground == nullptr) ground = &grounds.emplace_back(scene, view, field_costs);
    panels.emplace_back(scene, view, *ground,
                        shapes.try_emplace(scene.facet, scene.map, view).first->second,
                        corridor_costs);
  }
  Ground::fit_scales(grounds);
  Key key;
  for (const Panel& panel : panels) panel.explain(key);
  Canvas page = sheet.page(key);
  for (std::size_t i = 0; i < panels.size(); ++i) {
    panels[i].draw_answer(sheet.place(page, i, panels[i].cells()));
  }
  return picture_from(std::move(page), sheet.view(0), sheet.corner_of(0));
}

Picture relief_of(MapView map, int size) {
  using namespace draw;
  check_picture_size(size);
  const View view(map.grid, {}, {1.0 * size, 1.0 * size}, manner_of(map));
  Canvas canvas(view.width(), view.height(), {128, 128, 128});
  const Plane heights = smoothed(view, [&](Cell cell) { return map.grid.height_at(cell); });
  lighting(view, heights).for_each([&](int x, int y, double facing) {
    canvas.blend(x, y, facing > 0 ? kPaper : Colour{}, std::abs(facing));
  });
  return picture_from(std::move(canvas), view, {});
}

}  // namespace wayfield
