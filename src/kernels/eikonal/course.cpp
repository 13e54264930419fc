#include "kernels/eikonal/course.hpp"

#include <algorithm>
#include <optional>

namespace wayfield::detail::eikonal {
namespace {

/// Steps back would drift off a ray by up to 22.5 degrees. So, as in drawing a line, it takes a
/// step beside the one back wherever that keeps nearer the ray, and is about as good.
class RayFollower {
 public:
  RayFollower(const Ground& ground, const Trail& trail) : ground_(ground), trail_(trail) {}

  Move choose(Cell cell, Move back) {
    const Vec ray = unit(trail_.ray(cell));
    const auto miss = [&](Move move) { return drift_ + cross(ray, vec(kMoves[move])); };
    Move best = back;
    for (const Move move : {turned(back, -1), turned(back, 1)}) {
      if (std::abs(miss(move)) < std::abs(miss(best)) && serves(cell, move, ray)) best = move;
    }
    drift_ = std::clamp(miss(best), -2.0, 2.0);
    return best;
  }

 private:
  static Vec unit(Vec way) { return way * (1 / std::max(norm(way), 1e-300)); }

  [[nodiscard]] bool serves(Cell cell, Move move, Vec ray) const {
    const Cell next = ground_.lattice->wrapped(moved(cell, move));
    if (!ground_.may_step(next, opposite(move))) return false;
    const double gain = trail_.cost(cell) - trail_.cost(next);
    const double length = ground_.lattice->step_length(cell, kMoves[move]);
    return gain > 0 && gain < kInfinity &&
           gain > 0.4 * ground_.step(next, opposite(move), length) &&
           dot(ray, unit(trail_.ray(next))) > 0.9;
  }

  const Ground& ground_;
  const Trail& trail_;
  double drift_ = 0;
};

Course steps_back(const Ground& ground, const Trail& trail, Cell cell, std::size_t most_steps,
                  bool by_rays) {
  Course course{{{centre_of(cell)}}, {}};
  RayFollower follower(ground, trail);
  while (most_steps-- != 0) {
    if (const Seed* seed = seed_at(trail.seeds, cell)) {
      Line& line = course.lines.back();
      const Vertex source = seed->source(line.back().cell);
      if (source.at != line.back().at) line.push_back(source);
      course.start = seed->start;
      break;
    }
    const Edge edge = trail.back(cell);
    if (edge.move == kNoMove) break;
    if (edge.move == kLinkMove) {
      course.links.push_back(edge.link);
      course.lines.push_back({centre_of(cell = edge.to)});
      continue;
    }
    const Move move = by_rays ? follower.choose(cell, edge.move) : edge.move;
    course.lines.back().push_back(centre_of(moved(course.lines.back().back().cell, move)));
    cell = ground.lattice->wrapped(moved(cell, move));
  }
  std::ranges::reverse(course.lines);
  std::ranges::reverse(course.links);
  for (Line& line : course.lines) std::ranges::reverse(line);
  return course;
}

/// Writes the cells and the points of legs, and breaks them where they cross a wrapped edge.
class WayWriter {
 public:
  WayWriter(const Ground& ground, Way& way) : ground_(ground), way_(way) {}

  void write(const Line& line) {
    last_ = line.front().cell;
    way_.path.push_back(ground_.lattice->wrapped(last_));
    way_.points.push_back(on_map(line.front().at, last_));
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Vec from = line[i - 1].at;
      const Vec way = line[i].at - from;
      ground_.walk(line[i - 1], line[i], [&](Cell cell, double first, double /*last*/) {
        go_to(cell, from + way * first);
        return true;
      });
      add_point(on_map(line[i].at, last_));
      owners_.push_back(line[i].cell);
    }
    go_to(line.back().cell, line.back().at);
  }

 private:
  [[nodiscard]] Point on_map(Vec point, Cell cell) const {
    const Vec moved = point + vec(ground_.lattice->wrapped(cell) - cell);
    return {moved.x + 0.0, moved.y + 0.0};  // The sums turn -0 into 0.
  }
  void add_point(Point point) {
    if (point != way_.points.back()) way_.points.push_back(point);
  }

  /// A vertex on a border may belong to a cell that no leg passes. That is left out, unless it is
  /// the only way round the end of a fence.
  void go_to(Cell cell, Vec point) {
    for (const Cell owner : owners_) {
      if (!ground_.passage(last_, cell)) pass_into(owner, point);
    }
    owners_.clear();
    pass_into(cell, point);
  }
  void pass_into(Cell cell, Vec point) {
    for (const Cell next : {ground_.passage(last_, cell).value_or(cell), cell}) {
      if (next == last_) continue;
      const Cell wrapped = ground_.lattice->wrapped(next);
      if (wrapped - next != way_.path.back() - last_) {
        point = kept_in(next, kept_in(last_, point));
        add_point(on_map(point, last_));
        way_.breaks.push_back(way_.points.size() - 1);
        way_.points.push_back(on_map(point, next));
      }
      way_.path.push_back(wrapped);
      last_ = next;
    }
  }

  const Ground& ground_;
  Way& way_;
  Cell last_;
  std::vector<Cell> owners_;  ///< Of the vertices since the last cell was passed.
};

}  // namespace

const Seed* seed_at(std::span<const Seed> seeds, Cell cell) {
  const auto seed = std::ranges::lower_bound(seeds, std::pair{cell.y, cell.x}, {}, &Seed::order);
  return seed != seeds.end() && seed->cell == cell ? &*seed : nullptr;
}

double Course::price() const {
  double sum = link_costs;
  for (const Line& line : lines) {
    for (const Vertex& vertex : line) sum += vertex.price;
  }
  return lines.empty() ? kInfinity : sum;
}

Course trace_course(const Ground& ground, const Trail& trail, Cell end, std::size_t most_steps) {
  Course stepped = steps_back(ground, trail, end, most_steps, false);
  if (!trail.ray) return stepped;
  std::size_t steps = 0;
  for (const Line& line : stepped.lines) steps += line.size();
  Course followed = steps_back(ground, trail, end, std::min(most_steps, 4 * steps), true);
  const auto first = [&](const Course& course) {
    return ground.lattice->wrapped(course.lines.front().front().cell);
  };
  // It must not stray over a watershed to another start, nor round a circle.
  const bool strays = stepped.start ? followed.start != stepped.start
                                    : first(followed) != first(stepped) &&
                                          trail.back(first(stepped)).move == kNoMove;
  return strays || followed.links != stepped.links ? stepped : followed;
}

void move_end(const Ground& ground, std::span<const Spot> spots, bool last, Course& course) {
  Line& line = last ? course.lines.back() : course.lines.front();
  const Vertex end = last ? line.back() : line.front();
  // Of several, the one that lies furthest toward the next few cells.
  const std::size_t ahead = std::min<std::size_t>(line.size() - 1, 4);
  const Vec onward = line[last ? line.size() - 1 - ahead : ahead].at;
  std::optional<Vec> best;
  for (const Spot& spot : spots) {
    if (spot.cell != ground.lattice->wrapped(end.cell)) continue;
    const Vec at = end.at + vec(spot.offset);
    if (!best || norm(onward - at) < norm(onward - *best)) best = at;
  }
  if (best && *best != end.at) line.insert(last ? line.end() : line.begin(), {*best, end.cell});
}

void write_way(const Ground& ground, const Course& course, Way& way) {
  way.arrival.cost = course.price();
  way.exact = false;
  for (std::size_t i = 0; i < course.lines.size(); ++i) {
    if (i != 0) {
      way.links.push_back({way.path.size() - 1, course.links[i - 1]});
      way.breaks.push_back(way.points.size() - 1);
    }
    WayWriter(ground, way).write(course.lines[i]);
  }
}

}  // namespace wayfield::detail::eikonal
