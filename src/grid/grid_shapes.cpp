// What a `Grid` says of its lattice, fences, links and one-way cells, and their edits.

#include "grid/grid_shapes.hpp"

#include "base/fail.hpp"
#include "grid/grid_data.hpp"
#include "wayfield/names.hpp"

namespace wayfield {
namespace {

using detail::Lattice;
using detail::Move;
using detail::text;

Rect just(Cell cell) { return {cell.x, cell.y, 1, 1}; }

std::string named(const Lattice& lattice, const char* what, Cell from, Cell to) {
  return std::string("the ") + what + " from " + lattice.name_of(from) + " to " +
         lattice.name_of(to);
}

std::optional<std::string> refuse_ends(const Lattice& lattice, const char* what, Cell from,
                                       Cell to) {
  if (lattice.shape.contains(from) && lattice.shape.contains(to)) return std::nullopt;
  // No cell tells which voxel was meant, if that is outside.
  return (lattice.volume ? std::string("a ") + what : named(lattice, what, from, to)) +
         " has an end outside the grid, whose cells run from " + lattice.name_of({}) + " to " +
         lattice.name_of({lattice.shape.width - 1, lattice.shape.height - 1});
}

std::optional<std::string> refuse_fence(const Lattice& lattice, const Fence& fence) {
  if (auto reason = refuse_ends(lattice, "fence", fence.from, fence.to)) return reason;
  if (lattice.moves_between(fence.from, fence.to) != 0) return std::nullopt;
  return named(lattice, "fence", fence.from, fence.to) +
         " is not between neighbours that share a side" + (lattice.volume ? " on one floor" : "");
}

std::optional<std::string> refuse_link(const Lattice& lattice, const Link& link) {
  if (auto reason = refuse_ends(lattice, "link", link.from, link.to)) return reason;
  if ((link.cost >= 0 && link.cost <= kMaxAmount) || link.cost == kInfinity) return std::nullopt;
  return named(lattice, "link", link.from, link.to) + " has the cost " + text(link.cost) +
         ": a cost is from 0 to " + text(kMaxAmount) + ", and infinity closes a link";
}

template <class Enum>
bool is_named(Enum value) {
  return std::size_t(value) < kNames<Enum>.size();
}

constexpr const char* kUnknownDirection = "`one_way` must be none, east, south, west or north";

std::optional<std::string> refuse_lattice(const Lattice& lattice) {
  if (!is_named(lattice.hex)) return "`hex` must be none, odd-r, even-r, odd-q or even-q";
  if (!is_named(lattice.wrap)) return "`wrap` must be none, x, y or xy";
  if (lattice.hexagons() && !lattice.square_cells()) {
    return "`hex` needs one `cell_size` for both axes and all rows, since hexagons are regular";
  }
  if (wraps_y(lattice.wrap) && !lattice.even_rows()) {
    return "`wrap` cannot join the last row to the first where rows differ in their cell size; "
           "wrap x alone";
  }
  const bool rows = shoves_rows(lattice.hex);
  const int count = rows ? lattice.shape.height : lattice.shape.width;
  if (lattice.hexagons() && (rows ? wraps_y(lattice.wrap) : wraps_x(lattice.wrap)) &&
      count % 2 != 0) {
    return std::string("`wrap` joins the last ") + (rows ? "row" : "column") +
           " of these hexagons to the first only if their number is even, but it is " +
           text(count) + "; add or drop one";
  }
  return std::nullopt;
}

void edit_fence(detail::GridData& grid, const Fence& fence, bool barred) {
  if (const auto reason = refuse_fence(grid, fence)) detail::fail(*reason);
  if (grid.set_fence(fence.from, fence.to, barred)) grid.edited(just(fence.from), false);
  if (!fence.one_way && grid.set_fence(fence.to, fence.from, barred)) {
    grid.edited(just(fence.to), false);
  }
}

void edit_link(detail::GridData& grid, std::size_t number, const Link& link) {
  if (const auto reason = refuse_link(grid, link)) detail::fail(*reason);
  const bool known = number < grid.links.size();
  const Link before = known ? grid.links[number] : link;
  if (known && before == link) return;
  grid.set_link(number, link);
  for (const Cell end : {before.from, before.to, link.from, link.to}) grid.edited(just(end), false);
}

const Link& known_link(const detail::GridData& grid, std::size_t number) {
  if (number >= grid.links.size()) {
    detail::fail("there is no link " + std::to_string(number) + ": the grid has " +
                 std::to_string(grid.links.size()) + ", numbered from 0");
  }
  return grid.links[number];
}

}  // namespace

std::optional<std::string> detail::refuse_shapes(const Layers& layers) {
  const Lattice lattice(layers);
  if (auto reason = refuse_lattice(lattice)) return reason;
  if (!std::ranges::all_of(layers.one_way, is_named<OneWay>)) return kUnknownDirection;
  for (const Fence& fence : layers.fences) {
    if (auto reason = refuse_fence(lattice, fence)) return reason;
  }
  for (const Link& link : layers.links) {
    if (auto reason = refuse_link(lattice, link)) return reason;
  }
  return std::nullopt;
}

Hex Grid::hex() const { return data_->hex; }
Wrap Grid::wrap() const { return data_->wrap; }
bool Grid::has_one_way_cells() const { return data_->one_way_cells != 0; }
bool Grid::has_fences() const { return data_->fenced_cells != 0; }
std::span<const Link> Grid::links() const { return data_->links; }

std::vector<Cell> Grid::neighbours(Cell cell) const {
  std::vector<Cell> cells;
  detail::for_each_move(contains(cell) ? data_->side_moves(cell) : 0, [&](Move move) {
    const Cell next = data_->wrapped(detail::moved(cell, move));
    if (contains(next) && data_->floors_between(cell, next) == 0 && next != cell &&
        std::ranges::count(cells, next) == 0) {
      cells.push_back(next);
    }
  });
  // In a column that is not shoved, the move along the row points south of east; else north of it.
  if (shoves_columns(hex()) && is_shoved(hex(), cell) && cells.size() > 1 &&
      cells.front() == data_->wrapped(detail::moved(cell, detail::kEast))) {
    std::ranges::rotate(cells, cells.begin() + 1);
  }
  for (const int up : {1, -1}) {
    if (contains(cell) && contains(data_->raised(cell, up)))
      cells.push_back(data_->raised(cell, up));
  }
  return cells;
}

Cell Grid::offset(Cell from, Cell to) const { return data_->offset(from, to); }
double Grid::distance(Cell from, Cell to) const {
  if (data_->floors_between(from, to) != 0) return data_->distance(from, to);
  return data_->step_length(from, offset(from, to));
}

OneWay Grid::one_way_at(Cell cell) const {
  for (const OneWay direction : {OneWay::east, OneWay::south, OneWay::west, OneWay::north}) {
    if (contains(cell) && (data_->sides_at(cell) & detail::against(direction)) != 0)
      return direction;
  }
  return OneWay::none;
}

bool Grid::fenced(Cell from, Cell to) const {
  return contains(from) && (data_->sides_at(from) & detail::kFenceBits) != 0 &&
         (data_->sides_at(from) & data_->moves_between(from, to)) != 0;
}

std::vector<Fence> Grid::fences() const {
  std::vector<Fence> all;
  const detail::Shape shape = data_->shape;
  detail::for_each_cell(has_fences() ? shape.whole() : Rect{}, [&](Cell from) {
    if ((data_->sides_at(from) & detail::kFenceBits) == 0) return;
    for (const Cell to : neighbours(from)) {
      const bool one_way = !fenced(to, from);
      if (fenced(from, to) && (one_way || shape.id(from) < shape.id(to))) {
        all.push_back({from, to, one_way});
      }
    }
  });
  return all;
}

std::optional<std::string> Grid::fence_refusal(const Fence& fence) const {
  return refuse_fence(*data_, fence);
}
std::optional<std::string> Grid::link_refusal(const Link& link) const {
  return refuse_link(*data_, link);
}

void Grid::set_one_way(Rect area, OneWay direction) {
  if (!is_named(direction)) detail::fail(kUnknownDirection);
  area = data_->shape.around(area);
  bool changed = false;
  detail::for_each_cell(area, [&](Cell cell) {
    changed |= data_->set_sides(cell, detail::kOneWayBits, detail::against(direction));
  });
  if (changed) data_->edited(area, false);
}

void Grid::add_fence(const Fence& fence) { edit_fence(*data_, fence, true); }
void Grid::remove_fence(const Fence& fence) { edit_fence(*data_, fence, false); }

std::size_t Grid::add_link(const Link& link) {
  edit_link(*data_, links().size(), link);
  return links().size() - 1;
}

void Grid::set_link(std::size_t number, const Link& link) {
  known_link(*data_, number);
  edit_link(*data_, number, link);
}

void Grid::remove_link(std::size_t number) {
  Link closed = known_link(*data_, number);
  closed.cost = kInfinity;
  edit_link(*data_, number, closed);
}

}  // namespace wayfield
