#include "fleet/fleet_graph.hpp"

#include <algorithm>
#include <numeric>

#include "model/obstacles.hpp"
#include "model/step_graph.hpp"

namespace wayfield::detail::fleet {

FleetGraph::FleetGraph(Model& model, std::span<const Cell> blocked)
    : lattice_(model.grid()), vertices_(model.shape().cells(), kNoVertex) {
  Obstacles obstacles(model);
  obstacles.assign(blocked);
  for_each_cell(model.shape().whole(), [&](Cell cell) {
    if (!obstacles.can_stand(cell)) return;
    vertices_[lattice_.shape.id(cell)] = Vertex(cells_.size());
    cells_.push_back(cell);
  });

  const StepGraph steps(model, false, blocked.empty() ? nullptr : &obstacles);
  in_.first.assign(size() + 1, 0);
  for (const Cell from : cells_) {
    steps.for_each_edge(from, [&](Edge edge) {
      const Vertex to = vertex(edge.to);
      const auto known = out_.ends.begin() + out_.first.back();
      if (edge.to == from || std::find(known, out_.ends.end(), to) != out_.ends.end()) return;
      if (steps.price(from, edge) == kInfinity) return;
      out_.ends.push_back(to);
      ++in_.first[to];
      if (crossings_ || edge.to.y == from.y) return;
      detail::for_each_crossing(lattice_, from, edge.to, [&](Cell, Cell) { crossings_ = true; });
    });
    out_.first.push_back(std::uint32_t(out_.ends.size()));
  }

  std::partial_sum(in_.first.begin(), in_.first.end(), in_.first.begin());
  in_.ends.resize(out_.ends.size());
  for (Vertex from = 0; from < size(); ++from) {
    for (const Vertex to : successors(from)) {
      in_.ends[--in_.first[to]] = from;
      symmetric_ = symmetric_ && std::ranges::count(successors(to), from) != 0;
    }
  }
}

}  // namespace wayfield::detail::fleet
