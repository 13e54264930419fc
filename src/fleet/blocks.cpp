#include "fleet/blocks.hpp"

#include <algorithm>
#include <unordered_map>

namespace wayfield::detail::fleet {

Blocks::Blocks(const FleetGraph& graph) : spots_(graph.size()), first_arc_(graph.size() + 1) {
  std::unordered_map<std::uint64_t, std::uint32_t> numbers;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    const Cell cell = graph.cell(vertex);
    const std::uint64_t key = std::uint64_t(cell.y / 8) << 32 | std::uint64_t(cell.x / 8);
    const std::uint32_t number =
        numbers.try_emplace(key, std::uint32_t(numbers.size())).first->second;
    spots_[vertex] = number * 64 + std::uint32_t(cell.y % 8 * 8 + cell.x % 8);
    first_arc_[vertex + 1] = first_arc_[vertex] + std::uint32_t(graph.successors(vertex).size());
  }
  blocks_.resize(numbers.size());
  vertices_.assign(numbers.size() * 64, kNoVertex);
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) vertices_[spots_[vertex]] = vertex;
  arcs_.resize(first_arc_.back());
  for (std::uint32_t number = 0; number < size(); ++number) bundle_steps(graph, number);
}

void Blocks::bundle_steps(const FleetGraph& graph, std::uint32_t number) {
  std::vector<Bundle> own;
  for (const Vertex from : vertices(number)) {
    if (from == kNoVertex) continue;
    std::uint32_t arc = first_arc_[from];
    for (const Vertex to : graph.successors(from)) {
      const std::uint32_t rotation = (spots_[to] - spots_[from]) % 64;
      auto bundle = std::ranges::find_if(
          own, [&](const Bundle& one) { return one.to == block(to) && one.rotation == rotation; });
      if (bundle == own.end()) bundle = own.insert(bundle, {0, block(to), rotation, 0});
      bundle->sources |= bit(from);
      // Until the planes are known, an arc holds the number of its bundle.
      arcs_[arc++] = {to, std::uint32_t(bundle - own.begin())};
    }
  }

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
  for (const Vertex from : vertices(number)) {
    if (from == kNoVertex) continue;
    for (std::uint32_t arc = first_arc_[from]; arc < first_arc_[from + 1]; ++arc) {
      arcs_[arc].plane = own[arcs_[arc].plane].plane;
    }
  }
}

}  // namespace wayfield::detail::fleet
