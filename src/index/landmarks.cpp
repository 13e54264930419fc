#include "index/landmarks.hpp"

#include <algorithm>
#include <cmath>

#include "model/symmetry.hpp"
#include "search/frontier.hpp"

namespace wayfield::detail {
namespace {

constexpr std::size_t kLanes = LandmarkCosts::kLanes;
constexpr std::int32_t kDearest = LandmarkCosts::kDearest;
constexpr std::int32_t kNoRoute = LandmarkCosts::kNoRoute;
/// A cheap step is 2 to this power of units. Rounding it costs little, and leaves room for routes
/// of a quarter of a million such steps.
constexpr int kStepBits = 12;
/// So many cells are dealt with between reports of progress.
constexpr std::size_t kSlice = 1 << 16;

std::int32_t whole_units(double units) { return units < kDearest ? std::int32_t(units) : kDearest; }

double choose_unit(Model& model) {
  constexpr std::size_t kSampledCells = 4093;
  const Shape shape = model.shape();
  const StepGraph graph(model, false);
  std::vector<double> steps;
  for (std::size_t id = 0; id < shape.cells(); id += shape.cells() / kSampledCells + 1) {
    const Cell cell = shape.cell(CellId(id));
    graph.for_each_edge(cell, [&](Edge edge) { steps.push_back(graph.price(cell, edge)); });
  }
  // Where some cells are nearly free, a unit that fine could not count a way across the rest.
  const auto middle = steps.begin() + std::ssize(steps) / 2;
  std::ranges::nth_element(steps, middle);
  const double across = steps.empty() ? 0 : *middle * 4 * (shape.width + shape.height);
  const double fine = std::ldexp(typical_low(std::move(steps)), -kStepBits);
  return std::clamp(std::max(fine, across / kDearest), 1e-290, 1e290);
}

/// Dijkstra's algorithm in whole units. It stops early if `keep_going(share)` says so.
template <class KeepGoing>
Table<std::int32_t> costs_around(Model& model, Cell landmark, bool backward, double unit,
                                 const KeepGoing& keep_going) {
  struct Node {
    std::int32_t cost;
    Cell cell;
  };
  constexpr int kBucketBits = kStepBits - 2;
  auto bucket_of = [](std::int32_t cost) { return std::uint64_t(cost >> kBucketBits); };
  const Shape shape = model.shape();
  const StepGraph graph(model, backward);
  Table<std::int32_t> costs(shape.cells(), kNoRoute);
  const auto frontier = std::make_unique<Frontier<Node, decltype(bucket_of)>>();
  costs[shape.id(landmark)] = 0;
  frontier->begin(bucket_of, 0, kNoRoute);
  frontier->push({0, landmark}, 0);
  const auto outdated = [&](const Node& node) { return costs[shape.id(node.cell)] < node.cost; };
  const auto expand = [&](const Node& node) {
    graph.for_each_edge(node.cell, [&](Edge edge) {
      std::int32_t& known = costs[shape.id(edge.to)];
      if (known <= node.cost) return;
      const std::int32_t cost =
          std::min(node.cost + whole_units(graph.price(node.cell, edge) / unit), kDearest);
      if (cost >= known) return;
      known = cost;
      frontier->push({cost, edge.to}, cost, bucket_of(cost) == bucket_of(node.cost));
    });
  };
  for (std::size_t expanded = 0; keep_going(double(expanded) / double(shape.cells()));
       expanded += kSlice) {
    if (Budget slice = kSlice; best_first(*frontier, slice, outdated, expand) == Progress::ended)
      break;
  }
  return costs;
}

/// As many as are of use, within a limit on memory. On walls the searches jump, so that each bound
/// is read from somewhere else, and a larger table is a slower one.
std::size_t count_groups(Model& model, std::size_t taken) {
  const bool walls = only(model.profile().features, kShapedWalls);
  const std::size_t cells = model.shape().cells();
  const std::size_t bytes = walls ? 128'000'000 : kMostIndexBytes;
  const std::size_t fitting =
      (bytes - std::min(bytes, taken)) / sizeof(std::int32_t) / kLanes / cells / 2 * 2;
  if (walls) return std::clamp<std::size_t>(fitting, 2, 4);
  constexpr std::size_t kFewest = kFewestLandmarks / kLanes;
  return cells <= kSmallMap ? kFewest : std::clamp(fitting, kFewest, LandmarkCosts::kMostGroups);
}

/// Gives each wall the costs of the nearest cell with footing. If an edit opens it, its steps then
/// gain little more than the opening saves.
bool fill_walls(Model& model, Landmarks& landmarks, Effort& effort) {
  const Shape shape = model.shape();
  const std::size_t groups = landmarks.view().groups;
  BitPlane filled = model.footing();
  std::vector<Cell> walls;
  const auto spread = [&](Cell from) {
    for_each_move(kStraightMoves, [&](Move move) {
      const Cell to = moved(from, move);
      if (!shape.contains(to) || filled.test(to)) return;
      filled.set(to, true);
      walls.push_back(to);
      for (std::size_t group = 0; group < groups; ++group) {
        std::int32_t* costs = &landmarks.costs[group * shape.cells() * kLanes];
        std::copy_n(costs + shape.id(from) * kLanes, kLanes, costs + shape.id(to) * kLanes);
      }
    });
  };
  const BitPlane& footing = model.footing();
  for_each_cell(shape.whole(), [&](Cell cell) {
    if (effort.goes_on() && footing.test(cell)) spread(cell);
  });
  for (std::size_t at = 0; at < walls.size() && effort.goes_on(); ++at) spread(walls[at]);
  return !effort.cancelled();
}

/// Out of line, since each kind of step has its own copy of the loop that calls it.
WAYFIELD_NOINLINE void make_room(std::vector<std::int32_t>& least, std::vector<std::int32_t>& most,
                                 std::size_t landmarks) {
  least.assign(landmarks, kNoRoute);
  most.assign(landmarks, 0);
}

}  // namespace

std::vector<std::int32_t> Landmarks::gains_within(Model& model, Rect area) const {
  // Another machine's arithmetic may price a slope a hair higher.
  const double units_per_cost = inclusive(1 / unit);
  const Shape shape = model.shape();
  const StepGraph graph(model, false);
  const LandmarkCosts all = view();
  std::vector<std::int32_t> least;
  std::vector<std::int32_t> most;
  const auto check = [&](std::size_t group, CellId from, CellId to, std::int32_t step) {
    const std::int32_t* here = all.at(group, from);
    const std::int32_t* next = all.at(group, to);
    const std::int32_t most_fall = symmetric || LandmarkCosts::leads_to(group) ? step : kNoRoute;
    const std::int32_t most_rise = symmetric || !LandmarkCosts::leads_to(group) ? step : kNoRoute;
    const auto gains = [&](std::size_t i) {
      return int(here[i] - next[i] > most_fall) | int(next[i] - here[i] > most_rise);
    };
    int any = 0;
    WAYFIELD_UNROLL(1)
    for (std::size_t i = 0; i < kLanes; ++i) any |= gains(i);
    if (any == 0) return;
    if (least.empty()) make_room(least, most, all.groups * kLanes);
    for (std::size_t i = 0, landmark = group * kLanes; i < kLanes; ++i, ++landmark) {
      if (gains(i) == 0) continue;
      least[landmark] = std::min({least[landmark], here[i], next[i]});
      most[landmark] = std::max({most[landmark], here[i], next[i]});
    }
  };
  with_isa(model.isa(), [&] {
    for_each_cell(area, [&](Cell cell) {
      graph.for_each_edge(cell, [&](Edge edge) {
        const std::int32_t step = whole_units(graph.price(cell, edge) * units_per_cost);
        for (std::size_t group = 0; group < all.groups; ++group) {
          check(group, shape.id(cell), shape.id(edge.to), step);
        }
      });
    });
  });
  for (std::size_t i = 0; i < most.size(); ++i) most[i] = std::max(0, most[i] - least[i]);
  return most;
}

std::unique_ptr<Landmarks> Landmarks::build(Model& model, Effort& effort, std::size_t taken) {
  const std::size_t cells = model.shape().cells();
  const std::size_t count = count_groups(model, taken) * kLanes;
  auto landmarks = std::make_unique<Landmarks>(
      Landmarks{{}, cells, choose_unit(model), is_symmetric(model, model.profile().features)});
  const std::vector<Cell> places = choose_landmarks(model, count, effort);
  // Clearing so much memory takes long, so it is done a little at a time.
  landmarks->costs.reserve(cells * count);
  while (landmarks->costs.size() < cells * count && effort.goes_on()) {
    landmarks->costs.resize(std::min(cells * count, landmarks->costs.size() + 1024));
  }
  if (effort.cancelled()) return nullptr;

  effort.begin_stage(1);
  const auto survey = [&](unsigned thread, std::size_t i) {
    const auto keep_going = [&](double share) {
      return thread == 0 ? effort.report((double(i) + std::min(share, 1.0)) / double(count))
                         : !effort.cancelled();
    };
    // Round the rim, the landmarks of a group that is led to alternate with those of the next.
    const std::size_t group = i / (2 * kLanes) * 2 + i % 2;
    std::int32_t* const first = &landmarks->costs[group * cells * kLanes + i / 2 % kLanes];
    const auto costs =
        costs_around(model, places[i], LandmarkCosts::leads_to(group), landmarks->unit, keep_going);
    for (std::size_t id = 0; id < cells; ++id) {
      if (id % kSlice == 0 && !keep_going(1)) return;
      first[id * kLanes] = costs[id];
    }
  };
  const bool finished =
      effort.share_out(places.size(), 0, 1, survey) && fill_walls(model, *landmarks, effort);
  return finished ? std::move(landmarks) : nullptr;
}

std::unique_ptr<Landmarks> Landmarks::restore(Model& model, double unit,
                                              Table<std::int32_t> costs) {
  const auto in_range = [](std::int32_t cost) {
    return (cost >= 0 && cost <= kDearest) || cost == kNoRoute;
  };
  const std::size_t cells = model.shape().cells();
  const std::size_t groups = costs.size() / cells / kLanes;
  if (!(unit >= 1e-290 && unit <= 1e290) || costs.size() != groups * cells * kLanes ||
      groups == 0 || groups > LandmarkCosts::kMostGroups || !std::ranges::all_of(costs, in_range)) {
    return nullptr;
  }
  auto landmarks = std::make_unique<Landmarks>(
      Landmarks{std::move(costs), cells, unit, is_symmetric(model, model.profile().features)});
  const bool sound = landmarks->gains_within(model, model.shape().whole()).empty();
  return sound ? std::move(landmarks) : nullptr;
}

}  // namespace wayfield::detail
