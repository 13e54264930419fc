#include "model/move_masks.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

#include "model/body.hpp"
#include "model/rises.hpp"

namespace wayfield::detail {
namespace {

/// Treats eight words as a square of bytes, then each word as a square of bits, and transposes
/// both: bit c of word m becomes bit m of byte c.
void words_to_masks(std::array<Word, 8>& words) {
  const auto swap_halves = [&](std::size_t gap, Word low) {
    for (std::size_t i = 0; i < 8; ++i) {
      if ((i & gap) != 0) continue;
      const Word differing = ((words[i] >> (8 * gap)) ^ words[i + gap]) & low;
      words[i] ^= differing << (8 * gap);
      words[i + gap] ^= differing;
    }
  };
  swap_halves(4, 0x00000000FFFFFFFF);
  swap_halves(2, 0x0000FFFF0000FFFF);
  swap_halves(1, 0x00FF00FF00FF00FF);
  for (Word& word : words) {
    for (const auto& [gap, low] :
         {std::pair{7, Word{0x00AA00AA00AA00AA}}, std::pair{14, Word{0x0000CCCC0000CCCC}},
          std::pair{28, Word{0x00000000F0F0F0F0}}}) {
      const Word differing = (word ^ (word >> gap)) & low;
      word ^= differing ^ (differing << gap);
    }
  }
}

/// Writes what walls allow of the eight moves from `kFirst`.
template <Move kFirst>
void mark_walls(const MoveMasks::Source& source, Rect area, std::uint8_t* masks) {
  const CutCorners corners = corners_of(source.rules);
  const BitPlane& footing = source.footing;
  for (int y = area.y; y < bottom(area); ++y) {
    for (int word = first_word(area); word < end_word(area); ++word) {
      const auto stands = [&](Cell offset) {
        return footing.shifted(y + offset.y, word, offset.x);
      };
      const auto words = [&]<Move... kMove>(std::integer_sequence<Move, kMove...>) {
        std::array<Word, 8> allowed{};
        if (stands({0, 0}) == 0) return allowed;
        allowed = {walls_allow(kFirst + kMove, corners, stands)...};
        // Solid wall and open ground are their own transposes, and most of most maps.
        if (~(allowed[kMove] & ...) != 0) words_to_masks(allowed);
        return allowed;
      }(std::make_integer_sequence<Move, 8>());
      const int first = std::max(area.x, word * 64);
      const auto count = std::size_t(std::min(right(area), word * 64 + 64) - first);
      std::uint8_t* target = masks + source.grid.shape.id({first, y});
      if (count == 64) {
        std::memcpy(target, words.data(), 64);
      } else {
        std::memcpy(target, reinterpret_cast<const char*>(words.data()) + (first & 63), count);
      }
    }
  }
}

/// Forbids one move from the cells `first` to `end`, where it is too steep.
template <int kParts, class T>
void limit_move(const T* heights, std::ptrdiff_t first, std::ptrdiff_t end, Move move, Shape shape,
                Rises<T> rises, std::uint8_t* WAYFIELD_RESTRICT masks) {
  const Crossing line = kCrossings[move];
  const Cell by = kMoves[move];
  const auto others = std::uint8_t(~(1U << (move & 7)));
  for (std::ptrdiff_t id = first; id < end; ++id) {
    const auto at = [&](Cell offset) { return heights[id + shape.offset(offset)]; };
    masks[id] &= rises.template allow_parts<kParts>(line, by, at) ? std::uint8_t{255} : others;
  }
}

template <class T>
void limit_by_heights(const MoveMasks::Source& source, Rect area, const T* heights, Move move,
                      std::uint8_t* masks) {
  const Shape shape = source.grid.shape;
  // Whole rows of one size make one long loop. A move past a row's end is forbidden already, so it
  // is enough that the heights read lie somewhere in the layer.
  const bool joined = area.width == shape.width && source.grid.even_rows();
  const int rows = joined ? area.height : 1;
  // A move may cross a cell that does not lie between its ends in the layer.
  std::ptrdiff_t lowest = shape.offset(kMoves[move]);
  std::ptrdiff_t highest = lowest;
  for (const Cut& cut : kCrossings[move].all_cuts) {
    for (const Cell cell : cut.cells) {
      lowest = std::min(lowest, shape.offset(cell));
      highest = std::max(highest, shape.offset(cell));
    }
  }
  if (std::abs(kMoves[move].x) >= shape.width) return;
  for (int y = area.y; y < bottom(area); y += rows) {
    const std::ptrdiff_t first = shape.id({area.x, y});
    const std::ptrdiff_t end = first + std::ptrdiff_t{area.width} * rows;
    const double length = source.moves.lengths_from(y)[move];
    with_parts_of(move, [&]<int kParts>(std::integral_constant<int, kParts>) {
      limit_move<kParts>(heights, std::max(first, -lowest),
                         std::min(end, std::ptrdiff_t(shape.cells()) - highest), move, shape,
                         Rises<T>(source.rules, length, kParts, source.backward), masks);
    });
  }
}

/// A body may straddle a wrapped edge, so that some of its cells step across though its place does
/// not. Those steps were limited by the wrong heights.
void limit_across_edges(const MoveMasks::Source& source, Rect area, Move move,
                        std::uint8_t* cell_masks) {
  const GridData& grid = source.grid;
  for_each_cell(area, [&](Cell cell) {
    const Cell end = moved(cell, move);
    if (grid.shape.contains(end) || !grid.shape.contains(grid.wrapped(end))) return;
    const bool allowed = heights_allow(grid, source.rules, cell, move, kMoves[move],
                                       source.moves.length(cell, move), source.backward);
    std::uint8_t& mask = cell_masks[grid.shape.id(cell)];
    mask = std::uint8_t((mask & ~(1U << (move & 7))) | MoveSet{allowed} << (move & 7));
  });
}

/// Leaves in `masks` only the moves that every cell under the body may make.
void limit_to_body(const MoveMasks::Source& source, Rect area, const std::uint8_t* cell_masks,
                   std::uint8_t* masks) {
  const Shape shape = source.grid.shape;
  const int side = source.rules.agent_size;
  fold_body<std::uint8_t>(
      source.grid, area, {side, side}, 0xFF, [&](Cell cell) { return cell_masks[shape.id(cell)]; },
      std::bit_and(), [&](Cell place, std::uint8_t moves) { masks[shape.id(place)] &= moves; });
}

}  // namespace

void MoveMasks::mend(const Source& source, Rect area) {
  const Shape shape = source.grid.shape;
  const auto planes = std::size_t(std::max(source.rules.moves / 8, 1));
  allowed_ = source.moves.moves;
  area = source.grid.around(area, reach_of(source.rules));

  // A large body's limits are first found for each cell alone.
  const bool by_cells = source.limited && source.rules.agent_size > 1;
  Planes& limited = by_cells ? cell_planes_ : planes_;
  for (std::size_t plane = 0; plane < planes; ++plane) {
    if (planes_[plane].empty()) planes_[plane] = Buffer<std::uint8_t>(shape.cells());
    if (limited[plane].empty()) limited[plane] = Buffer<std::uint8_t>(shape.cells());
  }

  // In bands that stay in the cache from one move to the next.
  const int band_rows = std::max(1, 16384 / area.width);
  for (int y = area.y; y < bottom(area); y += band_rows) {
    const Rect band{area.x, y, area.width, std::min(band_rows, bottom(area) - y)};
    for (std::size_t plane = 0; by_cells && plane < planes; ++plane) {
      for_each_cell(band, [&](Cell cell) { limited[plane][shape.id(cell)] = 0xFF; });
    }
    if (planes > 2) {
      mark_walls<16>(source, band, planes_[2].data());
      mark_walls<24>(source, band, planes_[3].data());
    }
    with_isa<Isa::avx512>(source.isa, [&] {
      mark_walls<0>(source, band, planes_[0].data());
      if (planes > 1) mark_walls<8>(source, band, planes_[1].data());
      if (!source.limited) return;
      LayerView(source.grid.heights).visit([&](const auto* heights) {
        for_each_move(allowed_, [&](Move move) {
          limit_by_heights(source, band, heights, move, limited[move / 8].data());
        });
      });
    });
  }
  for_each_move(by_cells && source.grid.wraps() ? allowed_ : 0, [&](Move move) {
    limit_across_edges(source, area, move, limited[move / 8].data());
  });
  for (std::size_t plane = 0; by_cells && plane < planes; ++plane) {
    limit_to_body(source, area, limited[plane].data(), planes_[plane].data());
  }
  limit_by_shapes(source, area);
}

void MoveMasks::limit_by_shapes(const Source& source, Rect area) {
  const GridData& grid = source.grid;
  if (grid.hexagons()) {
    const std::array by_shove{grid.side_moves({0, 0}), grid.side_moves({1, 1})};
    for_each_cell(area, [&](Cell cell) {
      planes_[0][grid.shape.id(cell)] &= by_shove[(shoves_rows(grid.hex) ? cell.y : cell.x) & 1];
    });
  }
  for (int y = area.y; grid.floors > 1 && y < bottom(area); ++y) {
    for_each_move(allowed_ | kDiagonalMoves, [&](Move move) {
      if (grid.keeps_floor({0, y}, kMoves[move].y)) return;
      for_each_cell({area.x, y, area.width, 1}, [&](Cell cell) {
        planes_[move / 8][grid.shape.id(cell)] &= std::uint8_t(~(1U << (move & 7)));
      });
    });
  }
  if (source.barriers == nullptr) return;
  const auto stands = [&](Cell cell) { return source.footing.test(cell); };
  source.barriers->marked().for_each_near_set(area, reach_of(source.rules), [&](Cell cell) {
    const CellId id = grid.shape.id(cell);
    for_each_move(at(id), [&](Move move) {
      if (!ground_allows(source.barriers, cell, move, source.backward, corners_of(source.rules),
                         stands)) {
        planes_[move / 8][id] &= std::uint8_t(~(1U << (move & 7)));
      }
    });
  });
}

}  // namespace wayfield::detail
