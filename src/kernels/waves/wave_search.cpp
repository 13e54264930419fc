// A* for 4 moves that all cost the same, 64 cells at a time. A step toward the goal leaves the cost
// so far plus the Manhattan estimate as it was, and a step away adds 2. So wave n, the cells that
// take n steps away, is wave n - 1 after one step away and then any number toward. Those all run
// toward the goal's row and column, so one pass over the rows finds them.
//
//     S 0 0 # 1 G
//     1 1 1 1 1 1
//
// Where routes wind, the waves are many and thin, and it gives up. The waves are those of Hadlock,
// "A Shortest Path Algorithm for Grid Graphs" (1977).

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "kernels/kernels.hpp"

namespace wayfield::detail {
namespace {

/// The seeds, and all that they reach by moves to higher bits. `onward` marks where one is legal.
Word spread_east(Word seeds, Word onward) { return seeds | (((seeds & onward) + onward) ^ onward); }

Word spread_west(Word seeds, Word onward) {
  WAYFIELD_UNROLL(6)
  for (int level = 0; level < 6; ++level) {
    seeds |= (seeds & onward) >> (1 << level);
    onward &= onward << (1 << level);
  }
  return seeds;
}

/// Where east, south, west and north are legal.
using StraightMoves = std::array<BitPlane, 4>;

void mend_straight_moves(StraightMoves& planes, Model& model, Rect edited) {
  const Rect area = model.shape().around(model.affected_by(edited), 1);
  const std::uint8_t* legal = model.masks().near();
  for_each_move(kStraightMoves, [&](Move move) {
    BitPlane& plane = planes[move / 2];
    if (plane.empty()) plane = BitPlane(model.shape());
    plane.fill(area, true);
    plane.clear_where(area, [=, bit = std::uint8_t(1U << move)](std::size_t id) {
      return (legal[id] & bit) == 0;
    });
  });
}

class WaveSearch final : public Kernel {
 public:
  WaveSearch(Model& model, CellLabels& /*labels*/)
      : model_(model),
        shared_legal_(model.shared<StraightMoves>()),
        reached_(model.shape()),
        wave_(reached_.shape()),
        last_wave_(reached_.shape()),
        came_vertically_(reached_.shape()),
        came_falling_(reached_.shape()) {}

  void begin(const Task& task) override {
    for (BitPlane* plane : {&reached_, &wave_, &last_wave_}) plane->fill(window_, false);
    max_cost_ = task.max_cost;
    legal_ = &shared_legal_.current(
        model_.grid(), model_.edit_reach(),
        [&](StraightMoves& planes, Rect area) { mend_straight_moves(planes, model_, area); });
    start_ = task.starts.front();
    goal_ = task.goals->cells().front();
    window_ = {};
    waves_ = 0;
    credit_ = 4096;
  }

  Progress advance(Budget& budget) override {
    Progress progress = Progress::running;
    while (progress == Progress::running && budget > 0) progress = spread_wave(budget);
    return progress;
  }

  [[nodiscard]] int arrivals() const override { return reached_.test(goal_) ? 1 : 0; }

  void trace(int /*arrival*/, Way& way) override {
    std::vector<Cell>& path = way.path;
    path.resize(std::size_t(steps_in(waves_ - 1)) + 1);
    Cell cell = goal_;
    for (std::size_t at = path.size(); at-- > 0;) {
      path[at] = cell;
      (came_vertically_.test(cell) ? cell.y : cell.x) += came_falling_.test(cell) ? 1 : -1;
    }
    way.arrival.cost = double(path.size() - 1) * model_.step_costs().straight();
  }

 private:
  [[nodiscard]] std::int64_t steps_in(std::int64_t wave) const {
    return std::abs(goal_.x - start_.x) + std::abs(goal_.y - start_.y) + 2 * wave;
  }

  Progress spread_wave(Budget& budget) {
    if (double(steps_in(waves_)) * model_.step_costs().straight() > max_cost_)
      return Progress::ended;
    window_ = model_.shape().around(including(including({}, start_), goal_), waves_);
    std::swap(wave_, last_wave_);
    const std::int64_t cells = with_isa(model_.isa(), [&] {
      std::int64_t count = 0;
      for (int y = window_.y; y < goal_.y; ++y) count += spread_row(y);
      for (int y = bottom(window_) - 1; y >= goal_.y; --y) count += spread_row(y);
      return count;
    });
    ++waves_;
    // A word takes about as long as two cells do in a search by tiles.
    const std::int64_t words =
        std::int64_t{window_.height} * (end_word(window_) - first_word(window_));
    budget -= std::max(cells, words);
    credit_ += cells / 2 - words;
    if (reached_.test(goal_) || cells == 0) return Progress::ended;
    return credit_ < 0 ? Progress::gave_up : Progress::running;
  }

  /// The rows further from the goal have been done. Returns the number of new cells.
  int spread_row(int y) {
    const Word* WAYFIELD_RESTRICT above = (y <= goal_.y ? wave_ : last_wave_).row(y - 1);
    const Word* WAYFIELD_RESTRICT below = (y >= goal_.y ? wave_ : last_wave_).row(y + 1);
    const Word* WAYFIELD_RESTRICT before = last_wave_.row(y);
    const Word* WAYFIELD_RESTRICT south = (*legal_)[kSouth / 2].row(y - 1);
    const Word* WAYFIELD_RESTRICT north = (*legal_)[kNorth / 2].row(y + 1);
    const Word* WAYFIELD_RESTRICT east = (*legal_)[kEast / 2].row(y);
    const Word* WAYFIELD_RESTRICT west = (*legal_)[kWest / 2].row(y);
    Word* WAYFIELD_RESTRICT reached = reached_.row(y);
    Word* WAYFIELD_RESTRICT wave = wave_.row(y);
    Word* WAYFIELD_RESTRICT vertically = came_vertically_.row(y);
    Word* WAYFIELD_RESTRICT falling = came_falling_.row(y);
    const int start_word = waves_ == 0 && y == start_.y ? start_.x >> 6 : -1;
    int count = 0;

    // `left` and `right` mark the cells on either side of the goal's column. From the last wave, a
    // step toward the goal finds nothing new, so there is no need to tell it from a step away.
    const auto spread_word = [&](int at, Word left, Word right, Word from_west, Word from_east) {
      const Word down = above[at] & south[at];
      const Word up = below[at] & north[at];
      const Word eastward = ((before[at] & east[at]) << 1) | ((from_west & east[at - 1]) >> 63);
      const Word westward = ((before[at] & west[at]) >> 1) | ((from_east & west[at + 1]) << 63);
      const Word start = at == start_word ? Word{1} << (start_.x & 63) : 0;
      const Word seeds = (down | up | eastward | westward | start) & ~reached[at];
      const Word swept_east = left == 0 ? seeds : spread_east(seeds, east[at] & left);
      const Word swept_west = right == 0 ? seeds : spread_west(seeds, west[at] & right);
      const Word added = (swept_east | swept_west) & ~reached[at];
      const Word vertical = down | up;
      const Word rising = down | (~vertical & (eastward | (swept_east & ~seeds)));
      vertically[at] = (vertically[at] & ~added) | (vertical & added);
      falling[at] = (falling[at] & ~added) | (~rising & added);
      reached[at] |= added;
      count += std::popcount(added);
      return wave[at] = added;
    };
    const int middle = goal_.x >> 6;
    const Word column = Word{1} << (goal_.x & 63);
    Word from_west = 0;
    for (int at = first_word(window_); at < middle; ++at) {
      from_west = spread_word(at, ~Word{0}, 0, from_west, before[at + 1]);
    }
    Word from_east = 0;
    for (int at = end_word(window_) - 1; at > middle; --at) {
      from_east = spread_word(at, 0, ~Word{0}, before[at - 1], from_east);
    }
    spread_word(middle, column - 1, ~(column | (column - 1)), from_west, from_east);
    return count;
  }

  Model& model_;
  Derived<StraightMoves>& shared_legal_;
  double max_cost_ = kInfinity;
  const StraightMoves* legal_ = nullptr;
  Cell start_;
  Cell goal_;

  Rect window_;  ///< Holds every cell reached.
  BitPlane reached_;
  BitPlane wave_;
  BitPlane last_wave_;
  BitPlane came_vertically_;
  BitPlane came_falling_;  ///< By a step that lowers x or y.

  std::int64_t waves_ = 0;
  std::int64_t credit_ = 0;  ///< Words that may yet be swept in vain.
};

}  // namespace

const KernelType kWaveSearch{kHeightLimits | kBarriers | kFloors, make_kernel<WaveSearch>};

}  // namespace wayfield::detail
