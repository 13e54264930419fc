#include "wayfield/pictures.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "draw/panel.hpp"
#include "draw/sheet.hpp"
#include "io/text/message.hpp"
#include "io/write/output_file.hpp"
#include "io/write/png.hpp"
#include "wayfield/error.hpp"

namespace wayfield {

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
  if (options.size < 16 || options.size > 4096) {
    throw Error(io::concat("a picture's size is from 16 to 4096 pixels, not ", options.size));
  }
  Rect subject;
  CostSpan costs;
  std::vector<Heading> headings;
  headings.reserve(overlays.size());
  for (const Overlay& overlay : overlays) {
    subject = checked_area(map.grid, overlay, subject);
    headings.push_back(heading_of(map, overlay));
    costs = costs.with(overlay.field);
  }
  const Sheet sheet(map.grid, subject, std::move(headings), options);
  const View& view = sheet.view();

  const Shapes shapes(map, view);
  std::map<const Field*, Ground> grounds;
  std::vector<Panel> panels;
  panels.reserve(overlays.size());
  Key key;
  for (const Overlay& overlay : overlays) {
    const auto ground = grounds.try_emplace(overlay.field, map, view, overlay.field, costs).first;
    panels.emplace_back(map, view, ground->second, shapes, overlay).explain(key);
  }
  Canvas page = sheet.page(key);
  for (std::size_t i = 0; i < panels.size(); ++i) {
    panels[i].draw_answer(sheet.place(page, i, panels[i].cells()));
  }

  const Cell corner = sheet.corner_of(0);
  const auto point_at = [&](double x, double y) {
    return view.point_at({x - corner.x, y - corner.y});
  };
  Picture picture{.width = page.width(), .height = page.height()};
  picture.top_left = point_at(0, 0);
  picture.bottom_right = point_at(picture.width, picture.height);
  picture.pixels = std::move(page).bytes();
  return picture;
}

}  // namespace wayfield
