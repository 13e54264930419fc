// Which steps are legal, and what each costs.

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <numeric>

#include "engine/reference.hpp"

namespace wayfield::test {

std::vector<Cell> Reference::moves_from(Cell cell) const {
  if (rules_.moves == 0) return {};
  std::vector<Cell> ends = geometry_.sides(cell);
  if (geometry_.hexagons()) return ends;
  for (int y = -2; y <= 2; ++y) {
    for (int x = -2; x <= 2; ++x) {
      const int squared = x * x + y * y;
      if ((squared == 2 && rules_.moves >= 8) || (squared == 5 && rules_.moves == 16)) {
        ends.push_back(plus(cell, {x, y}));
      }
    }
  }
  return ends;
}

std::size_t Reference::heading_of(Cell way) const {
  if (rules_.turn_cost == 0) return 0;
  const int factor = std::gcd(way.x, way.y);
  const Cell direction{way.x / factor, way.y / factor};
  if (std::ranges::count(headings_, direction) == 0) headings_.push_back(direction);
  return std::size_t(std::ranges::find(headings_, direction) - headings_.begin());
}

double Reference::walk(double length, double rise) const {
  constexpr double kSlack = 1e-9;
  rise *= rules_.z_scale;
  const double slope = rise / length;
  if (rise > rules_.max_climb + kSlack || -rise > rules_.max_drop + kSlack ||
      100 * slope > rules_.max_uphill + kSlack || -100 * slope > rules_.max_downhill + kSlack) {
    return kInfinity;
  }
  if (rules_.walk == Walk::distance) return length;
  if (rules_.walk == Walk::tobler) {
    return length * 3.6 / (6 * std::exp(-3.5 * std::abs(slope + 0.05)));
  }
  if (rise >= 0) return 0.72 * length + 6 * rise;
  return 0.72 * length + (slope < -0.2125 ? -1.9998 : 1.9998) * rise;
}

double Reference::price(Cell from, Cell to, double length, std::span<const Cell> crossed) const {
  const Cell way = geometry_.way(from, to);
  const auto passable = [&](Cell place) { return stands(place) && !against(place, way); };
  if (!passable(from) || !passable(to) || !std::ranges::all_of(crossed, passable)) return kInfinity;

  const auto walk_of = [&](Cell part) {
    const auto height = [&](Cell place) {
      return grid_.height_at(geometry_.wrapped(plus(place, part)));
    };
    if (crossed.empty()) return walk(length, height(to) - height(from));
    const double midway = (height(crossed[0]) + height(crossed[1])) / 2;
    return walk(length / 2, midway - height(from)) + walk(length / 2, height(to) - midway);
  };
  const double walked = walk_of({0, 0});
  if (walked == kInfinity) return kInfinity;
  for (const Cell part : std::span(body_).subspan(1)) {
    if (walk_of(part) == kInfinity) return kInfinity;
  }
  const double ends = charge(from) + charge(to);
  if (!crossed.empty()) return walked * ((ends + charge(crossed[0]) + charge(crossed[1])) / 4);
  return walked * (rules_.charge == Charge::mean ? ends / 2 : charge(to));
}

bool Reference::rounds_corner(Cell from, Cell to) const {
  int shut = 0;
  int fences = 0;
  for (const Cell side : {Cell{from.x, to.y}, Cell{to.x, from.y}}) {
    const bool fence = fenced(from, side) || fenced(side, to);
    shut += int(fence || !stands(side));
    fences += int(fence);
  }
  return shut <= int(rules_.cut_corners) && fences < 2;
}

double Reference::move_price(Cell from, Cell to, double length) const {
  const auto [dx, dy] = minus(to, from);
  if (geometry_.hexagons() || dx * dy == 0) {
    return fenced(from, to) ? kInfinity : price(from, to, length);
  }
  if (std::abs(dx * dy) == 1) return rounds_corner(from, to) ? price(from, to, length) : kInfinity;
  // A knight's line goes one cell along its long axis, one across, and one along again.
  const Cell along{dx / 2, dy / 2};
  const std::array crossed{plus(from, along), minus(to, along)};
  if (fenced(from, crossed[0]) || fenced(crossed[0], crossed[1]) || fenced(crossed[1], to)) {
    return kInfinity;
  }
  return price(from, to, length, crossed);
}

const std::vector<Arc>& Reference::arcs_from(Cell cell) const {
  arcs_.resize(cells_.size());
  std::optional<std::vector<Arc>>& known = arcs_[index(cell)];
  if (known) return *known;
  std::vector<Arc>& arcs = known.emplace();
  if (!stands(cell)) return arcs;

  const auto add = [&](Arc arc, double length) {
    if (arc.cost < kInfinity && step_rule_.price) {
      arc.cost = step_rule_.price({arc.from, arc.to, length, arc.cost, arc.link});
    }
    if (arc.cost < kInfinity) arcs.push_back(arc);
  };
  const auto toward = [&](Cell end) {
    return Arc{.from = cell,
               .to = geometry_.wrapped(end),
               .true_length = geometry_.step_length(cell, end),
               .offset = minus(end, cell),
               .heading = heading_of(geometry_.way(cell, end))};
  };
  const std::vector<Cell> ends = moves_from(cell);
  arcs.reserve(ends.size());
  for (const Cell end : ends) {
    if (!stands(end)) continue;
    Arc arc = toward(end);
    const bool diagonal = rules_.diagonal_cost && end.x != cell.x && end.y != cell.y;
    const double length = diagonal ? *rules_.diagonal_cost * grid_.cell_size().x : arc.true_length;
    arc.cost = move_price(cell, end, length);
    add(arc, length);
  }
  for (std::size_t number = 0; number < rules_.leaps.size(); ++number) {
    const Leap& leap = rules_.leaps[number];
    const Cell end = plus(cell, {leap.x, leap.y});
    Arc arc = toward(end);
    const double length = leap.length.value_or(arc.true_length);
    arc.cost = price(cell, end, length);
    arc.leap = number;
    add(arc, length);
  }
  const std::span<const Link> links = grid_.links();
  for (std::size_t number = 0; number < links.size(); ++number) {
    const Link& link = links[number];
    if (link.from != cell && (link.to != cell || link.one_way)) continue;
    const Cell end = link.from == cell ? link.to : link.from;
    if (stands(end)) add({.from = cell, .to = end, .cost = link.cost, .link = number}, 0);
  }
  return arcs;
}

std::vector<Arc> Reference::arcs_between(Cell from, Cell to) const {
  std::vector<Arc> arcs;
  std::ranges::copy_if(arcs_from(from), std::back_inserter(arcs),
                       [&](const Arc& arc) { return arc.to == to; });
  return arcs;
}

}  // namespace wayfield::test
