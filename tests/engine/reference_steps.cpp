// Which steps are legal, and what each costs.

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "engine/reference.hpp"

namespace wayfield::test {
namespace {

double pace_by(const std::vector<GradeCost>& table, double grade) {
  GradeCost below{-kInfinity, kInfinity};
  GradeCost above{kInfinity, kInfinity};
  for (const GradeCost row : table) {
    if (std::abs(row.grade - grade) < 1e-9) return row.cost;
    if (row.grade < grade && row.grade > below.grade) below = row;
    if (row.grade > grade && row.grade < above.grade) above = row;
  }
  if (below.cost == kInfinity || above.cost == kInfinity) return kInfinity;
  return std::lerp(below.cost, above.cost, (grade - below.grade) / (above.grade - below.grade));
}

/// Those that hold a point of a move's line, which is so many 24ths along. Every border is at an
/// even number of them.
std::vector<Cell> cells_at(Cell end, int along) {
  std::vector<Cell> cells;
  for (int y = -3; y <= 3; ++y) {
    for (int x = -3; x <= 3; ++x) {
      if (std::abs(end.x * along - 24 * x) <= 12 && std::abs(end.y * along - 24 * y) <= 12) {
        cells.push_back({x, y});
      }
    }
  }
  return cells;
}

/// The line of a move from 0,0.
struct Line {
  std::vector<Cell> twelfths;                ///< The cell that holds each twelfth of it.
  std::vector<std::pair<Cell, Cell>> sides;  ///< Those that it touches, in its direction.
};

const Line& line_of(Cell by) {
  static const auto lines = [] {
    std::array<Line, 49> all;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Cell end{int(i % 7) - 3, int(i / 7) - 3};
      for (int along = 1; along < 24; along += 2) {
        all[i].twelfths.push_back(cells_at(end, along)[0]);
        const std::vector<Cell> cells = cells_at(end, along + 1);
        for (const Cell one : cells) {
          for (const Cell other : cells) {
            const auto [x, y] = minus(other, one);
            if (x * x + y * y == 1 && x * end.x + y * end.y > 0)
              all[i].sides.emplace_back(one, other);
          }
        }
      }
    }
    return all;
  }();
  return lines[std::size_t(by.y + 3) * 7 + std::size_t(by.x + 3)];
}

}  // namespace

std::vector<Cell> Reference::moves_from(Cell cell) const {
  if (rules_.moves == 0 || flies() || walks()) return {};
  std::vector<Cell> ends = geometry_.sides(cell);
  if (geometry_.hexagons()) return ends;
  for (int y = -3; y <= 3; ++y) {
    for (int x = -3; x <= 3; ++x) {
      const int squared = x * x + y * y;
      if ((squared == 2 && rules_.moves >= 8) || (squared == 5 && rules_.moves >= 16) ||
          ((squared == 10 || squared == 13) && rules_.moves == 32)) {
        ends.push_back(plus(cell, {x, y}));
      }
    }
  }
  return ends;
}

double Reference::walk(double length, double rise) const {
  constexpr double kSlack = 1e-9;
  rise *= rules_.z_scale;
  const double slope = rise / length;
  if (rise > rules_.max_climb + kSlack || -rise > rules_.max_drop + kSlack ||
      100 * slope > rules_.max_uphill + kSlack || -100 * slope > rules_.max_downhill + kSlack) {
    return kInfinity;
  }
  if (!rules_.walk_table.empty()) return length * pace_by(rules_.walk_table, 100 * slope);
  if (rules_.walk == Walk::distance) return length;
  if (rules_.walk == Walk::tobler) {
    return length * 3.6 / (6 * std::exp(-3.5 * std::abs(slope + 0.05)));
  }
  if (rise >= 0) return 0.72 * length + 6 * rise;
  return 0.72 * length + (slope < -0.2125 ? -1.9998 : 1.9998) * rise;
}

std::vector<double> Reference::heights_along(Cell from, Cell by, int parts) const {
  const auto height = [&](int cut) {
    const double x = from.x + 1.0 * by.x * cut / parts;
    const double y = from.y + 1.0 * by.y * cut / parts;
    const auto at = [&](double column, double row) {
      return grid_.height_at(geometry_.wrapped({int(column), int(row)}));
    };
    return std::lerp(at(std::floor(x), std::floor(y)), at(std::ceil(x), std::ceil(y)),
                     x - std::floor(x) + y - std::floor(y));
  };
  std::vector<double> heights(std::size_t(parts) + 1);
  for (int cut = 0; cut <= parts; ++cut) heights[std::size_t(cut)] = height(cut);
  return heights;
}

double Reference::walk_in_parts(Cell from, Cell by, double length, int parts) const {
  double walked = 0;
  if (!grid_.has_heights()) {
    for (int cut = 0; cut < parts; ++cut) walked += walk(length / parts, 0);
    return walked;
  }
  const std::vector<double> heights = heights_along(from, by, parts);
  for (std::size_t cut = 1; cut < heights.size(); ++cut)
    walked += walk(length / parts, heights[cut] - heights[cut - 1]);
  return walked;
}

double Reference::friction(Cell place) const {
  double most = 0;
  for (const Cell part : body_)
    most = std::max(most, grid_.friction_at(geometry_.wrapped(plus(place, part))));
  return most;
}

double Reference::price(Cell from, Cell to, std::optional<double> own_length,
                        std::span<const Cell> twelfths) const {
  const Cell way = geometry_.way(from, to);
  const auto passable = [&](Cell place) { return stands(place) && !against(place, way); };
  if (geometry_.floor_of(from) != geometry_.floor_of(to)) return kInfinity;
  if (!passable(from) || !passable(to)) return kInfinity;
  if (!std::ranges::all_of(twelfths, [&](Cell by) { return passable(plus(from, by)); }))
    return kInfinity;

  const Cell by = minus(to, from);
  const int parts = twelfths.empty() ? 1 : std::max(std::abs(by.x), std::abs(by.y));
  const auto length_from = [&](Cell cell) {
    return own_length ? *own_length : geometry_.step_length(cell, plus(cell, by));
  };
  const double length = length_from(from);
  const double walked = walk_in_parts(from, by, length, parts);
  if (walked == kInfinity) return kInfinity;
  for (const Cell part : std::span(body_).subspan(1)) {
    const Cell cell = geometry_.wrapped(plus(from, part));
    if (walk_in_parts(cell, by, length_from(cell), parts) == kInfinity) return kInfinity;
  }
  const auto paid = [&](const auto& value) {
    if (twelfths.empty())
      return rules_.charge == Charge::mean ? (value(from) + value(to)) / 2 : value(to);
    double sum = 0;
    for (const Cell cell : twelfths) sum += value(plus(from, cell));
    return sum / 12;
  };
  const auto is_driven = [&](Cell place) {
    return rules_.walk_table.empty() && std::ranges::all_of(body_, [&](Cell part) {
             return grid_.driven(geometry_.wrapped(plus(place, part)));
           });
  };
  double cost = paid([&](Cell place) {
                  if (!grid_.timed()) return charge(place);
                  return charge(place) * (is_driven(place) ? length / walked : 1 / walk(1, 0));
                }) *
                walked;
  if (rules_.climb_cost > 0) {
    const std::vector<double> heights = heights_along(from, by, parts);
    for (std::size_t cut = 1; cut < heights.size(); ++cut) {
      cost += std::max(heights[cut] - heights[cut - 1], 0.0) * rules_.z_scale * rules_.climb_cost;
    }
  }
  return grid_.has_friction() ? cost + length * paid([&](Cell place) { return friction(place); })
                              : cost;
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

double Reference::move_price(Cell from, Cell to, std::optional<double> length) const {
  const auto [dx, dy] = minus(to, from);
  if (geometry_.hexagons() || dx * dy == 0) {
    return fenced(from, to) ? kInfinity : price(from, to, length);
  }
  if (std::abs(dx * dy) == 1) return rounds_corner(from, to) ? price(from, to, length) : kInfinity;
  const Line& line = line_of({dx, dy});
  for (const auto& [one, other] : line.sides) {
    if (!stands(plus(from, other)) || fenced(plus(from, one), plus(from, other))) return kInfinity;
  }
  return price(from, to, length, line.twelfths);
}

const std::vector<Arc>& Reference::arcs_from(Cell cell) const {
  arcs_.resize(cells_.size());
  std::optional<std::vector<Arc>>& known = arcs_[index(cell)];
  if (known) return *known;
  std::vector<Arc>& arcs = known.emplace();
  if (!stands(cell)) return arcs;
  arcs = walks_from(cell);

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
               .heading = turns_matter()
                              ? heading_of({geometry_.degrees(geometry_.way(cell, end)), 0})
                              : 0};
  };
  for (const Arc& arc : flights_from(cell)) add(arc, arc.true_length);
  const std::vector<Cell> ends = moves_from(cell);
  arcs.reserve(ends.size());
  for (const Cell end : ends) {
    if (!stands(end)) continue;
    Arc arc = toward(end);
    const bool diagonal = rules_.diagonal_cost && end.x != cell.x && end.y != cell.y;
    const double length = diagonal ? *rules_.diagonal_cost * grid_.cell_size().x : arc.true_length;
    arc.cost = move_price(cell, end, diagonal ? std::optional(length) : std::nullopt);
    add(arc, length);
  }
  for (std::size_t number = 0; number < rules_.leaps.size(); ++number) {
    const Leap& leap = rules_.leaps[number];
    const Cell end = plus(cell, {leap.x, leap.y});
    Arc arc = toward(end);
    const double length = leap.length.value_or(arc.true_length);
    arc.cost = price(cell, end, leap.length);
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
