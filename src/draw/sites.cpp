#include "draw/sites.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "draw/text.hpp"
#include "io/text/message.hpp"
#include "lattice/shape.hpp"

namespace wayfield::draw {
namespace {

constexpr Lettering kName{.height = 13, .colour = kInk, .weight = 0.14, .halo = 2};
/// In pixels. An area that is narrower both ways would be lost, so it gets a mark too.
constexpr double kSmallestArea = 8;

Colour fill_of(Mark kind) { return kind == Mark::goal ? kGoal : kPaper; }

std::string word_for(Mark mark) {
  if (mark == Mark::start) return "start";
  if (mark == Mark::wait) return "wait";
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
  for (const Cell cell : place.cells) box = detail::including(box, cell);
  return place.cells.size() < 2 ||
         std::max(box.width, box.height) * view.cell_pixels() < kSmallestArea;
}

/// Some pixels of the routes, a few apart.
std::vector<Point> route_pixels(const Scene& scene, const View& view) {
  std::vector<Point> pixels;
  const auto add = [&](const Route& route) {
    for (const Cell cell : route.path) {
      const Point at = view.centre(cell);
      if (pixels.empty() || length_of(at - pixels.back()) > 5) pixels.push_back(at);
    }
  };
  std::ranges::for_each(scene.parts, add);
  std::ranges::for_each(scene.routes, add);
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

Sites::Sites(const View& view, const Scene& scene)
    : scene_(scene),
      view_(view),
      of_network_(!scene.answer.routes.empty() && scene.answer.goals.empty()) {
  const std::vector<Places>& ends = scene.marks;
  std::vector<Cell> taken;
  if (!scene.places.empty()) {
    for (const Places& some : ends) taken.insert(taken.end(), some.cells.begin(), some.cells.end());
    std::ranges::sort(taken, in_row_order);
  }
  std::vector<Cell>& dots = marked_cells_.emplace_back();
  for (const Place& place : scene.places) {
    if (!looks_like_a_point(place, view)) {
      add_area(place.cells, Mark::place);
    } else if (!std::ranges::binary_search(taken, place.cell, in_row_order)) {
      dots.push_back(place.cell);
    }
  }
  if (!dots.empty()) marks_.push_back({Mark::place, dots});
  std::vector<Cell>& waits = marked_cells_.emplace_back(scene.waits.size());
  std::ranges::transform(scene.waits, waits.begin(), &Wait::cell);
  if (!waits.empty()) marks_.push_back({Mark::wait, waits});
  for (const Places& some : ends) add_marks(some);
  add_labels();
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

bool Sites::add_label(Label label, Point centre, bool inside) {
  // The mark of stairs is larger than a place's.
  const double clear =
      label.colour == kInk ? 13 : std::clamp(0.36 * view_.cell_pixels(), 13.0, 24.0);
  const Box whole{{0, 0}, {1.0 * view_.width(), 1.0 * view_.height()}};
  const Point size{kName.width_of(label.text) + 4, 1.6 * kName.height};
  std::vector<Box> boxes;
  if (inside) boxes.push_back({centre - size * 0.5, centre + size * 0.5});
  std::ranges::copy(boxes_round(centre, size, clear), std::back_inserter(boxes));
  std::erase_if(boxes, [&](Box box) {
    return !whole.contains(box.low) || !whole.contains(box.high) ||
           std::ranges::any_of(labels_, [&](auto& other) { return overlap(other.box, box); });
  });
  if (boxes.empty()) return false;
  const auto hidden_by = [&](Box box) {
    const Box near{box.low - Point{7, 7}, box.high + Point{7, 7}};
    const auto other = [&](Point at) { return at != centre && near.contains(at); };
    return 100 * std::ranges::count_if(centres_, other) +
           std::ranges::count_if(routes_, [&](Point at) { return box.contains(at); });
  };
  label.box = *std::ranges::min_element(boxes, {}, hidden_by);
  labels_.push_back(std::move(label));
  return true;
}

void Sites::add_labels() {
  constexpr std::size_t kMostNames = 100;  // More would bury the map.
  const std::span<const Place> places = scene_.places;
  unnamed_ = std::ranges::count_if(places, [](auto& place) { return !place.name.empty(); });
  const bool named = unnamed_ > 0 && unnamed_ <= kMostNames;
  if (!named && scene_.stairs.empty() && scene_.waits.empty()) return;
  routes_ = route_pixels(scene_, view_);
  for (const Place& place : places) centres_.push_back(view_.centre(middle_of(place)));
  for (const Stairs& stairs : scene_.stairs) centres_.push_back(view_.centre(stairs.cell));
  for (std::size_t i = 0; i < std::min(scene_.waits.size(), kCrowd); ++i) {
    const auto [cell, time, until] = scene_.waits[i];
    add_label({io::concat("waits ", until - time), {}, kRoute}, view_.centre(cell), false);
  }

  // Those that are taken come last, and have the first claim.
  for (std::size_t i = 0; i < std::min(scene_.stairs.size(), kCrowd); ++i) {
    const Stairs& stairs = scene_.stairs.rbegin()[std::ptrdiff_t(i)];
    if (stairs.taken || scene_.stairs.size() <= kCrowd / 2)
      add_label({stairs.label(), {}, stairs.colour()}, view_.centre(stairs.cell), false);
  }
  for (std::size_t i = 0; named && i < places.size(); ++i) {
    const Place& place = places[i];
    if (place.name.empty()) continue;
    const bool written = can_write(place.name);
    // A name goes inside a polygon, and beside a line.
    const bool inside = !looks_like_a_point(place, view_) &&
                        !areas_->is_border(int(centres_[i].x), int(centres_[i].y));
    const std::string text = written ? shortened(place.name) : io::concat("#", i);
    if (!add_label({text, {}, kInk}, centres_[i], inside)) continue;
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
  pen.stairs(scene_.stairs);
  for (const Places& places : marks_) pen.marks(places);
  for (const auto& [text, box, colour] : labels_) {
    Lettering lettering = kName;
    lettering.colour = colour;
    lettering.write(pen.canvas, pen.corner + box.low + Point{2, 1.25 * kName.height}, text);
  }
}

void Sites::explain(Key& key) const {
  const auto word_of = [&](Mark mark) { return word_for(of_network_ ? Mark::place : mark); };
  for (const Places& places : marks_) key.add_mark(word_of(places.mark), places.mark);
  for (const Mark kind : kinds_) {
    key.add_swatch(word_of(kind) == "place" ? "area" : word_of(kind) + " area",
                   mix(kFloor, fill_of(kind), 0.55), kInk);
  }
  for (const Stairs& stairs : scene_.stairs) {
    const char* const way = !stairs.leads_up()    ? "down"
                            : stairs.leads_down() ? "up and down"
                                                  : "up";
    const std::string words =
        stairs.to.empty() ? (stairs.taken ? "route arrives" : "end of a link from another floor")
                          : io::concat(stairs.taken ? "route goes " : "link ", way);
    key.add_symbol(words, 20, [stairs](Canvas& canvas, Cell at) {
      draw_stairs(canvas, stairs, {at.x + 10.0, 1.0 * at.y}, 18);
    });
  }
  if (numbered_) key.add_note("# gives a place's number, from 0");
  if (unnamed_ > 0) key.add_note("no room for " + io::count_of(unnamed_, "name"));
}

}  // namespace wayfield::draw
