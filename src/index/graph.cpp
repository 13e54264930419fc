#include "index/graph.hpp"

namespace wayfield::detail {

void Graph::join(Piece piece, Ticks length) {
  const auto known = std::ranges::find(edges[piece.from], piece.to, &GraphEdge::to);
  if (known == edges[piece.from].end()) {
    const std::uint32_t added = add(piece);
    edges[piece.from].push_back({piece.to, added, length});
    edges[piece.to].push_back({piece.from, added, length});
  } else if (length < known->length) {
    *known = {piece.to, add(piece), length};
    *std::ranges::find(edges[piece.to], piece.from, &GraphEdge::to) = {piece.from, known->piece,
                                                                       length};
  }
}

Graph join_corners(const Corners& corners, const Views& views, Effort& effort) {
  const std::vector<Cell>& cells = corners.cells();
  Graph graph;
  graph.edges.resize(cells.size());
  for (std::uint32_t node = 0; node < cells.size() && effort.goes_on(); ++node) {
    const Cell from = cells[node];
    views.for_each(from, [&](std::uint32_t other) {
      const Cell way{cells[other].x - from.x, cells[other].y - from.y};
      if (other < node && (corners.slants(from) & slants_of(way)) != 0) {
        graph.join({node, other}, corners.length(from, cells[other]));
      }
    });
  }
  return graph;
}

}  // namespace wayfield::detail
