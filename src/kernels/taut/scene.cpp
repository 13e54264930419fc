#include "kernels/taut/scene.hpp"

namespace wayfield::detail {
namespace {

/// Holds every cell and image that a scan can come to.
constexpr Rect kEverywhere{-(1 << 30) + 1, -(1 << 30) + 1, 0x7FFFFFFE, 0x7FFFFFFE};

const Bands& clear_cells(Model& model) {
  const GridData& grid = model.grid();
  const BitPlane& footing = model.rules().radius > 0 ? model.passable() : model.footing();
  const Barriers* barriers = model.barriers();
  const auto mend = [&](Bands& bands, Rect edited) {
    if (bands.empty()) bands = Bands(grid.shape);
    const Rect area = grid.around(model.affected_by(edited), 1);
    bands.cells().copy(footing, area);
    if (barriers != nullptr) {
      // Only one of its two cells knows of a one-way fence.
      barriers->marked().for_each_near_set(grid.around(area, 1), 0, [&](Cell cell) {
        bands.cells().set(cell, false);
        for_each_move(barriers->at(cell) & kFenceBits, [&](Move move) {
          bands.cells().set(grid.wrapped(moved(cell, move)), false);
        });
      });
    }
    bands.spread(area);
  };
  return model.shared<Bands>().current(grid, model.edit_reach(), mend);
}

}  // namespace

void Marks::assign(Shape shape, std::span<const Cell> cells) {
  shape_ = shape;
  for (const Cell cell : cells_) bands_.mark(cell, false);
  cells_.clear();
  for (const Cell cell : cells) add(cell);
}

void Marks::add(Cell cell) {
  if (bands_.empty()) {
    bands_ = Bands(shape_);
    for (std::size_t i = 0; i < Frame::kCount; ++i) sheets_[i] = bands_.sheets(Frame(i));
  }
  cells_.push_back(cell);
  bands_.mark(cell, true);
}

void Scene::assign(Model& model, bool backward, const Obstacles* obstacles) {
  const GridData& grid = model.grid();
  passage_ = Passage(model, backward, obstacles);
  std::span<const Cell> blocked;
  if (obstacles != nullptr)
    blocked = (model.rules().radius > 0 ? obstacles->walls() : obstacles->covered()).cells();
  blocked_.assign(grid.shape, blocked);
  sought_.assign(grid.shape, {});
  seek_in(box_ = {});
  if (revision_ == grid.revision) return;

  const Bands& bands = clear_cells(model);
  const Cell period{wraps_x(grid.wrap) ? grid.shape.width : 0,
                    wraps_y(grid.wrap) ? grid.shape.height : 0};
  for (std::size_t i = 0; i < Frame::kCount; ++i) {
    const Frame frame(i);
    sides_[i] = {bands.sheets(frame), frame.area_from_map(grid.shape.whole()),
                 frame.ordered(period)};
  }
  fenced_ = model.barriers() != nullptr;
  wraps_ = grid.wraps();
  opens_corners_ = model.rules().cut_corners == CutCorners::always;
  revision_ = grid.revision;
}

void Scene::seek(std::span<const Cell> cells) {
  if (cells.empty()) return;
  // The box alone tells of a single cell.
  const bool single = !wraps_ && box_.empty() && cells.size() == 1;
  if (sought_.empty() && !box_.empty()) sought_.add({box_.x, box_.y});
  for (const Cell cell : cells) {
    box_ = including(box_, cell);
    if (!single) sought_.add(cell);
  }
  seek_in(wraps_ ? kEverywhere : box_);
}

void Scene::seek_everything() { seek_in(kEverywhere); }

void Scene::seek_in(Rect box) {
  for (std::size_t i = 0; i < Frame::kCount; ++i) sides_[i].sought = Frame(i).area_from_map(box);
}

Word Scene::read_images(Sheet sheet, const Side& side, int shift, Cell first) {
  const int band = on_map(first.y, side.map.y, side.period.y) >> shift;
  int column = on_map(first.x, side.map.x, side.period.x);
  if (side.period.x == 0) return sheet.bits(column, band);
  Word bits = 0;
  for (int filled = 0; filled < Sheet::kSpan; column = side.map.x) {
    const int count = std::min(Sheet::kSpan, right(side.map) - column);
    bits |= (sheet.bits(column, band) & ((Word{1} << count) - 1)) << filled;
    filled += count;
  }
  return bits;
}

}  // namespace wayfield::detail
