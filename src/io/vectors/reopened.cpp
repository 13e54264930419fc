#include "io/vectors/reopened.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "io/text/message.hpp"
#include "io/vectors/wall_edges.hpp"

namespace wayfield::io {
namespace {

/// A ring moved a little into its polygon, so that land which only adjoins a river keeps off it.
Polyline drawn_in(Polyline ring, bool is_hole) {
  constexpr double kInset = 10 * kTouching;
  ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
  const double area = twice_the_area(ring);
  if (area == 0) return ring;
  const double inward = (area < 0) == is_hole ? kInset : -kInset;
  const std::size_t corners = ring.size() - 1;
  Polyline moved = ring;
  for (std::size_t i = 0; i < corners; ++i) {
    const auto a_cell_toward = [&](Point other) {
      return part_way(ring[i], other, 1 / distance_between(ring[i], other));
    };
    const Point before = a_cell_toward(ring[(i + corners - 1) % corners]);
    const Point after = a_cell_toward(ring[i + 1]);
    const double chord = distance_between(before, after);
    if (!(chord > 0)) continue;
    moved[i].x += inward * (before.y - after.y) / chord;
    moved[i].y += inward * (after.x - before.x) / chord;
  }
  moved.back() = moved.front();
  return moved;
}

}  // namespace

PolygonRows::PolygonRows(const Polygon& polygon, std::int32_t rows) {
  for (const Polyline& ring : polygon) {
    for (std::size_t i = 1; i < ring.size(); ++i) {
      const auto [top, bottom] = std::minmax(ring[i - 1].y, ring[i].y);
      const auto first = static_cast<int>(std::floor(std::clamp<double>(top, -1, rows + 1)));
      for (int row = first; row <= std::min<double>(bottom, rows); ++row) {
        edges_.emplace(row, Segment{ring[i - 1], ring[i]});
      }
    }
  }
}

bool PolygonRows::covers(Point point) const {
  bool is_inside = false;
  for (auto [entry, end] = edges_.equal_range(std::floor(point.y)); entry != end; ++entry) {
    const auto& [from, to] = entry->second;
    if ((from.y > point.y) == (to.y > point.y)) continue;
    if ((turning(from, to, point) > 0) == (to.y > from.y)) is_inside = !is_inside;
  }
  return is_inside;
}

void ReopenedCells::next_round() {
  if (round_ == std::numeric_limits<BurnRound>::max()) {
    throw Error(concat("`barriers` and `burn` take at most ", round_ / 2, " layers. Join some"));
  }
  ++round_;
}

void ReopenedCells::block(RowSpan span, bool has_edge, BurntCells& cells) {
  blocked_in_.resize(index_of({0, map_.frame.height}));
  has_edge_.resize(blocked_in_.size());
  for (std::size_t i = index_of({span.first, span.y}); i < index_of({span.end, span.y}); ++i) {
    cells.block(i);
    blocked_in_[i] = round_;
    if (has_edge) has_edge_[i] = true;
  }
}

void ReopenedCells::for_each_piece(
    const Polyline& line, const std::function<void(const Segment&, std::size_t)>& visit) const {
  for_each_cell_along(line, map_.frame, [&](const Segment& edge, Cell cell) {
    if (!has_edge_[index_of(cell)]) return;
    if (const auto part = part_within(edge, cell, map_.frame)) visit(*part, index_of(cell));
  });
}

void ReopenedCells::add_polygons(const std::vector<Polygon>& polygons,
                                 std::span<const double> prices) {
  if (has_edge_.empty()) return;
  std::vector<std::shared_ptr<const PolygonRows>> areas(polygons.size());
  const auto add = [&](std::size_t i, const Segment& course, std::size_t cell) {
    if (!areas[i]) areas[i] = std::make_shared<PolygonRows>(polygons[i], map_.frame.height);
    pieces_[cell].push_back({course, prices[i], round_, piece_count_++, areas[i]});
  };
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    for (const Polyline& ring : polygons[i]) {
      for_each_piece(drawn_in(ring, &ring != polygons[i].data()),
                     [&](const Segment& course, std::size_t cell) { add(i, course, cell); });
    }
  }
  const Point sample = filled_point(map_.frame.hex);
  fill(polygons, map_, [&](std::size_t i, RowSpan span) {
    for (Cell cell{span.first, span.y}; cell.x < span.end; ++cell.x) {
      const Point point{cell.x + sample.x, cell.y + sample.y};
      if (has_edge_[index_of(cell)]) add(i, {point, point}, index_of(cell));
    }
  });
}

void ReopenedCells::add_line(const Polyline& line, std::span<const RowSpan> spans, double price,
                             bool reopens) {
  if (reopens && map_.frame.hex == Hex::none) roads_.emplace_back(line, round_);
  const auto holds_edge = [&](RowSpan span) {
    for (Cell cell{span.first, span.y}; cell.x < span.end; ++cell.x) {
      if (has_edge_[index_of(cell)]) return true;
    }
    return false;
  };
  if (has_edge_.empty() || std::ranges::none_of(spans, holds_edge)) return;
  for_each_piece(line, [&](const Segment& course, std::size_t cell) {
    pieces_[cell].push_back({course, price, round_, piece_count_++});
  });
}

void ReopenedCells::finish(Layers& layers) {
  if (layers.walls.empty()) return;
  BurntCells cells(layers, map_.frame, {});
  for (auto& [cell, pieces] : pieces_) {
    const BurnRound blocked = blocked_in_[cell];
    std::erase_if(pieces, [&](const RoadPiece& piece) { return piece.round < blocked; });
    // The one that gave the cell its cost comes first, and of equals always the same.
    std::ranges::sort(pieces, {}, [](const RoadPiece& piece) {
      return std::tuple(-piece.round, piece.price, piece.number);
    });
  }
  std::erase_if(pieces_,
                [&](const auto& own) { return own.second.empty() || cells.is_blocked(own.first); });
  // A polygon may overlap a cell by too little to tell on which bank.
  for (std::size_t i = 0; i < has_edge_.size(); ++i) {
    if (has_edge_[i] && layers.walls[i] == 0 && !pieces_.contains(i)) cells.block(i);
  }
  FenceSet fences = fence_banks(pieces_, walls_, cells);
  for (const auto& [road, round] : roads_) {
    const auto may_open = [this, last = round](std::size_t cell) {
      return blocked_in_.empty() || blocked_in_[cell] <= last;
    };
    open_shoulders(road, may_open, fences, cells);
  }
  for (const auto& [one, other] : fences.pairs()) {
    layers.fences.push_back({cells.cell_of(one), cells.cell_of(other)});
  }
}

}  // namespace wayfield::io
