#include "fleet/blocks.hpp"

#include <algorithm>
#include <unordered_map>

namespace wayfield::detail::fleet {

Blocks::Blocks(const FleetGraph& graph, Budget& budget)
    : spots_(graph.size()), first_step_(graph.size() + 1) {
  std::unordered_map<std::uint64_t, std::uint32_t> numbers;
  auto last = numbers.end();
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    const Cell cell = graph.cell(vertex);
    const std::uint64_t key = std::uint64_t(cell.y / 8) << 32 | std::uint64_t(cell.x / 8);
    if (vertex == 0 || last->first != key) {
      last = numbers.try_emplace(key, std::uint32_t(numbers.size())).first;
    }
    spots_[vertex] = last->second * 64 + std::uint32_t(cell.y % 8 * 8 + cell.x % 8);
    first_step_[vertex + 1] =
        first_step_[vertex] + std::uint32_t(graph.predecessors(vertex).size());
  }
  steps_.resize(first_step_.back());
  blocks_.resize(numbers.size());
  vertices_.assign(numbers.size() * 64, kNoVertex);
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) vertices_[spots_[vertex]] = vertex;
  for (std::uint32_t number = 0; number < size() && !budget.ended(); ++number) {
    bundle_steps(graph, number);
    budget.spend(100 * std::uint64_t{planes(number)});
  }
}

void Blocks::bundle_steps(const FleetGraph& graph, std::uint32_t number) {
  std::vector<Bundle> own;
  const auto for_each_step = [&](const auto& visit) {
    for (const Vertex from : vertices(number)) {
      if (from == kNoVertex) continue;
      for (const Vertex to : graph.successors(from)) {
        const int rotation = int((spots_[to] - spots_[from]) % 64);
        const auto bundle = std::ranges::find_if(own, [&](const Bundle& one) {
          return one.rotation == rotation && one.to == block(to);
        });
        visit(from, to,
              bundle != own.end() ? *bundle : *own.insert(bundle, {0, block(to), rotation, 0}));
      }
    }
  };
  for_each_step([&](Vertex from, Vertex, Bundle& bundle) { bundle.sources |= bit(from); });

  // Bundles with no source in common share a plane, as a step east within the block and out of it.
  std::vector<BlockBits> used{~BlockBits{0}};
  const auto append = [&](bool inside) {
    for (Bundle& bundle : own) {
      if ((bundle.to == number) != inside) continue;
      while (bundle.plane < used.size() && (used[bundle.plane] & bundle.sources) != 0) {
        ++bundle.plane;
      }
      if (bundle.plane == used.size()) used.push_back(0);
      used[bundle.plane] |= bundle.sources;
      bundles_.push_back(bundle);
    }
    return std::uint32_t(bundles_.size());
  };
  blocks_[number] = {std::uint32_t(bundles_.size()), append(true), append(false),
                     std::uint32_t(used.size())};
  for_each_step([&](Vertex from, Vertex to, const Bundle& bundle) {
    const std::span<const Vertex> all = graph.predecessors(to);
    steps_[first_step_[to] + (std::ranges::lower_bound(all, from) - all.begin())] = {from,
                                                                                     bundle.plane};
  });
}

}  // namespace wayfield::detail::fleet
