#include "index/graph.hpp"

namespace wayfield::detail {

void Graph::join(Piece piece, Ticks length) {
  const auto known = std::ranges::find(links[piece.from], piece.to, &Link::to);
  if (known == links[piece.from].end()) {
    const std::uint32_t added = add(piece);
    links[piece.from].push_back({piece.to, added, length});
    links[piece.to].push_back({piece.from, added, length});
  } else if (length < known->length) {
    *known = {piece.to, add(piece), length};
    *std::ranges::find(links[piece.to], piece.from, &Link::to) = {piece.from, known->piece, length};
  }
}

bool link_corners(const Corners& corners, Graph& graph, Effort& effort) {
  const std::vector<Cell>& cells = corners.cells();
  std::vector<std::vector<std::uint32_t>> in_view(cells.size());
  const bool finished = effort.share_out(cells.size(), 0, 1, [&](unsigned, std::size_t node) {
    corners.for_each_in_view(cells[node], [&](std::uint32_t other, Cell cell) {
      if (corners.grazes(cells[node], cell)) in_view[node].push_back(other);
    });
  });
  if (!finished) return false;
  graph.links.resize(cells.size());
  for (std::uint32_t node = 0; node < cells.size(); ++node) {
    for (const std::uint32_t other : in_view[node]) {
      graph.join({node, other}, corners.length(cells[node], cells[other]));
    }
  }
  return true;
}

}  // namespace wayfield::detail
