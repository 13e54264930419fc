#include "kernels/walls/stop_table.hpp"

namespace wayfield::detail {
namespace {

/// Words of the footing, with their surroundings. Each bend is tried on all of them at once.
class WordBatch {
 public:
  static constexpr std::size_t kSize = 16;
  using Words = std::array<Word, kSize>;

  /// Unless it is all wall, or far from any.
  void add(const BitPlane& footing, int y, int word) {
    if (footing.row(y)[word] == 0) return;
    Word all_open = ~Word{0};
    auto* cell = around_.data();
    for (int row = y - kPatchReach; row <= y + kPatchReach; ++row) {
      const bool inside = row >= 0 && row < footing.shape().height;
      WAYFIELD_UNROLL(7)
      for (int dx = -kPatchReach; dx <= kPatchReach; ++dx, ++cell) {
        all_open &= (*cell)[count_] = inside ? footing.shifted(row, word, dx) : 0;
      }
    }
    if (~all_open != 0) firsts_[count_++] = {word * 64, y};
  }
  [[nodiscard]] bool full() const { return count_ == kSize; }

  /// Calls `visit(cell, lane)` for each stop, and empties the batch.
  void flush(const LaneRules& rules, const auto& visit) {
    for (Lane lane = 0; lane < kLanes && count_ != 0; ++lane) {
      Words stops{};
      for (const ForcedBend& bend : rules[lane].bends) {
        const Words steps = open(bend.steps);
        const Words one = open(bend.detours[0]);
        const Words other = open(bend.detours[1]);
        for (std::size_t i = 0; i < kSize; ++i) stops[i] |= steps[i] & ~one[i] & ~other[i];
      }
      for (std::size_t i = 0; i < count_; ++i) {
        for (Word left = stops[i]; left != 0; left &= left - 1) {
          visit(firsts_[i] + Cell{std::countr_zero(left), 0}, lane);
        }
      }
    }
    count_ = 0;
  }

 private:
  [[nodiscard]] Words open(Patch cells) const {
    Words all;
    all.fill(~Word{0});
    for (; cells != 0; cells &= cells - 1) {
      const Words& cell = around_[std::size_t(std::countr_zero(cells))];
      for (std::size_t i = 0; i < kSize; ++i) all[i] &= cell[i];
    }
    return all;
  }

  std::array<Words, std::size_t{kPatchSide} * kPatchSide> around_{};
  std::array<Cell, kSize> firsts_{};
  std::size_t count_ = 0;
};

}  // namespace

StopTable::Lines::Lines(Shape shape, Cell step) {
  // Diagonals count along the shorter side, so that their lines take at most twice the map.
  const bool along_x = step.y == 0 || (step.x != 0 && shape.width < shape.height);
  const std::ptrdiff_t length = along_x ? shape.width : shape.height;
  const std::ptrdiff_t along = (along_x ? step.x : step.y) - length * step.x * step.y;
  per_x = along_x ? along : length;
  per_y = along_x ? length : along;
  const std::ptrdiff_t across = per_x * (shape.width - 1);
  const std::ptrdiff_t down = per_y * (shape.height - 1);
  origin = -std::min<std::ptrdiff_t>(across, 0) - std::min<std::ptrdiff_t>(down, 0);
  stops = Buffer<Word>(std::uint64_t(std::abs(across) + std::abs(down)) / 64 + 2);
}

void StopTable::mend(const Model& model, Ground ground, Rect area) {
  shape_ = model.shape();
  ground_ = ground;
  area = shape_.around(area, kPatchReach);
  const bool afresh = area == shape_.whole();
  if (afresh) {
    rules_ = lane_rules(model.rules());
    leads_ = Buffer<std::uint16_t>(shape_.cells());
  }
  LaneSet lanes = 0;
  for (Lane lane = 0; lane < kLanes; ++lane) {
    if (move(lane) == kNoMove) continue;
    lanes |= 1U << lane;
    if (afresh && !is_knight(move(lane))) lines_[lane] = Lines(shape_, kMoves[move(lane)]);
  }
  const auto in_area = [&](const auto& visit) {
    if (afresh) return;
    for_each_move(lanes,
                  [&](Lane lane) { for_each_cell(area, [&](Cell cell) { visit(cell, lane); }); });
  };

  in_area([&](Cell cell, Lane lane) { set_stop(cell, lane, false); });
  with_isa(model.isa(), [&] {
    const auto note = [&](Cell cell, Lane lane) {
      set_stop(cell, lane, true);
      if (afresh) set_lead(moved(cell, move(lane), -1), lane, true);
    };
    WordBatch batch;
    for (int y = area.y; y < bottom(area); ++y) {
      for (int word = first_word(area); word < end_word(area); ++word) {
        batch.add(*ground.footing, y, word);
        if (batch.full()) batch.flush(rules_, note);
      }
    }
    batch.flush(rules_, note);
    if (afresh) for_each_move(moves_of(model.rules()) & 0xFF, [&](Move ray) { spread_leads(ray); });
  });
  in_area([&](Cell cell, Lane lane) { mend_leads(moved(cell, move(lane), -1), lane); });
}

void StopTable::set_stop(Cell cell, Lane lane, bool stop) {
  if (is_knight(move(lane))) return set_lead(moved(cell, move(lane), -1), lane, stop);
  const auto bit = std::size_t(lines_[lane].bit(cell));
  Word& word = lines_[lane].stops[bit / 64];
  word = (word & ~(Word{1} << bit % 64)) | Word{stop} << bit % 64;
}

void StopTable::set_lead(Cell cell, Lane lane, bool leads) {
  if (!shape_.contains(cell)) return;
  std::uint16_t& lanes = leads_[shape_.id(cell)];
  lanes = std::uint16_t((lanes & ~(1U << lane)) | LaneSet{leads} << lane);
}

void StopTable::spread_leads(Move ray) {
  LaneSet lanes = 0;
  for (Lane lane = 0; lane < kLanes; ++lane) lanes |= LaneSet{move(lane) == ray} << lane;
  const auto spread = [&](LaneSet here, LaneSet ahead, MoveSet legal) {
    const LaneSet barred = lanes & (((legal >> ray) & 1) - 1);
    return std::uint16_t((here | (ahead & lanes)) & ~barred);
  };
  const auto [width, height] = shape_;
  const auto [dx, dy] = kMoves[ray];
  for (int row = std::abs(dy); row < height; ++row) {
    const int y = dy > 0 ? height - 1 - row : row;
    std::uint16_t* WAYFIELD_RESTRICT leads = &leads_[shape_.id({0, y})];
    const std::uint8_t* legal = ground_.masks + shape_.id({0, y});
    if (dy == 0) {
      LaneSet ahead = 0;
      for (int x = dx > 0 ? width - 1 : 0, left = width; left != 0; --left, x -= dx) {
        ahead = leads[x] = spread(leads[x], ahead, legal[x]);
      }
      continue;
    }
    const std::uint16_t* ahead = &leads_[shape_.id({0, y + dy})];
    const int end = width - std::max(dx, 0);
    for (int x = std::max(-dx, 0); x < end; ++x)
      leads[x] = spread(leads[x], ahead[x + dx], legal[x]);
  }
}

void StopTable::mend_leads(Cell cell, Lane lane) {
  const Move ray = move(lane);
  if (is_knight(ray)) return;
  const Lines& lines = lines_[lane];
  for (; shape_.contains(cell); cell = moved(cell, ray, -1)) {
    const CellId id = shape_.id(cell);
    const bool leads = holds(ground_.masks[id], ray) &&
                       ((window(lines.stops.data(), lines.bit(cell) + 1) & 1) != 0 ||
                        holds(leads_[shape_.id(moved(cell, ray))], lane));
    if (leads == holds(leads_[id], lane)) return;
    set_lead(cell, lane, leads);
  }
}

WAYFIELD_NOINLINE int StopTable::steps_in_line(Cell from, Cell to) const {
  const Move move = move_in_line(to - from);
  const std::ptrdiff_t offset = shape_.offset(kMoves[move]);
  const int steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
  const std::uint8_t* masks = ground_.masks + shape_.id(from);
  for (int step = 0; step < steps; ++step, masks += offset) {
    if (!holds(*masks, move)) return 0;
  }
  return steps;
}

}  // namespace wayfield::detail
