// Highways have landmarks of their own. Junctions are so few that there is room for hundreds, and
// so one stands just beyond any goal.

#include <algorithm>
#include <numeric>

#include "index/graph.hpp"
#include "index/highways.hpp"

namespace wayfield::detail {
namespace {

constexpr std::size_t kRoadLandmarks = std::tuple_size_v<Highways::Bearings>;

/// Each is as far as can be from those before it.
std::vector<std::uint32_t> spread_over(const Table<Cell>& cells) {
  std::vector<std::uint32_t> chosen{0};
  std::vector<double> gaps(cells.size(), kInfinity);
  while (chosen.size() < kRoadLandmarks) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const Cell by = cells[i] - cells[chosen.back()];
      gaps[i] = std::min(gaps[i], double(by.x) * by.x + double(by.y) * by.y);
    }
    chosen.push_back(std::uint32_t(std::ranges::max_element(gaps) - gaps.begin()));
  }
  return chosen;
}

template <class T>
T median_or(std::vector<T> values, T otherwise) {
  if (values.empty()) return otherwise;
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

/// By junction, the roads that lead to it, in whole ticks and rounded down.
std::vector<std::vector<GraphEdge>> roads_into(const Highways& highways, double tick) {
  std::vector<std::vector<GraphEdge>> into(highways.cells.size());
  for (std::uint32_t from = 0; from < into.size(); ++from) {
    for (const auto [cost, to] : highways.roads_from(from)) {
      into[to].push_back({from, kNone, Ticks(std::min(cost / tick, 0x1p30))});
    }
  }
  return into;
}

}  // namespace

bool take_bearings(Highways& highways, Effort& effort) {
  std::vector<double> costs(highways.roads.size());
  std::ranges::transform(highways.roads, costs.begin(), &Highways::Road::cost);
  const double tick = std::clamp(median_or(std::move(costs), 1.0) / 0x1p16, 1e-290, 1e290);
  const auto into = roads_into(highways, tick);
  const std::vector<std::uint32_t> landmarks = spread_over(highways.cells);

  std::vector<std::vector<Ticks>> lengths(kRoadLandmarks);
  const auto survey = [&](unsigned /*thread*/, std::size_t landmark) {
    GraphFrontier frontier(into.size());
    frontier.begin(landmarks[landmark]);
    for (std::uint32_t at = 0; (at = frontier.pop()) != kNone;) {
      for (const GraphEdge& edge : into[at]) {
        frontier.improve(edge.to, frontier.length(at) + edge.length);
      }
    }
    for (std::uint32_t at = 0; at < into.size(); ++at) {
      lengths[landmark].push_back(frontier.length(at));
    }
  };
  if (!effort.share_out(kRoadLandmarks, 0, 1, survey)) return false;

  // The unit goes by a typical cost, so that a few dear corners cannot coarsen it.
  std::vector<Ticks> sample;
  for (const std::vector<Ticks>& own : lengths) {
    for (std::size_t at = 0; at < own.size(); at += 16) {
      if (own[at] != kNoBound) sample.push_back(own[at]);
    }
  }
  const Ticks unit = median_or(std::move(sample), Ticks{0}) / (Highways::kFar / 4) + 1;
  highways.unit = double(unit) * tick;
  highways.bearings.resize(into.size());
  for (std::size_t at = 0; at < into.size(); ++at) {
    for (std::size_t i = 0; i < kRoadLandmarks; ++i) {
      highways.bearings[at][i] =
          std::int16_t(std::min<Ticks>(lengths[i][at] / unit, Highways::kFar));
    }
  }
  return true;
}

}  // namespace wayfield::detail
