#include "index/landmarks.hpp"

#include <algorithm>
#include <cmath>

#include "search/bucket_queue.hpp"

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

bool is_symmetric(Terrain& terrain) {
  const Profile& profile = terrain.profile();
  return !profile.limited && !profile.sloped &&
         (profile.charged_alike || terrain.rules().charge == Charge::mean);
}

double choose_unit(Terrain& terrain) {
  constexpr std::size_t kSampledCells = 4093;
  const Shape shape = terrain.shape();
  std::vector<double> steps;
  for (std::size_t id = 0; id < shape.cells(); id += shape.cells() / kSampledCells + 1) {
    for_each_move(terrain.masks().at(CellId(id)), [&](Move move) {
      steps.push_back(terrain.step_costs()(shape.cell(CellId(id)), move));
    });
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
Table<std::int32_t> costs_around(Terrain& terrain, Cell landmark, bool backward, double unit,
                                 const KeepGoing& keep_going) {
  struct Node {
    std::int32_t cost;
    Cell cell;
  };
  constexpr int kBucketBits = kStepBits - 2;
  const Shape shape = terrain.shape();
  const MoveMasks& masks = terrain.masks(backward);
  const StepCosts step_costs = terrain.step_costs();
  const auto offsets = id_offsets(shape);
  Table<std::int32_t> costs(shape.cells(), kNoRoute);
  const auto queue = std::make_unique<BucketQueue<Node>>();
  costs[shape.id(landmark)] = 0;
  queue->push(0, {0, landmark});
  std::size_t expanded = 0;
  for (Node node{}; queue->pop(BucketQueue<Node>::kLastKey, node);) {
    const CellId id = shape.id(node.cell);
    if (costs[id] < node.cost) continue;
    if (++expanded % kSlice == 0 && !keep_going(double(expanded) / double(shape.cells()))) break;
    for_each_move(masks.at(id), [&](Move move) {
      std::int32_t& known = costs[id + offsets[move]];
      if (known <= node.cost) return;
      const std::int32_t step = whole_units(step_costs.searched(node.cell, move, backward) / unit);
      const Node next{std::min(node.cost + step, kDearest), moved(node.cell, move)};
      if (next.cost >= known) return;
      known = next.cost;
      const auto key = std::uint64_t(next.cost >> kBucketBits);
      if (key == queue->current()) {
        queue->push_in_order(key, next, next.cost);
      } else {
        queue->push(key, next, next.cost);
      }
    });
  }
  return costs;
}

/// Whether no step gains more on any landmark than it costs.
bool bounds_every_step(Terrain& terrain, const Landmarks& landmarks) {
  // Another machine's arithmetic may price a slope a hair higher.
  const double units_per_cost = inclusive(1 / landmarks.unit);
  const Shape shape = terrain.shape();
  const MoveMasks& masks = terrain.masks();
  const StepCosts step_costs = terrain.step_costs();
  const auto offsets = id_offsets(shape);
  std::array<std::int32_t, kCount> signs{};
  for (std::size_t i = 0; i < kCount; ++i) signs[i] = LandmarkCosts::leads_to(i) ? 1 : -1;
  return with_isa(terrain.isa(), [&] {
    int faults = 0;
    for_each_cell(shape.whole(), [&](Cell cell) {
      const CellId id = shape.id(cell);
      for_each_move(masks.at(id), [&](Move move) {
        const std::int32_t step = whole_units(step_costs(cell, move) * units_per_cost);
        const std::int32_t* here = &landmarks.costs[id * kCount];
        const std::int32_t* next = &landmarks.costs[CellId(id + offsets[move]) * kCount];
#pragma GCC unroll 1
        for (std::size_t i = 0; i < kCount; ++i)
          faults |= int((here[i] - next[i]) * signs[i] > step);
      });
    });
    return faults == 0;
  });
}

}  // namespace

std::unique_ptr<Landmarks> Landmarks::build(Terrain& terrain, Effort& effort) {
  auto landmarks = std::make_unique<Landmarks>();
  landmarks->unit = choose_unit(terrain);
  landmarks->symmetric = is_symmetric(terrain);
  const std::vector<Cell> cells = choose_landmarks(terrain, effort);
  // Clearing so much memory takes long, so it is done a little at a time.
  const std::size_t size = terrain.shape().cells() * kCount;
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
        costs_around(terrain, cells[i], LandmarkCosts::leads_to(i), landmarks->unit, keep_going);
    for (std::size_t id = 0; id < costs.size(); ++id) {
      if (id % kSlice == 0 && !keep_going(1)) return;
      landmarks->costs[id * kCount + i] = costs[id];
    }
  };
  return effort.share_out(cells.size(), 0, 1, survey) ? std::move(landmarks) : nullptr;
}

std::unique_ptr<Landmarks> Landmarks::restore(Terrain& terrain, double unit,
                                              Table<std::int32_t> costs) {
  const auto in_range = [](std::int32_t cost) {
    return (cost >= 0 && cost <= kDearest) || cost == kNoRoute;
  };
  if (!(unit >= 1e-290 && unit <= 1e290) || costs.size() != terrain.shape().cells() * kCount ||
      !std::ranges::all_of(costs, in_range)) {
    return nullptr;
  }
  auto landmarks =
      std::make_unique<Landmarks>(Landmarks{std::move(costs), unit, is_symmetric(terrain)});
  return bounds_every_step(terrain, *landmarks) ? std::move(landmarks) : nullptr;
}

}  // namespace wayfield::detail
