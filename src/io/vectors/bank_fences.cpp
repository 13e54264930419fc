// Fences the cells that roads have reopened, where a wall's exact course parts them.

#include <algorithm>
#include <array>

#include "io/vectors/reopened.hpp"
#include "io/vectors/wall_edges.hpp"

namespace wayfield::io {
namespace {

/// Pieces between which there is a way.
using PieceGroup = std::vector<RoadPiece>;

/// One of the eight cells round another.
struct NearCell {
  Cell way;
  std::size_t index;
  Point shift;  ///< Brings it beside the other across a wrapped edge.
  bool shares_side;
};

std::vector<NearCell> cells_round(std::size_t index, const BurntCells& cells) {
  const Layers& layers = cells.layers();
  const Cell middle = cells.cell_of(index);
  const Point centre = cells.frame().centre_in_cells(middle);
  std::vector<NearCell> found;
  found.reserve(8);
  for (const Cell way : kCellsRound) {
    const Cell image = middle + way;
    const Cell cell{wraps_x(layers.wrap) ? (image.x + layers.width) % layers.width : image.x,
                    wraps_y(layers.wrap) ? (image.y + layers.height) % layers.height : image.y};
    if (!cells.contains(cell) || cell == middle) continue;
    const Point other = cells.frame().centre_in_cells(image);
    found.push_back({way,
                     cells.index_of(cell),
                     {1.0 * (image.x - cell.x), 1.0 * (image.y - cell.y)},
                     std::abs(other.x - centre.x) + std::abs(other.y - centre.y) < 2});
  }
  return found;
}

Point shifted(Point point, Point by) { return {point.x + by.x, point.y + by.y}; }

std::array<Point, 3> viewpoints(const RoadPiece& piece, Point shift = {}) {
  const auto& [from, to] = piece.course;
  return {shifted(from, shift), shifted(part_way(from, to, 0.5), shift), shifted(to, shift)};
}

/// What can be seen from one cell, past the walls in it and round it.
class CellOutlook {
 public:
  CellOutlook(std::size_t index, const WallEdges& walls, const BurntCells& cells)
      : near_(cells_round(index, cells)) {
    for (const auto& entry : walls.in(index)) edges_.push_back(entry.edge);
    for (const NearCell& cell : near_) {
      for (const auto& [_, edge] : walls.in(cell.index)) {
        edges_.push_back({shifted(edge.from, cell.shift), shifted(edge.to, cell.shift)});
      }
    }
  }

  [[nodiscard]] const std::vector<NearCell>& near() const { return near_; }

  [[nodiscard]] bool sees(std::span<const RoadPiece> own, std::span<const RoadPiece> others,
                          Point shift = {}) const {
    return std::ranges::any_of(own, [&](const RoadPiece& piece) {
      return std::ranges::any_of(nearest(piece, others, shift), [&](const auto& other) {
        return sees(piece, others[other.second], shift);
      });
    });
  }

  /// In the order of their first pieces.
  [[nodiscard]] std::vector<PieceGroup> groups_of(std::span<const RoadPiece> pieces) const {
    std::vector<PieceGroup> groups;
    for (const RoadPiece& piece : pieces) {
      PieceGroup* home = nullptr;
      for (PieceGroup& group : groups) {
        if (!sees({&piece, 1}, group)) continue;
        home == nullptr ? void(home = &group) : take_over(*home, group);
      }
      (home != nullptr ? *home : groups.emplace_back()).push_back(piece);
      std::erase_if(groups, [](const PieceGroup& group) { return group.empty(); });
    }
    return groups;
  }

  static void take_over(PieceGroup& group, PieceGroup& other) {
    group.insert(group.end(), other.begin(), other.end());
    other.clear();
  }

 private:
  /// A large cell may hold a whole town, so only a few are tried. The road's next piece is one.
  static std::vector<std::pair<double, std::size_t>> nearest(const RoadPiece& piece,
                                                             std::span<const RoadPiece> others,
                                                             Point shift) {
    constexpr std::size_t kMostTried = 8;
    std::vector<std::pair<double, std::size_t>> found(others.size());
    for (std::size_t i = 0; i < others.size(); ++i) {
      found[i] = {kInfinity, i};
      for (const Point from : {piece.course.from, piece.course.to}) {
        for (const Point to : {others[i].course.from, others[i].course.to}) {
          found[i].first = std::min(found[i].first, distance_between(from, shifted(to, shift)));
        }
      }
    }
    if (found.size() <= kMostTried) return found;
    std::ranges::nth_element(found, found.begin() + kMostTried);
    found.resize(kMostTried);
    return found;
  }

  [[nodiscard]] bool sees(const RoadPiece& piece, const RoadPiece& other, Point shift) const {
    for (const Point from : viewpoints(piece)) {
      for (const Point to : viewpoints(other, shift)) {
        if (is_clear({from, to}, {piece.area.get(), other.area.get()})) return true;
      }
    }
    return false;
  }

  /// A wall does not count where a line or a point touches it, or where a polygon covers it.
  /// `areas` are those of the two ends.
  [[nodiscard]] bool is_clear(const Segment& sight,
                              const std::array<const PolygonRows*, 2>& areas) const {
    const double touch = kTouching / distance_between(sight.from, sight.to);
    return std::ranges::none_of(edges_, [&](const Segment& edge) {
      const std::optional<double> share = meeting(sight, edge);
      if (!share || (*share <= touch && areas[0] == nullptr) ||
          (*share >= 1 - touch && areas[1] == nullptr)) {
        return false;
      }
      return std::ranges::none_of(areas, [&](const PolygonRows* area) {
        return area != nullptr && area->covers(part_way(sight.from, sight.to, *share - touch)) &&
               area->covers(part_way(sight.from, sight.to, *share + touch));
      });
    });
  }

  std::vector<NearCell> near_;
  std::vector<Segment> edges_;
};

class BankFencer {
 public:
  BankFencer(const PiecesByCell& pieces, const WallEdges& walls, BurntCells& cells)
      : pieces_(pieces), walls_(walls), cells_(cells) {}

  [[nodiscard]] FenceSet fences();

 private:
  [[nodiscard]] PieceGroup centre_of(std::size_t index) const {
    const Point centre = cells_.frame().centre_in_cells(cells_.cell_of(index));
    return {{{centre, centre}}};
  }
  [[nodiscard]] PieceGroup owners_of(std::size_t index);
  void move_to_bank(const PieceGroup& group, const CellOutlook& outlook);
  void fence(std::size_t index, FenceSet& fences) const;

  const PiecesByCell& pieces_;
  const WallEdges& walls_;
  BurntCells& cells_;
  std::map<std::size_t, std::vector<PieceGroup>> groups_;
  PiecesByCell owners_;
};

FenceSet BankFencer::fences() {
  for (const auto& [index, pieces] : pieces_) {
    groups_[index] = pieces.size() == 1 ? std::vector(1, pieces)
                                        : CellOutlook(index, walls_, cells_).groups_of(pieces);
  }
  for (const auto& [index, groups] : groups_) {
    owners_[index] = groups.size() == 1 ? groups[0] : owners_of(index);
  }
  FenceSet fences;
  for (const auto& [index, groups] : groups_) fence(index, fences);
  return fences;
}

/// The first group has the cell. It shares it with those that join it in the next cell, since a
/// road along the bank would else cut the approach to a bridge.
PieceGroup BankFencer::owners_of(std::size_t index) {
  const CellOutlook outlook(index, walls_, cells_);
  const std::vector<PieceGroup>& groups = groups_.at(index);
  const auto joins_first = [&](const PieceGroup& group) {
    return std::ranges::any_of(outlook.near(), [&](const NearCell& cell) {
      const auto found = groups_.find(cell.index);
      return found != groups_.end() &&
             std::ranges::any_of(found->second, [&](const PieceGroup& between) {
               return outlook.sees(group, between, cell.shift) &&
                      outlook.sees(groups[0], between, cell.shift);
             });
    });
  };
  PieceGroup owners = groups[0];
  for (const PieceGroup& group : std::span(groups).subspan(1)) {
    if (joins_first(group)) {
      owners.insert(owners.end(), group.begin(), group.end());
    } else if (!group[0].area) {
      move_to_bank(group, outlook);
    }
  }
  return owners;
}

void BankFencer::move_to_bank(const PieceGroup& group, const CellOutlook& outlook) {
  for (const NearCell& cell : outlook.near()) {
    if (cells_.is_blocked(cell.index) || pieces_.contains(cell.index)) continue;
    if (outlook.sees(group, centre_of(cell.index), cell.shift)) {
      cells_.cheapen(cell.index, group[0].price);
    }
  }
}

void BankFencer::fence(std::size_t index, FenceSet& fences) const {
  const CellOutlook outlook(index, walls_, cells_);
  const PieceGroup& own = owners_.at(index);
  for (const NearCell& cell : outlook.near()) {
    if (cells_.is_blocked(cell.index)) continue;
    if (!cell.shares_side && cells_.frame().hex != Hex::none) continue;
    const auto found = owners_.find(cell.index);
    if (found != owners_.end() ? outlook.sees(own, found->second, cell.shift)
                               : outlook.sees(own, centre_of(cell.index), cell.shift)) {
      continue;
    }
    if (cell.shares_side) {
      fences.add(index, cell.index);
      continue;
    }
    // A diagonal may cut the corner of a blocked cell, but never passes between two fences.
    for (const NearCell& side : outlook.near()) {
      const bool is_beside = side.way == Cell{cell.way.x, 0} || side.way == Cell{0, cell.way.y};
      if (is_beside && cells_.is_blocked(side.index)) fences.add(index, side.index);
    }
  }
}

}  // namespace

FenceSet fence_banks(const PiecesByCell& pieces, std::span<const Geometry> walls,
                     BurntCells& cells) {
  if (pieces.empty()) return {};
  std::vector<bool> is_near(cells.layers().walls.size());
  for (const auto& [index, _] : pieces) {
    is_near[index] = true;
    for (const NearCell& cell : cells_round(index, cells)) is_near[cell.index] = true;
  }
  const WallEdges edges(walls, cells, [&](std::size_t cell) -> bool { return is_near[cell]; });
  return BankFencer(pieces, edges, cells).fences();
}

}  // namespace wayfield::io
