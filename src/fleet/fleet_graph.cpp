#include "fleet/fleet_graph.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/fail.hpp"
#include "model/step_graph.hpp"

namespace wayfield::detail::fleet {

std::optional<std::string> FleetGraph::refusal(Model& model) {
  // Two of its diagonals may meet in the air although their ends share no square or cube.
  if (model.walks() && model.rules().moves == 8) {
    return "a fleet with a `headroom` cannot take diagonal steps, since those may cross at "
           "different heights; set `moves` to 4";
  }
  const auto too_many = [](std::size_t most, const char* things, std::size_t count) {
    return "a fleet's map may have at most " + std::to_string(most) + things + ", and this has " +
           std::to_string(count) + "; plan on a part of it, or on larger cells";
  };
  const Shape shape = model.shape();
  if (shape.cells() > kMaxCells) return too_many(kMaxCells, " cells", shape.cells());
  if (shape.cells() <= kMaxVertices) return std::nullopt;
  const BitPlane& footing = model.footing();
  std::size_t open = 0;
  for (int y = 0; y < shape.height; ++y) {
    for (const Word word : std::span(footing.row(y), std::size_t(footing.row_words()))) {
      open += std::size_t(std::popcount(word));
    }
  }
  if (open > kMaxVertices) return too_many(kMaxVertices, " cells to stand on", open);
  return std::nullopt;
}

FleetGraph::FleetGraph(Model& model, std::span<const Cell> blocked)
    : lattice_(model.grid()),
      revision_(model.grid().revision),
      vertices_(model.shape().cells(), kNoVertex) {
  Obstacles obstacles(model);
  obstacles.assign(blocked);
  read(model, blocked.empty() ? nullptr : &obstacles, std::array{model.shape().whole()});
}

bool FleetGraph::follow_edits(Model& model) {
  const GridData& grid = model.grid();
  const auto edits = grid.edits_since(std::exchange(revision_, grid.revision));
  if (edits && edits->empty()) return false;
  std::vector<Rect> areas;
  std::size_t cells = 0;
  for (const Rect edit : edits.value_or(std::span<const Rect>())) {
    areas.push_back(model.around(edit, model.step_reach()));
    cells += Shape{areas.back().width, areas.back().height}.cells();
  }
  // A leap or a link may start far from the edit that changes it.
  if (!edits || cells > grid.shape.cells() || !model.rules().leaps.empty()) {
    areas = {grid.shape.whole()};
  }
  const auto also = [&](CellId id) { areas.push_back(including({}, grid.shape.cell(id))); };
  for (const auto& [end, link] : grid.link_ends) also(end);
  for (const auto& [from, to] : grid.former_links) also(from);
  return read(model, nullptr, areas);
}

bool FleetGraph::read(Model& model, const Obstacles* obstacles, std::span<const Rect> areas) {
  const BitPlane& footing = model.footing();
  const auto stands = [&](Cell cell) {
    return obstacles == nullptr ? footing.test(cell) : obstacles->can_stand(cell);
  };
  std::vector<std::uint8_t> doubtful(size());
  for (const Rect area : areas) {
    for_each_cell(area, [&](Cell cell) {
      Vertex& number = vertices_[lattice_.shape.id(cell)];
      if (number != kNoVertex) {
        doubtful[number] = 1;
      } else if (stands(cell)) {
        number = Vertex(size());
        cells_.push_back(cell);
        doubtful.push_back(1);
      }
    });
  }

  const StepGraph steps(model, false, obstacles);
  Lists out;
  out.first.reserve(size() + 1);
  out.ends.reserve(std::max(out_.ends.size(), 4 * size()));
  // Leaps, links and the edges of a narrow map may offer one step several times.
  std::vector<Vertex> last_from(size(), kNoVertex);
  for (Vertex from = 0; from < size(); ++from) {
    const Cell at = cell(from);
    if (doubtful[from] == 0) {
      for (const Vertex to : successors(from)) out.ends.push_back(to);
    } else if (stands(at)) {
      last_from[from] = from;
      steps.for_each_edge(at, [&](Edge edge) {
        const Vertex to = vertex(edge.to);
        if (last_from[to] == from || steps.price(at, edge) == kInfinity) return;
        last_from[to] = from;
        out.ends.push_back(to);
        if (crossings_ || edge.to.y == at.y || (edge.to.x == at.x && !lattice_.volume)) return;
        detail::for_each_crossing(lattice_, at, edge.to, [&](Cell, Cell) { crossings_ = true; });
      });
    }
    if (out.ends.size() >= kNoVertex) fail_for_memory();
    out.first.push_back(std::uint32_t(out.ends.size()));
  }
  if (out == out_) return false;
  out_ = std::move(out);
  reverse_steps();
  return true;
}

void FleetGraph::reverse_steps() {
  in_.first.assign(size() + 1, 0);
  for (const Vertex to : out_.ends) ++in_.first[to];
  std::partial_sum(in_.first.begin(), in_.first.end(), in_.first.begin());
  in_.ends.resize(out_.ends.size());
  for (auto from = Vertex(size()); from-- > 0;) {
    for (const Vertex to : successors(from)) in_.ends[--in_.first[to]] = from;
  }
  symmetric_ = in_.first == out_.first;
  std::vector<Vertex> leads_to(size(), kNoVertex);
  for (Vertex at = 0; at < size() && symmetric_; ++at) {
    for (const Vertex from : predecessors(at)) leads_to[from] = at;
    for (const Vertex to : successors(at)) symmetric_ = symmetric_ && leads_to[to] == at;
  }
}

}  // namespace wayfield::detail::fleet
