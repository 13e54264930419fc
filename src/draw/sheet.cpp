#include "draw/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "draw/text.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::draw {
namespace {

constexpr Lettering kTitle{.height = 20, .colour = kInk, .weight = 0.16};
constexpr Lettering kCaption{.height = 15};
constexpr int kMargin = 24;
constexpr int kHeadingHeight = 68;

/// Full rows, in the shape that is nearest to a wide screen's.
int columns_for(const Grid& grid, int panels) {
  const double panel_shape = grid.width() / (grid.height() * cell_aspect(grid));
  const auto misfit = [&](int columns) {
    return std::abs(std::log(panel_shape * columns * columns / panels / 1.8));
  };
  int best = 1;
  for (int columns = 2; columns <= panels; ++columns) {
    if (panels % columns == 0 && misfit(columns) < misfit(best)) best = columns;
  }
  return best;
}

Point room_for(double size, int columns, int panels) {
  return {columns == 1 ? size : size * 17 / 12 / columns, size * columns / panels};
}

}  // namespace

void check_picture_size(int size) {
  if (size >= 16 && size <= 4096) return;
  throw Error(io::concat("a picture's size is from 16 to 4096 pixels, not ", size));
}

int width_of(const Heading& heading) {
  const double width = std::max(kTitle.width_of(heading.title), kCaption.width_of(heading.caption));
  return static_cast<int>(std::ceil(width));
}

void write_heading(Canvas& page, Cell corner, const Heading& heading) {
  kTitle.write(page, {1.0 * corner.x, corner.y - 46.5}, heading.title);
  kCaption.write(page, {1.0 * corner.x, corner.y - 17.0}, heading.caption);
}

Sheet::Sheet(MapView map, Rect subject, std::vector<Heading> headings, PictureOptions options)
    : headings_(std::move(headings)),
      bare_(options.bare),
      columns_(columns_for(map.grid, static_cast<int>(headings_.size()))),
      view_(map.grid, subject, room_for(options.size, columns_, static_cast<int>(headings_.size())),
            manner_of(map)),
      whole_(view_.area() == whole_of(map.grid)),
      column_width_(view_.width()) {
  if (bare_) return;
  if (is_georeferenced(map)) border_ = {graticule_.emplace(map, view_).indent(), Graticule::kDepth};
  for (const Heading& heading : headings_)
    column_width_ = std::max(column_width_, width_of(heading));
}

Cell Sheet::corner_of(std::size_t panel) const {
  const int row = static_cast<int>(panel) / columns_;
  const int column = static_cast<int>(panel) % columns_;
  if (bare_) return {column * (column_width_ + kMargin), row * (view_.height() + kMargin)};
  return {(column + 1) * (kMargin + border_.x) + column * column_width_,
          (row + 1) * (kMargin + kHeadingHeight) + row * (view_.height() + border_.y)};
}

Canvas Sheet::page(Key key) const {
  const Cell last = corner_of(headings_.size() - 1);
  if (bare_) return {last.x + view_.width(), last.y + view_.height(), kPaper};
  if (graticule_) {
    graticule_->explain(key);
  } else if (const Rect area = view_.area(); !whole_) {
    key.add_note(io::concat("cells ", area.x, ",", area.y, " to ", area.x + area.width - 1, ",",
                            area.y + area.height - 1));
  }
  const int key_left = corner_of(0).x;
  const int width = std::max(last.x + column_width_ - key_left, key.least_width());
  const int key_top = last.y + view_.height() + border_.y + kMargin * 3 / 4;
  Canvas page(key_left + width + kMargin, key_top + key.height(width) + kMargin * 3 / 4, kPaper);
  key.draw(page, {key_left, key_top}, width);
  for (std::size_t panel = 0; panel < headings_.size(); ++panel) {
    const Cell corner = corner_of(panel);
    write_heading(page, corner, headings_[panel]);
    page.fill({corner.x - 1, corner.y - 1, view_.width() + 2, view_.height() + 2}, kWall, 0.35);
  }
  return page;
}

Pen Sheet::place(Canvas& page, std::size_t panel, const Canvas& picture) const {
  const Cell corner = corner_of(panel);
  page.paste(picture, corner.x, corner.y);
  const Pen pen{page, view_, centre_of(Hex::none, corner)};
  if (graticule_) graticule_->draw(pen);
  return pen;
}

}  // namespace wayfield::draw
