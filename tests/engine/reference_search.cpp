// Dijkstra's algorithm, over a cell, the places passed, a heading and a run.

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <queue>
#include <tuple>

#include "engine/reference.hpp"

namespace wayfield::test {
namespace {

constexpr double kSameAngle = 1e-9;

}  // namespace

double Reference::angle_between(Bearing one, Bearing other) {
  const double level = std::abs(std::remainder(one.degrees - other.degrees, 360));
  if (one.pitch == 0 && other.pitch == 0) return level;
  // Half the chord between two points of a sphere, and half that to the point opposite.
  const double radians = std::atan(1.0) / 45;
  const double aside = std::cos(one.pitch * radians) * std::cos(other.pitch * radians);
  const auto half_chord = [&](double pitches, double turn) {
    return std::sqrt(std::pow(std::sin(pitches * radians / 2), 2) +
                     aside * std::pow(std::sin(turn * radians / 2), 2));
  };
  return 2 *
         std::atan2(half_chord(one.pitch - other.pitch, level),
                    half_chord(one.pitch + other.pitch, 180 - level)) /
         radians;
}

bool Reference::turns_matter() const {
  return rules_.turn_cost > 0 || rules_.angle_cost > 0 || rules_.max_turn < 180 ||
         longest_run() > 0 || ends_.start || ends_.goal;
}

std::size_t Reference::heading_of(Bearing bearing) const {
  for (std::size_t known = 1; known < headings_.size(); ++known) {
    if (angle_between(headings_[known], bearing) < kSameAngle) return known;
  }
  headings_.push_back(bearing);
  return headings_.size() - 1;
}

Reference::Course Reference::first_course() const {
  return {ends_.start ? heading_of({*ends_.start, 0}) : 0, 0};
}

int Reference::longest_run() const {
  return rules_.max_run.value_or(rules_.min_run > 1 ? rules_.min_run : 0);
}

bool Reference::may_end(Course course) const {
  const auto [heading, run] = course;
  if (run > 0 && run < rules_.min_run) return false;
  return !ends_.goal || heading == 0 ||
         angle_between(headings_[heading], {*ends_.goal, 0}) < kSameAngle;
}

std::pair<Reference::Course, Reference::Best> Reference::after(Course course, Best so_far,
                                                               const Arc& arc) const {
  auto [heading, run] = course;
  double turn = 0;
  if (arc.heading != heading) {
    if (heading != 0 && !arc.link) {
      double angle = angle_between(headings_[heading], headings_[arc.heading]);
      // Ties are compared to the last bit.
      if (std::abs(angle - std::round(angle)) < kSameAngle) angle = std::round(angle);
      turn =
          angle > rules_.max_turn ? kInfinity : rules_.turn_cost + rules_.angle_cost * angle / 90;
    }
    if (run > 0 && run < rules_.min_run) turn = kInfinity;
    run = 0;
  }
  if (!arc.link) ++run;
  if (rules_.max_run && run > *rules_.max_run) turn = kInfinity;
  return {{arc.heading, std::min(run, longest_run())},
          {so_far.first + arc.cost + turn, so_far.second + arc.true_length}};
}

Reference::Best Reference::retrace(const Route& route) const {
  const std::vector<Cell>& path = route.path;
  // A leap, or a way round a narrow map, may join the same cells as a move but with another
  // heading.
  std::map<Course, Best> by_course;
  if (!path.empty() && stands(path[0])) by_course[first_course()] = {};
  auto taken = route.links.begin();
  for (std::size_t step = 0; step + 1 < path.size() && !by_course.empty(); ++step) {
    std::optional<std::size_t> link;
    if (taken != route.links.end() && taken->step == step) link = (taken++)->link;
    std::map<Course, Best> onward;
    for (const Arc& arc : arcs_from(path[step])) {
      if (arc.to != path[step + 1] || arc.link != link) continue;
      for (const auto& [course, so_far] : by_course) {
        const auto [next, further] = after(course, so_far, arc);
        Best& known = onward.try_emplace(next, kInfinity, 0).first->second;
        known = std::min(known, further);
      }
    }
    by_course = std::move(onward);
  }
  Best best{kInfinity, 0};
  if (taken != route.links.end()) return best;
  for (const auto& [course, whole] : by_course) {
    if (may_end(course)) best = std::min(best, whole);
  }
  return best;
}

// Backward too, a course is that of the steps before the cell, and its cost is of those after it.
std::vector<Reference::Best> Reference::search(std::span<const Cell> sources, bool backward,
                                               std::span<const Cell> via,
                                               std::span<const double> start_costs) const {
  std::vector<std::vector<const Arc*>> arcs(cells_.size());
  for (const Cell cell : standing_) {
    for (const Arc& arc : arcs_from(cell)) arcs[index(backward ? arc.to : cell)].push_back(&arc);
  }
  const Course first = first_course();
  const auto runs = std::size_t(longest_run()) + 1;
  std::vector<Course> courses(headings_.size() * runs);
  for (std::size_t i = 0; i < courses.size(); ++i) courses[i] = {i / runs, int(i % runs)};
  const auto state = [&](std::size_t at, std::size_t passed, Course course) {
    return (passed * cells_.size() + at) * courses.size() + course.first * runs +
           std::size_t(course.second);
  };
  std::vector<bool> settled(state(0, via.size() + 1, {}));
  std::vector<Best> offered(settled.size(), {kInfinity, 0});
  std::vector<Best> best(cells_.size(), {kInfinity, 0});

  using Entry = std::tuple<Best, std::size_t, std::size_t, Course>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  const auto offer = [&](Best so_far, Cell cell, std::size_t passed, Course course) {
    Best& known = offered[state(index(cell), passed, course)];
    if (so_far < known) frontier.emplace(known = so_far, index(cell), passed, course);
  };
  for (std::size_t i = 0; i < sources.size(); ++i) {
    for (const Course& course : courses) {
      if (!stands(sources[i]) || !(backward ? may_end(course) : course == first)) continue;
      offer({start_costs.empty() ? 0 : start_costs[i], 0}, sources[i], 0, course);
    }
  }
  while (!frontier.empty()) {
    auto [so_far, at, passed, course] = frontier.top();
    frontier.pop();
    while (passed < via.size() && via[passed] == cells_[at]) ++passed;
    if (settled[state(at, passed, course)]) continue;
    settled[state(at, passed, course)] = true;
    if (passed == via.size() && (backward ? course == first : may_end(course))) {
      best[at] = std::min(best[at], so_far);
    }
    for (const Arc* arc : arcs[at]) {
      if (!backward) {
        const auto [next, further] = after(course, so_far, *arc);
        offer(further, arc->to, passed, next);
      } else if (arc->heading == course.first) {
        for (const Course& earlier : courses) {
          // Only the first step of a run can follow another heading.
          if (course.second > 1 && earlier.first != course.first && earlier.first != 0) continue;
          const auto [next, further] = after(earlier, so_far, *arc);
          if (next == course) offer(further, arc->from, passed, earlier);
        }
      }
    }
  }
  return best;
}

std::vector<double> Reference::field(std::span<const Cell> sources, bool backward,
                                     std::span<const Cell> via) const {
  std::vector<double> costs;
  costs.reserve(cells_.size());
  for (const Best& best : search(sources, backward, via)) costs.push_back(best.first);
  return costs;
}

int turns(std::span<const Cell> path) {
  int count = 0;
  for (std::size_t i = 2; i < path.size(); ++i) {
    count += int(minus(path[i], path[i - 1]) != minus(path[i - 1], path[i - 2]));
  }
  return count;
}

}  // namespace wayfield::test
