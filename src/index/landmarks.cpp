#include "index/landmarks.hpp"

#include <algorithm>
#include <cmath>

#include "search/frontier.hpp"

namespace wayfield::detail {
namespace {

constexpr std::size_t kCount = LandmarkCosts::kCount;
constexpr std::int32_t kDearest = LandmarkCosts::kDearest;
constexpr std::int32_t kNoRoute = LandmarkCosts::kNoRoute;
/// A cheap step is 2 to this power of units. Rounding it costs little, and leaves room for routes
/// of a quarter of a million such steps.
constexpr int kStepBits = 12;
/// So many cells are dealt with between reports of progress.
constexpr std::size_t kSlice = 1 << 16;

std::int32_t whole_units(double units) { return units < kDearest ? std::int32_t(units) : kDearest; }

bool is_symmetric(Model& model) {
  const Features mean = model.rules().charge == Charge::mean ? Features{kCosts} : 0;
  return only(model.profile().features, kWallsAlone | kHexagons | kWrapped | mean);
}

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

/// Whether no step gains more on any landmark than it costs.
bool bounds_every_step(Model& model, const Landmarks& landmarks) {
  // Another machine's arithmetic may price a slope a hair higher.
  const double units_per_cost = inclusive(1 / landmarks.unit);
  const Shape shape = model.shape();
  const StepGraph graph(model, false);
  std::array<std::int32_t, kCount> signs{};
  for (std::size_t i = 0; i < kCount; ++i) signs[i] = LandmarkCosts::leads_to(i) ? 1 : -1;
  return with_isa(model.isa(), [&] {
    int faults = 0;
    for_each_cell(shape.whole(), [&](Cell cell) {
      graph.for_each_edge(cell, [&](Edge edge) {
        const std::int32_t step = whole_units(graph.price(cell, edge) * units_per_cost);
        const std::int32_t* here = &landmarks.costs[shape.id(cell) * kCount];
        const std::int32_t* next = &landmarks.costs[shape.id(edge.to) * kCount];
        WAYFIELD_UNROLL(1)
        for (std::size_t i = 0; i < kCount; ++i)
          faults |= int((here[i] - next[i]) * signs[i] > step);
      });
    });
    return faults == 0;
  });
}

}  // namespace

std::unique_ptr<Landmarks> Landmarks::build(Model& model, Effort& effort) {
  auto landmarks = std::make_unique<Landmarks>();
  landmarks->unit = choose_unit(model);
  landmarks->symmetric = is_symmetric(model);
  const std::vector<Cell> cells = choose_landmarks(model, effort);
  // Clearing so much memory takes long, so it is done a little at a time.
  const std::size_t size = model.shape().cells() * kCount;
  landmarks->costs.reserve(size);
  while (landmarks->costs.size() < size && effort.goes_on()) {
    landmarks->costs.resize(std::min(size, landmarks->costs.size() + 1024));
  }
  if (effort.cancelled()) return nullptr;

  effort.begin_stage(1);
  const auto survey = [&](unsigned thread, std::size_t i) {
    const auto keep_going = [&](double share) {
      return thread == 0 ? effort.report((double(i) + std::min(share, 1.0)) / kCount)
                         : !effort.cancelled();
    };
    const auto costs =
        costs_around(model, cells[i], LandmarkCosts::leads_to(i), landmarks->unit, keep_going);
    for (std::size_t id = 0; id < costs.size(); ++id) {
      if (id % kSlice == 0 && !keep_going(1)) return;
      landmarks->costs[id * kCount + i] = costs[id];
    }
  };
  return effort.share_out(cells.size(), 0, 1, survey) ? std::move(landmarks) : nullptr;
}

std::unique_ptr<Landmarks> Landmarks::restore(Model& model, double unit,
                                              Table<std::int32_t> costs) {
  const auto in_range = [](std::int32_t cost) {
    return (cost >= 0 && cost <= kDearest) || cost == kNoRoute;
  };
  if (!(unit >= 1e-290 && unit <= 1e290) || costs.size() != model.shape().cells() * kCount ||
      !std::ranges::all_of(costs, in_range)) {
    return nullptr;
  }
  auto landmarks =
      std::make_unique<Landmarks>(Landmarks{std::move(costs), unit, is_symmetric(model)});
  return bounds_every_step(model, *landmarks) ? std::move(landmarks) : nullptr;
}

}  // namespace wayfield::detail
