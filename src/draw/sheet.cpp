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
constexpr Lettering kPanelLabel{.height = 14, .colour = kInk, .weight = 0.15};
constexpr int kLabelHeight = 30;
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

/// In the map's units.
Point extent_of(const Facet& facet) {
  const Grid& grid = facet.grid;
  const CellSize size = facet.floor ? CellSize{1, cell_aspect(grid)} : grid.cell_size();
  return {grid.width() * size.x, grid.height() * size.y};
}

/// The pixels to a unit of length at which the facets fill the room, with so many in a row.
double fit_of(std::span<const Facet> facets, std::size_t columns, Point room) {
  Point all;
  for (std::size_t first = 0; first < facets.size(); first += columns) {
    Point row;
    for (const Facet& facet : facets.subspan(first, std::min(columns, facets.size() - first)))
      row = {row.x + extent_of(facet).x, std::max(row.y, extent_of(facet).y)};
    all = {std::max(all.x, row.x), all.y + row.y};
  }
  return std::min(room.x / all.x, room.y / all.y);
}

/// As many as make the panels largest, though another row must gain much.
std::size_t facets_in_a_row(std::span<const Facet> facets, Point room) {
  const auto worth = [&](std::size_t columns) {
    const std::size_t rows = (facets.size() + columns - 1) / columns;
    return fit_of(facets, columns, room) / (rows == 1 ? 1 : 1.5);
  };
  std::size_t best = 1;
  for (std::size_t columns = 2; columns <= facets.size(); ++columns) {
    if (worth(columns) > worth(best)) best = columns;
  }
  return best;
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

Sheet::Sheet(MapView map, std::span<const Facet> facets, Rect subject,
             std::vector<Heading> headings, PictureOptions options)
    : facets_(facets), headings_(std::move(headings)), bare_(options.bare) {
  const int in_a_row = add_views(map, subject, options.size);
  if (facets.empty() || facets[0].floor) {
    whole_ = views_[0].area() == whole_of(map.grid);
    if (!bare_ && is_georeferenced(map))
      border_ = {graticule_.emplace(map, views_[0]).indent(), Graticule::kDepth};
  }
  arrange(in_a_row);
  if (bare_) return;
  for (const Heading& heading : headings_) block_.x = std::max(block_.x, width_of(heading));
}

int Sheet::add_views(MapView map, Rect subject, double size) {
  const auto blocks = static_cast<int>(headings_.size());
  if (facets_.empty()) {
    columns_ = columns_for(map.grid, blocks);
    views_.emplace_back(map.grid, subject, room_for(size, columns_, blocks), manner_of(map));
    return 1;
  }
  const Point room{size * (facets_.size() == 1 ? 1 : 4.0 / 3), size / std::sqrt(blocks)};
  const std::size_t columns = facets_in_a_row(facets_, room);
  double fit = fit_of(facets_, columns, room);
  if (const Facet& first = facets_[0]; first.floor) {
    views_.assign(facets_.size(), View(map.grid, subject, extent_of(first) * fit, manner_of(map)));
  } else {
    // All three have one scale, so lengths can be compared between them.
    const double side = first.grid.cell_size().x;
    fit = std::min(even_scale(fit * side) / side, 1.5 * fit);
    for (const Facet& facet : facets_) views_.emplace_back(facet.grid, fit);
  }
  return static_cast<int>(columns);
}

void Sheet::arrange(int columns) {
  const bool labelled = !bare_ && !facets_.empty();
  const int above = labelled ? kLabelHeight : 0;
  const int between = border_.y + above + (labelled ? kMargin / 2 : kMargin);
  int least_width = 0;  // Floors stand in even columns.
  for (std::size_t i = 0; labelled && i < facets_.size(); ++i)
    least_width = std::max(least_width, int(std::ceil(kPanelLabel.width_of(facets_[i].label))));
  Cell next{0, above};
  for (std::size_t i = 0; i < views_.size(); ++i) {
    if (i > 0 && i % columns == 0) next = {0, block_.y + between};
    // A low volume's side fits under its front.
    if (i == 2 && columns == 2 && !facets_[i].floor && views_[1].height() < views_[0].height())
      next = {places_[1].x, places_[1].y + views_[1].height() + between};
    places_.push_back(next);
    next.x += std::max(views_[i].width(), least_width);
    block_ = {std::max(block_.x, next.x), std::max(block_.y, next.y + views_[i].height())};
    next.x += kMargin + border_.x;
  }
}

Cell Sheet::corner_of_block(std::size_t block) const {
  const int row = static_cast<int>(block) / columns_;
  const int column = static_cast<int>(block) % columns_;
  if (bare_) return {column * (block_.x + kMargin), row * (block_.y + kMargin)};
  return {(column + 1) * (kMargin + border_.x) + column * block_.x,
          (row + 1) * (kMargin + kHeadingHeight) + row * (block_.y + border_.y)};
}

Cell Sheet::corner_of(std::size_t panel) const {
  const Cell block = corner_of_block(panel / views_.size());
  const Cell place = places_[panel % views_.size()];
  return {block.x + place.x, block.y + place.y};
}

Canvas Sheet::page(Key key) const {
  const Cell last = corner_of_block(headings_.size() - 1);
  if (bare_) return {last.x + block_.x, last.y + block_.y, kPaper};
  if (graticule_) {
    graticule_->explain(key);
  } else if (const Rect area = views_[0].area(); !whole_) {
    key.add_note(io::concat("cells ", area.x, ",", area.y, " to ", area.x + area.width - 1, ",",
                            area.y + area.height - 1));
  }
  const int key_left = corner_of(0).x;
  const int width = std::max(last.x + block_.x - key_left, key.least_width());
  const int key_top = last.y + block_.y + border_.y + kMargin * 3 / 4;
  Canvas page(key_left + width + kMargin, key_top + key.height(width) + kMargin * 3 / 4, kPaper);
  key.draw(page, {key_left, key_top}, width);
  for (std::size_t block = 0; block < headings_.size(); ++block)
    write_heading(page, corner_of_block(block), headings_[block]);
  for (std::size_t panel = 0; panel < headings_.size() * views_.size(); ++panel) {
    const auto [x, y] = corner_of(panel);
    page.fill({x - 1, y - 1, view(panel).width() + 2, view(panel).height() + 2}, kWall, 0.35);
    if (!facets_.empty())
      kPanelLabel.write(page, {1.0 * x, y - 13.0}, facets_[panel % facets_.size()].label);
  }
  return page;
}

Pen Sheet::place(Canvas& page, std::size_t panel, const Canvas& picture) const {
  const Cell corner = corner_of(panel);
  page.paste(picture, corner.x, corner.y);
  const Pen pen{page, view(panel), centre_of(Hex::none, corner)};
  if (graticule_) graticule_->draw(pen);
  return pen;
}

}  // namespace wayfield::draw
