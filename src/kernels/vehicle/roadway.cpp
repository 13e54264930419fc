#include "kernels/vehicle/roadway.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <tuple>

#include "kernels/vehicle/row_lanes.hpp"

namespace wayfield::detail {

Roadway::Roadway(Model& model)
    : model_(model),
      vehicle_(vehicle_of(model)),
      shape_(model.shape()),
      tiles_{(shape_.width + kSide - 1) / kSide, (shape_.height + kSide - 1) / kSide},
      store_(tiles_.cells()),
      revision_(model.grid().revision),
      near_({kSide + 2 * vehicle_->reach(), kSide + 2 * vehicle_->reach()}) {}

bool Roadway::update(const Obstacles* obstacles) {
  const GridData& grid = model_.grid();
  around_ = {model_, obstacles};
  const StepCosts& costs = model_.step_costs();
  charges_ = costs.charges;
  const Profile& profile = model_.profile();
  double typical = costs.scale;
  if (charges_) typical *= std::ldexp(1, std::ilogb(profile.typical_low_charge));
  if (!(typical > 0)) typical = 1;
  const auto before = std::tuple(factor_, unit_, least_charge_, last_exact_);
  factor_ = costs.scale / typical;
  unit_ = typical * grid.cell_size(0).x;
  least_charge_ = factor_ * (charges_ ? profile.charges.least : 1);
  if (last_exact_ == 0 || revision_ != grid.revision) {
    last_exact_ = std::ldexp(1, std::min(18, 22 + std::ilogb(least_charge_above_0())));
  }

  bool changed = false;
  const auto edits = grid.edits_since(revision_);
  if (!edits || before != std::tuple(factor_, unit_, least_charge_, last_exact_)) {
    forget(shape_.whole(), 0);
    changed = true;
    price_drives();
  } else {
    for (const Rect edit : *edits) changed |= forget(edit, model_.charge_reach());
  }
  revision_ = grid.revision;

  const std::span<const Cell> blocked =
      obstacles == nullptr ? std::span<const Cell>() : obstacles->walls().cells();
  if (!std::ranges::equal(blocked, blocked_)) {
    blocked_.insert(blocked_.end(), blocked.begin(), blocked.end());
    for (const Cell cell : blocked_) changed |= forget({cell.x, cell.y, 1, 1}, 0);
    blocked_.assign(blocked.begin(), blocked.end());
  }
  return !changed;
}

double Roadway::least_charge_above_0() const {
  if (least_charge_ > 0) return std::min(least_charge_, 1.0);
  double least = 1;
  charges_.visit([&](const auto* charges) {
    for (CellId id = 0; id < shape_.cells(); ++id) {
      const double charge = charges[id] * factor_;
      if (charge < least && charge > 0 && around_.open->test(shape_.cell(id))) least = charge;
    }
  });
  return least;
}

void Roadway::price_drives() {
  terms_.clear();
  exits_ = {};
  for (const Drive& drive : vehicle_->drives()) {
    const double quanta = std::max(1.0, std::round(drive.steering() / (2 * kDegree)));
    const double least = drive.steering() == 0 && least_charge_ > 0.001 ? 0 : quanta * quantum();
    const auto number = unsigned(terms_.size());
    terms_.push_back({drive.gear, rounded(drive.steering_cost / unit_) + least});
    const double even_price = price(number, drive.distance * least_charge_);
    exits_[0][drive.from].push_back({drive.offset, drive.to, number, even_price});
    exits_[1][drive.to].push_back({Cell{} - drive.offset, drive.from, number, even_price});
  }
}

Rect Roadway::tiles_around(Rect area, std::int64_t margin) const {
  const Rect cells = shape_.around(area, margin);
  if (cells.empty()) return {};
  return including(including({}, place_of({cells.x, cells.y})),
                   place_of({right(cells) - 1, bottom(cells) - 1}));
}

bool Roadway::forget(Rect changed, std::int64_t margin) {
  bool any = false;
  for_each_cell(tiles_around(changed, margin + vehicle_->reach()),
                [&](Cell place) { any |= std::exchange(store_[tiles_.id(place)].known, false); });
  return any;
}

double Roadway::charged(std::span<const Passing> passings, Cell origin) const {
  double sum = 0;
  for (const auto [cell, length] : passings) sum += length * charge(origin + cell);
  return sum;
}

void Roadway::survey(Cell place, Tile& tile) {
  const int reach = vehicle_->reach();
  const Shape size = near_.shape();
  const Rect area{place.x * kSide - reach, place.y * kSide - reach, size.width, size.height};
  const Rect inside = shape_.around(area);
  bool all_open = inside == area;
  near_.fill(size.whole(), false);
  near_.change_words({inside.x - area.x, inside.y - area.y, inside.width, inside.height},
                     [&](Word& word, Word bits, Cell first, int /*count*/) {
                       word = window(around_.open->row(area.y + first.y), area.x + first.x)
                                  << (first.x & 63) &
                              bits;
                       all_open = all_open && word == bits;
                     });
  if (around_.obstacles != nullptr) {
    around_.obstacles->walls().for_each_in(inside, [&](Cell cell) {
      near_.set(cell - Cell{area.x, area.y}, false);
      all_open = false;
    });
  }
  tile.legal.clear();
  const auto swept = [this](std::size_t number) {
    return std::span(vehicle_->drives()[number].swept);
  };
  if (!all_open) with_isa(isa(), [&] { bar_motions(tile, swept); });
  if (around_.barriers != nullptr) survey_barriers(area, tile);
  survey_charges(inside, tile);
  tile.known = true;
}

void Roadway::survey_barriers(Rect area, Tile& tile) {
  const Barriers& barriers = *around_.barriers;
  const auto for_each_marked = [&](const auto& visit) {
    barriers.marked().for_each_near_set(shape_.around(area), 0, visit);
  };
  unsigned present = 0;
  for_each_marked([&](Cell cell) { present |= barriers.at(cell); });
  for (; present != 0; present &= present - 1) {
    const int bit = std::countr_zero(present);
    const auto side = Sides(1U << bit);
    std::vector<Stencil>& stencils = barred_by_[std::size_t(bit)];
    if (stencils.empty()) stencils = vehicle_->barred_by(side);
    near_.fill(near_.shape().whole(), true);
    for_each_marked([&](Cell cell) {
      near_.set(cell - Cell{area.x, area.y}, (barriers.at(cell) & side) == 0);
    });
    bar_motions(tile, [&](std::size_t number) { return std::span(stencils[number]); });
  }
}

void Roadway::survey_charges(Rect cells, Tile& tile) const {
  Range range;
  charges_.visit([&](const auto* charges) {
    for (int y = cells.y; y < bottom(cells) && range.least >= range.greatest; ++y) {
      for_each_cell({cells.x, y, cells.width, 1}, [&](Cell cell) {
        if (around_.open->test(cell)) range.include(charges[shape_.id(cell)]);
      });
    }
  });
  tile.mixed = range.least < range.greatest;
  tile.charge = factor_ * (range.least < kInfinity ? range.least : 1);
}

// The motion may end at a cell if each stretch of its stencil is open from there. A stretch is two
// runs, which may overlap, of a power of two; and those are tabled for a tile's width at once.
void Roadway::bar_motions(Tile& tile, const auto& stencil) {
  const int reach = vehicle_->reach();
  const int columns = 2 * reach + 1;
  const int rows = near_.shape().height;
  const auto levels = int(std::bit_width(unsigned(columns)));
  runs_.resize(std::size_t(levels) * std::size_t(columns) * std::size_t(rows));
  const auto runs = [&](int level, int x) {
    return runs_.data() + std::ptrdiff_t{level * columns + x} * rows;
  };
  for (int x = 0; x < columns; ++x) {
    for (int y = 0; y < rows; ++y) runs(0, x)[y] = Row(window(near_.row(y), x));
  }
  for (int level = 1; level < levels; ++level) {
    const int half = 1 << (level - 1);
    std::transform(runs(level - 1, half), runs(level - 1, columns), runs(level - 1, 0),
                   runs(level, 0), std::bit_and());
  }
  tile.legal.resize(vehicle_->drives().size() * kSide, ~Row{0});
  for (std::size_t number = 0; number < vehicle_->drives().size(); ++number) {
    Row* const legal = &tile.legal[number * kSide];
    RowLanes<Row> barred[kRowParts]{};
    for (const Rect stretch : stencil(number)) {
      const int level = int(std::bit_width(unsigned(stretch.width))) - 1;
      const Row* first = runs(level, reach + stretch.x) + reach + stretch.y;
      const Row* last = runs(level, reach + right(stretch) - (1 << level)) + reach + stretch.y;
      WAYFIELD_UNROLL(4)
      for (std::size_t part = 0; part < kRowParts; ++part) {
        barred[part] |= ~(part_of(first, part) & part_of(last, part));
      }
    }
    for (std::size_t part = 0; part < kRowParts; ++part) {
      set_part(legal, part, part_of(legal, part) & ~barred[part]);
    }
  }
}

}  // namespace wayfield::detail
