#include "draw/sites.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "draw/text.hpp"
#include "io/text/message.hpp"

namespace wayfield::draw {
namespace {

constexpr Lettering kName{.height = 13, .colour = kInk, .weight = 0.14, .halo = 2};
/// In pixels. An area that is narrower both ways would be lost, so it gets a mark too.
constexpr double kSmallestArea = 8;

Colour fill_of(Mark kind) { return kind == Mark::goal ? kGoal : kPaper; }

std::string word_for(Mark mark) {
  if (mark == Mark::start) return "start";
  if (mark == Mark::visit) return "place to visit";
  return mark == Mark::goal ? "goal" : mark == Mark::via ? "via" : "place";
}

bool in_row_order(Cell a, Cell b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); }

bool has_neighbour(std::span<const Cell> sorted, Cell cell) {
  constexpr std::array<Cell, 8> kAround{
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
  return std::ranges::any_of(kAround, [&](Cell by) {
    return std::ranges::binary_search(sorted, Cell{cell.x + by.x, cell.y + by.y}, in_row_order);
  });
}

/// Of a place's cells, the nearest to their mean, which may itself lie outside a crooked shape.
Cell middle_of(const Place& place) {
  if (place.cells.empty()) return place.cell;
  Point mean;
  for (const Cell cell : place.cells) mean = mean + centre_of(Hex::none, cell);
  mean = mean * (1 / static_cast<double>(place.cells.size()));
  return std::ranges::min(place.cells, {},
                          [&](Cell cell) { return length_of(centre_of(Hex::none, cell) - mean); });
}

bool looks_like_a_point(const Place& place, const View& view) {
  Rect box;
  for (const Cell cell : place.cells) box = joined(box, cell);
  return place.cells.size() < 2 ||
         std::max(box.width, box.height) * view.cell_pixels() < kSmallestArea;
}

/// Some pixels of the routes, a few apart.
std::vector<Point> route_pixels(const Overlay& overlay, const View& view) {
  std::vector<Point> pixels;
  const auto add = [&](const Route& route) {
    for (const Cell cell : route.path) {
      const Point at = view.centre(cell);
      if (pixels.empty() || length_of(at - pixels.back()) > 5) pixels.push_back(at);
    }
  };
  if (overlay.route != nullptr) add(*overlay.route);
  std::ranges::for_each(overlay.routes, add);
  return pixels;
}

bool overlap(Box a, Box b) {
  return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

/// Where a label may stand round a mark, in the order in which map makers prefer them.
std::array<Box, 8> boxes_round(Point centre, Point size, double gap) {
  constexpr std::array<Point, 8> kSides{
      {{1, -1}, {1, 0}, {1, 1}, {-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}}};
  std::array<Box, 8> boxes;
  std::ranges::transform(kSides, boxes.begin(), [&](Point side) {
    const Point middle =
        centre + side * (gap / length_of(side)) + Point{side.x * size.x / 2, side.y * size.y / 2};
    return Box{middle - size * 0.5, middle + size * 0.5};
  });
  return boxes;
}

}  // namespace

Sites::Sites(const View& view, const Overlay& overlay)
    : view_(view), of_network_(!overlay.routes.empty() && overlay.goals.empty()) {
  const std::vector<Places> ends = places_of(overlay);
  std::vector<Cell> taken;
  if (!overlay.places.empty()) {
    for (const Places& some : ends) taken.insert(taken.end(), some.cells.begin(), some.cells.end());
    std::ranges::sort(taken, in_row_order);
  }
  std::vector<Cell>& dots = marked_cells_.emplace_back();
  for (const Place& place : overlay.places) {
    if (!looks_like_a_point(place, view)) {
      add_area(place.cells, Mark::place);
    } else if (!std::ranges::binary_search(taken, place.cell, in_row_order)) {
      dots.push_back(place.cell);
    }
  }
  if (!dots.empty()) marks_.push_back({Mark::place, dots});
  for (const Places& some : ends) add_marks(some);
  add_names(overlay);
}

void Sites::add_area(std::span<const Cell> cells, Mark kind) {
  if (!areas_) areas_.emplace(view_);
  const auto number = static_cast<double>(kinds_.size());
  for (const Cell cell : cells) areas_->set_cell(view_, cell, number);
  kinds_.push_back(kind);
}

std::optional<std::size_t> Sites::area_at(Cell cell) const {
  if (!areas_) return std::nullopt;
  const Rect box = view_.pixels_of(cell);
  const double number = areas_->at(box.x + box.width / 2, box.y + box.height / 2);
  return std::isnan(number) ? std::nullopt : std::optional(static_cast<std::size_t>(number));
}

void Sites::add_marks(Places places) {
  if (places.cells.size() == 1) return marks_.push_back(places);
  std::vector<Cell> rest;
  for (const Cell cell : places.cells) {
    const auto area = area_at(cell);
    if (!area) rest.push_back(cell);
    if (area && kinds_[*area] == Mark::place) kinds_[*area] = places.mark;
  }
  // The marks of a crowd on small cells would run together, so it is drawn as the area that it is.
  if (rest.size() > kCrowd && view_.cell_pixels() < 12) {
    std::ranges::sort(rest, in_row_order);
    Place crowd;
    std::vector<Cell> lone;
    for (const Cell cell : rest) (has_neighbour(rest, cell) ? crowd.cells : lone).push_back(cell);
    if (!looks_like_a_point(crowd, view_) && crowd.cells.size() > lone.size()) {
      add_area(crowd.cells, places.mark);
      rest = std::move(lone);
    }
  }
  if (rest.empty()) return;
  places.cells = marked_cells_.emplace_back(std::move(rest));
  marks_.push_back(places);
}

void Sites::add_names(const Overlay& overlay) {
  constexpr std::size_t kMostNames = 100;  // More would bury the map.
  constexpr double kClear = 13;
  unnamed_ = std::ranges::count_if(overlay.places, [](auto& place) { return !place.name.empty(); });
  if (unnamed_ == 0 || unnamed_ > kMostNames) return;
  const std::vector<Point> routes = route_pixels(overlay, view_);
  const Box whole{{0, 0}, {1.0 * view_.width(), 1.0 * view_.height()}};
  std::vector<Point> centres;
  for (const Place& place : overlay.places) centres.push_back(view_.centre(middle_of(place)));

  for (std::size_t i = 0; i < centres.size(); ++i) {
    const Place& place = overlay.places[i];
    if (place.name.empty()) continue;
    const bool written = can_write(place.name);
    const std::string text = written ? shortened(place.name) : io::concat("#", i);
    const Point size{kName.width_of(text) + 4, 1.6 * kName.height};
    std::vector<Box> boxes;
    // A name goes inside a polygon, and beside a line.
    if (!looks_like_a_point(place, view_) &&
        !areas_->is_border(int(centres[i].x), int(centres[i].y)))
      boxes.push_back({centres[i] - size * 0.5, centres[i] + size * 0.5});
    std::ranges::copy(boxes_round(centres[i], size, kClear), std::back_inserter(boxes));
    std::erase_if(boxes, [&](Box box) {
      return !whole.contains(box.low) || !whole.contains(box.high) ||
             std::ranges::any_of(labels_, [&](auto& label) { return overlap(label.box, box); });
    });
    if (boxes.empty()) continue;
    const auto hidden_by = [&](Box box) {
      const Box near{box.low - Point{7, 7}, box.high + Point{7, 7}};
      const auto other = [&](Point at) { return at != centres[i] && near.contains(at); };
      return 100 * std::ranges::count_if(centres, other) +
             std::ranges::count_if(routes, [&](Point at) { return box.contains(at); });
    };
    labels_.push_back({text, *std::ranges::min_element(boxes, {}, hidden_by)});
    numbered_ = numbered_ || !written;
    --unnamed_;
  }
}

void Sites::draw_areas(Canvas& canvas) const {
  if (!areas_) return;
  areas_->for_each([&](int x, int y, double number) {
    canvas.blend(x, y, fill_of(kinds_[static_cast<std::size_t>(number)]), 0.55);
  });
  // Two pixels wide, so that a place that is a thin line shows on rough ground.
  areas_->for_each([&](int x, int y, double /*number*/) {
    if (areas_->is_border(x, y)) canvas.fill({x, y, 2, 2}, kInk, 0.55);
  });
}

void Sites::draw_marks_and_names(const Pen& pen) const {
  for (const Places& places : marks_) pen.marks(places);
  for (const auto& [text, box] : labels_) {
    kName.write(pen.canvas, pen.corner + box.low + Point{2, 1.25 * kName.height}, text);
  }
}

void Sites::explain(Key& key) const {
  const auto word_of = [&](Mark mark) { return word_for(of_network_ ? Mark::place : mark); };
  for (const Places& places : marks_) key.add_mark(word_of(places.mark), places.mark);
  for (const Mark kind : kinds_) {
    key.add_swatch(word_of(kind) == "place" ? "area" : word_of(kind) + " area",
                   mix(kFloor, fill_of(kind), 0.55), kInk);
  }
  if (numbered_) key.add_note("# gives a place's number, from 0");
  if (unnamed_ > 0) key.add_note("no room for " + io::count_of(unnamed_, "name"));
}

}  // namespace wayfield::draw
