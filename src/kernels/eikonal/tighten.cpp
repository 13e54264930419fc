#include "kernels/eikonal/tighten.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

namespace wayfield::detail::eikonal {
namespace {

/// A change must gain more than rounding could.
constexpr double kGain = 1 - 1e-12;
constexpr double kWorthAVertex = 1 - 1e-5;

/// Whether two charges differ by enough for a route to bend sharply between them.
bool differ(double one, double other) {
  return std::abs(one - other) > 0.02 * std::min(one, other);
}

/// A vertex at a point, in the cell that is nearest a given one.
std::optional<Vertex> vertex_at(const Ground& ground, Vec at, Cell near) {
  const auto nearest = [](double along, int own) {
    return std::clamp(own, int(std::ceil(along - 0.5)), int(std::floor(along + 0.5)));
  };
  const Vertex vertex{at, {nearest(at.x, near.x), nearest(at.y, near.y)}};
  if (!ground.position(vertex.cell) || ground.pinched(vertex)) return std::nullopt;
  return vertex;
}

/// Whether a wall, a fence or a jump in charge touches one of a cell's corners.
bool is_sharp(const Ground& ground, Cell cell, Move corner) {
  return std::ranges::any_of(std::array{-1, 0, 1}, [&](int turn) {
    const Move move = turned(corner, turn);
    return !ground.may_step(cell, move) ||
           differ(ground.charge(cell), ground.charge(moved(cell, move)));
  });
}

/// A vertex that a line might have, and the cheapest way to it.
struct Option {
  Vertex vertex;
  double cost = kInfinity;
  std::size_t before = 0;
};

void offer(const Ground& ground, std::vector<Option>& options, std::size_t from, std::size_t to) {
  const double most = options[to].cost * kGain - options[from].cost;
  if (!(most >= 0)) return;
  const double price = ground.price(options[from].vertex, options[to].vertex, Gait::zigzag, most);
  if (!(price < most)) return;
  options[to] = {
      {options[to].vertex.at, options[to].vertex.cell, price}, options[from].cost + price, from};
}

/// Adds the line's own next vertex, by its own leg.
void keep(std::vector<Option>& options, std::size_t from, Vertex vertex) {
  options.push_back({vertex, options[from].cost + vertex.price, from});
}

Line cheapest_line(const std::vector<Option>& options) {
  Line line{options.back().vertex};
  for (std::size_t at = options.size() - 1; at != 0;)
    line.push_back(options[at = options[at].before].vertex);
  std::ranges::reverse(line);
  return line;
}

/// Finds the cheapest line through its own vertices and the sharp corners of the cells that it
/// passes. As in Theta*, each may be reached from the last few or from what those were reached
/// from.
void wrap_corners(const Ground& ground, Line& line) {
  constexpr std::size_t kRecent = 6;
  std::vector<Option> options{{line.front(), 0}};
  const auto link_last = [&] {
    const std::size_t last = options.size() - 1;
    const std::size_t first = last - std::min(last, kRecent);
    std::array<std::size_t, kRecent> tried{};
    auto end = tried.begin();
    for (std::size_t from = first; from < last; ++from) {
      const std::size_t before = options[from].before;
      if (before >= first || std::find(tried.begin(), end, before) != end) continue;
      offer(ground, options, *end++ = before, last);
    }
    for (std::size_t from = first; from < last; ++from) offer(ground, options, from, last);
  };
  std::vector<Vertex> corners;
  for (std::size_t i = 1, own = 0; i < line.size(); ++i) {
    corners.clear();
    ground.walk(line[i - 1], line[i], [&](Cell cell, double, double) {
      for (Move move = 1; move < 8; move += 2) {
        const Vertex corner{vec(cell) + vec(kMoves[move]) * 0.5, cell};
        if (is_sharp(ground, cell, move) && !ground.pinched(corner)) corners.push_back(corner);
      }
      return true;
    });
    const Vec way = line[i].at - line[i - 1].at;
    std::ranges::sort(corners, {}, [&](Vertex corner) {
      return std::tuple{dot(corner.at, way), cross(corner.at, way), dot(vec(corner.cell), way),
                        cross(vec(corner.cell), way)};
    });
    for (const Vertex corner : corners) {
      const auto recent = std::span(options).last(std::min(options.size(), kRecent));
      if (std::ranges::any_of(recent,
                              [&](const Option& one) { return one.vertex.at == corner.at; }))
        continue;
      options.push_back({corner});
      link_last();
    }
    keep(options, own, line[i]);
    link_last();
    own = options.size() - 1;
  }
  line = cheapest_line(options);
}

/// Lets each vertex stay, or move by a stride in one of four ways, and finds the best of all
/// those choices together. So a whole run of vertices can shift where none could alone.
void nudge(const Ground& ground, double stride, Move first_way, Line& line) {
  std::vector<Option> options{{line.front(), 0}};
  for (std::size_t i = 1, earlier = 0; i < line.size(); ++i) {
    const std::size_t own = options.size();
    keep(options, earlier, line[i]);
    for (Move way = first_way; way < 8 && i + 1 < line.size(); way += 2) {
      const auto vertex = vertex_at(ground, line[i].at + vec(kMoves[way]) * stride, line[i].cell);
      if (vertex) options.push_back({*vertex});
    }
    for (std::size_t to = own; to < options.size(); ++to) {
      for (std::size_t from = earlier + (to == own ? 1 : 0); from < own; ++from)
        offer(ground, options, from, to);
    }
    earlier = own;
  }
  line = cheapest_line(options);
}

/// Adds a vertex to each leg that gains by bending, near its middle or its sharpest border.
void bend(const Ground& ground, double stride, Line& line) {
  Line bent{line.front()};
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vertex from = line[i - 1];
    Vertex to = line[i];
    std::array<std::optional<Vertex>, 2> places;
    double last_charge = -1;
    double sharpest = 0;
    ground.walk(from, to, [&](Cell cell, double first, double last) {
      const auto at = [&](double share) {
        return Vertex{from.at + (to.at - from.at) * share, cell};
      };
      if (first <= 0.5 && last >= 0.5) places[0] = at(0.5);
      const double charge = ground.charge(cell);
      if (first > 0 && differ(charge, last_charge) && std::abs(charge - last_charge) > sharpest) {
        sharpest = std::abs(charge - last_charge);
        places[1] = at(first);
      }
      last_charge = charge;
      return true;
    });
    std::optional<Vertex> best;
    double least = to.price * kWorthAVertex;
    for (const auto& place : places) {
      if (!place) continue;
      const Vec rounded{std::round(place->at.x / stride), std::round(place->at.y / stride)};
      for (const Vec by : {Vec{}, Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}}) {
        auto middle = vertex_at(ground, (rounded + by) * stride, place->cell);
        if (!middle ||
            !((middle->price = ground.price(from, *middle, Gait::zigzag, least)) < least))
          continue;
        const double rest = ground.price(*middle, to, Gait::zigzag, least - middle->price);
        if (!(middle->price + rest < least)) continue;
        least = middle->price + rest;
        best = middle;
        to.price = rest;
      }
    }
    if (best) bent.push_back(*best);
    bent.push_back(to);
  }
  line = std::move(bent);
}

/// Cuts off each vertex that gains by it, so that a disc's legs come to follow the arc round a
/// corner.
void chamfer(const Ground& ground, double stride, Line& line) {
  Line cut{line.front()};
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vertex tip = line[i];
    const auto toward = [&](Vertex end) {
      const double share = stride / span(end.at - tip.at);
      return share < 1 ? vertex_at(ground, tip.at + (end.at - tip.at) * share, tip.cell)
                       : std::nullopt;
    };
    auto one = toward(cut.back());
    auto other = one && i + 1 < line.size() ? toward(line[i + 1]) : std::nullopt;
    if (other) {
      one->price = ground.price(cut.back(), *one);
      other->price = ground.price(*one, *other);
      const double rest = ground.price(*other, line[i + 1]);
      if (one->price + other->price + rest < (tip.price + line[i + 1].price) * kWorthAVertex) {
        cut.insert(cut.end(), {*one, *other});
        line[i + 1].price = rest;
        continue;
      }
    }
    cut.push_back(tip);
  }
  line = std::move(cut);
}

}  // namespace

double price_legs(const Ground& ground, Line& line) {
  double sum = line.front().price = 0;
  for (std::size_t i = 1; i < line.size(); ++i)
    sum += line[i].price = ground.price(line[i - 1], line[i]);
  return sum;
}

void thin(const Ground& ground, Gait gait, Line& line) {
  // A pass drops no two vertices in a row, so a straight run halves, and is priced but few times.
  for (std::size_t before = 0; line.size() != before;) {
    before = line.size();
    std::size_t kept = 1;
    for (std::size_t i = 1; i < before; ++i) {
      if (i + 1 < before) {
        const double both = (line[i].price + line[i + 1].price) / kGain;
        const double direct = ground.price(line[kept - 1], line[i + 1], gait, both);
        if (direct < kInfinity) line[++i].price = direct;
      }
      line[kept++] = line[i];
    }
    line.resize(kept);
  }
}

Line last_legs(const Ground& ground, Line line) {
  const auto keep_last = [&](std::ptrdiff_t legs) {
    line.erase(line.begin(), line.end() - std::min(legs + 1, std::ssize(line)));
  };
  if (!(price_legs(ground, line) < kInfinity)) return {};
  thin(ground, Gait::zigzag, line);
  keep_last(3);
  if (line.size() > 2) {
    wrap_corners(ground, line);
    thin(ground, Gait::zigzag, line);
  }
  keep_last(1);
  return ground.heights && line.size() == 2 ? last_switchback(ground, line[0], line[1]) : line;
}

Tightener::Tightener(const Ground& ground, Course course)
    : ground_(&ground), course_(std::move(course)), stride_(2) {
  for (Line& line : course_.lines) price_legs(ground, line);
}

Budget Tightener::advance() {
  const double before = course_.price();
  const bool first = stride_ == 2 && rounds_ == 0;
  double cells = 0;
  for (Line& line : course_.lines) {
    if (first) thin(*ground_, Gait::zigzag, line);
    if (first || stride_ == 0.5 || (stride_ == 0.125 && rounds_ == 0)) wrap_corners(*ground_, line);
    bend(*ground_, stride_, line);
    if (ground_->disc) chamfer(*ground_, stride_, line);
    for (const Move way : {0U, 1U}) nudge(*ground_, stride_, way, line);
    thin(*ground_, Gait::zigzag, line);
    for (std::size_t i = 1; i < line.size(); ++i) cells += 1 + span(line[i].at - line[i - 1].at);
  }
  constexpr int kMostRounds = 8;
  if (!(course_.price() < before * (1 - 5e-5)) || ++rounds_ == kMostRounds) {
    stride_ /= 2;
    rounds_ = 0;
  }
  return 1 + Budget(cells * (ground_->heights ? 16 : 8));
}

Course Tightener::finish() {
  for (Line& line : course_.lines) {
    if (ground_->heights) line = with_switchbacks(*ground_, line);
  }
  return std::move(course_);
}

}  // namespace wayfield::detail::eikonal
