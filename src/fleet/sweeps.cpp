#include "fleet/sweeps.hpp"

#include <bit>
#include <cstring>

namespace wayfield::detail::fleet {
namespace {

/// A lane with no way yet, and the price of a step that there is not. Their sum still fits.
constexpr std::uint16_t kUnswept = 0x7FFF;
constexpr std::size_t kVerticesInPiece = 8192;
constexpr std::uint64_t kEffortInPiece = Budget::kEffortPerWork / 5;

using SweptArray = std::array<std::uint16_t, Sweeps::kLanes>;
#ifdef WAYFIELD_VECTORS
using SweptVector WAYFIELD_VECTOR_OF(sizeof(SweptArray)) = std::uint16_t;
using SweptHalf WAYFIELD_VECTOR_OF(sizeof(SweptArray) / 2) = std::uint16_t;
#else
using SweptVector = SweptArray;
#endif

/// Lowers the lanes at `place` to those of `last` plus a price, and leaves them in `last` too. It
/// sets some bits of `changes` if any fell.
WAYFIELD_INLINE void relax_lanes(SweptArray& place, SweptVector& last, std::uint16_t price,
                                 SweptVector& changes) {
#ifdef WAYFIELD_VECTORS
  auto& own = reinterpret_cast<SweptVector&>(place);
  const SweptVector old = own;
  const SweptVector offered = last + price;
  own = last = offered < old ? offered : old;
  changes |= last ^ old;
#else
  for (std::size_t lane = 0; lane < place.size(); ++lane) {
    if (last[lane] + price >= place[lane]) continue;
    place[lane] = std::uint16_t(last[lane] + price);
    changes[0] = 1;
  }
  last = place;
#endif
}

/// Turns eight lanes of eight vertices into eight vertices of each lane.
WAYFIELD_INLINE void transpose_lanes(std::array<std::array<std::uint16_t, 8>, 8>& block) {
#ifdef WAYFIELD_VECTORS
  SweptHalf rows[8];
  std::memcpy(rows, &block, sizeof rows);
  WAYFIELD_UNROLL(3)
  for (int round = 0; round < 3; ++round) {
    SweptHalf mixed[8];
    WAYFIELD_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) {
      mixed[2 * i] = WAYFIELD_SHUFFLE(rows[i], rows[i + 4], 0, 8, 1, 9, 2, 10, 3, 11);
      mixed[2 * i + 1] = WAYFIELD_SHUFFLE(rows[i], rows[i + 4], 4, 12, 5, 13, 6, 14, 7, 15);
    }
    std::memcpy(rows, mixed, sizeof rows);
  }
  std::memcpy(&block, rows, sizeof rows);
#else
  for (std::size_t i = 0; i < 8; ++i) {
    for (std::size_t j = 0; j < i; ++j) std::swap(block[i][j], block[j][i]);
  }
#endif
}

}  // namespace

Sweeps::Sweeps(const FleetGraph& graph, const Price& price, Toll toll)
    : graph_(&graph),
      toll_(std::move(toll)),
      run_of_(graph.size()),
      back_prices_(graph.size(), kUnswept),
      forth_prices_(graph.size(), kUnswept) {
  const auto price_of = [&](Vertex from, Vertex to) {
    const auto amount = std::uint16_t((price ? price(from, to) : 1) + (toll_ ? toll_(from) : 0));
    dearest_ = std::max(dearest_, amount);
    return amount;
  };
  for (Vertex from = 0; from < graph.size(); ++from) {
    for (const Vertex to : graph.successors(from)) {
      if (to + 1 == from) back_prices_[from] = price_of(from, to);
      if (to == from + 1) forth_prices_[from] = price_of(from, to);
    }
    if (from == 0 || (back_prices_[from] == kUnswept && forth_prices_[from - 1] == kUnswept)) {
      runs_.push_back({from, 0, 0});
    }
    run_of_[from] = std::uint32_t(runs_.size() - 1);
  }
  strip_prices_.reserve(2 * graph.size());
  changed_.resize(runs_.size() / 64 + 1);
  runs_.push_back({Vertex(graph.size()), 0, 0});
  for (std::size_t run = 1; run < runs_.size(); ++run) {
    find_strips(runs_[run - 1].first_vertex, runs_[run].first_vertex);
    for (const Strip& strip : std::span(strips_).subspan(runs_[run - 1].first_strip)) {
      for (Vertex i = 0; i < strip.length; ++i) {
        strip_prices_.push_back(price_of(strip.from + i, strip.to + i));
      }
    }
    runs_[run].first_strip = std::uint32_t(strips_.size());
    runs_[run].first_price = std::uint32_t(strip_prices_.size());
  }
}

void Sweeps::find_strips(Vertex first, Vertex end) {
  // The strips that have reached the last vertex, and this one, in the order of their predecessors.
  std::vector<std::size_t> before;
  std::vector<std::size_t> now;
  const auto next_from = [&](std::size_t strip) {
    return strips_[strip].from + strips_[strip].length;
  };
  for (Vertex to = first; to < end; ++to) {
    auto open = before.begin();
    for (const Vertex from : graph_->predecessors(to)) {
      if (from + 1 == to || from == to + 1) continue;
      while (open != before.end() && next_from(*open) < from) ++open;
      if (open != before.end() && next_from(*open) == from &&
          strips_[*open].from_run == run_of_[from]) {
        ++strips_[*open].length;
        now.push_back(*open++);
      } else {
        now.push_back(strips_.size());
        strips_.push_back({from, to, 1, run_of_[from]});
      }
    }
    before.swap(now);
    now.clear();
  }
}

std::vector<Distances> Sweeps::tables(std::span<const std::span<const Vertex>> goals,
                                      Budget& budget) {
  std::vector<std::vector<Vertex>> sets;
  sets.reserve(goals.size());
  for (const std::span<const Vertex> set : goals) sets.emplace_back(set.begin(), set.end());
  begin(std::move(sets));
  while (busy()) budget.spend(advance());
  return take();
}

void Sweeps::begin(std::vector<std::vector<Vertex>> goals) {
  assert(!busy() && goals.size() <= kLanes);
  goals_ = std::move(goals);
  made_.assign(goals_.size(), {});
  spent_ = 0;
  lanes_.clear();
  if (!goals_.empty()) enter(given_up_ ? Stage::queue : Stage::clear);
}

void Sweeps::enter(Stage stage) {
  stage_ = stage;
  cursor_ = 0;
  given_up_ = given_up_ || stage == Stage::queue;
}

std::uint64_t Sweeps::advance() {
  assert(busy());
  if (stage_ == Stage::clear) return clear();
  if (stage_ == Stage::copy) return with_isa(isa_, [&] { return copy_out(); });
  if (stage_ != Stage::queue) return with_isa(isa_, [&] { return sweep(); });
  made_[cursor_] = Distances(*graph_, goals_[cursor_], toll_);
  if (++cursor_ == goals_.size()) enter(Stage::done);
  return (toll_ ? 2 : 1) * graph_->size();
}

std::uint64_t Sweeps::clear() {
  const std::size_t size = (run_of_.size() + 7) / 8 * 8;
  const std::size_t count = std::min(size - lanes_.size(), 4 * kVerticesInPiece);
  Lanes unswept{};
  unswept.fill(kUnswept);
  lanes_.reserve(size);
  lanes_.resize(lanes_.size() + count, unswept);
  if (lanes_.size() < size) return count / 8;
  for (std::size_t lane = 0; lane < goals_.size(); ++lane) {
    for (const Vertex goal : goals_[lane]) {
      lanes_[goal][lane] = std::uint16_t(toll_ && goals_[lane].size() > 1 ? toll_(goal) : 0);
      changed_[run_of_[goal] / 64] |= Word{1} << run_of_[goal] % 64;
    }
  }
  enter(Stage::down);
  return count / 8;
}

/// Passes a run's lanes along it both ways, and on to its predecessors. The effort is in
/// sixteenths.
WAYFIELD_INLINE std::uint64_t Sweeps::spread(std::size_t run) {
  const Run begin = runs_[run];
  const Run end = runs_[run + 1];
  Lanes* const lanes = lanes_.data();
  const auto at = [&](std::size_t vertex) -> const SweptVector& {
    return reinterpret_cast<const SweptVector&>(lanes[vertex]);
  };
  SweptVector last = at(begin.first_vertex);
  SweptVector changes{};
  const std::uint16_t* price = back_prices_.data();
  for (std::size_t from = begin.first_vertex + 1; from < end.first_vertex; ++from) {
    relax_lanes(lanes[from], last, price[from], changes);
  }
  price = forth_prices_.data();
  for (std::size_t from = end.first_vertex - 1; from-- > begin.first_vertex;) {
    relax_lanes(lanes[from], last, price[from], changes);
  }
  price = strip_prices_.data() + begin.first_price;
  for (std::uint32_t number = begin.first_strip; number < end.first_strip; ++number) {
    const Strip strip = strips_[number];
    changes = SweptVector{};
    for (std::size_t i = 0; i < strip.length; ++i) {
      last = at(strip.to + i);
      relax_lanes(lanes[strip.from + i], last, *price++, changes);
    }
    std::array<Word, 4> words{};
    std::memcpy(&words, &changes, sizeof words);
    const bool fell = (words[0] | words[1] | words[2] | words[3]) != 0;
    changed_[strip.from_run / 64] |= Word{fell} << strip.from_run % 64;
  }
  // The end of each loop is mispredicted.
  return 2 * (end.first_vertex - begin.first_vertex) + (end.first_price - begin.first_price) +
         8 * (2 + end.first_strip - begin.first_strip);
}

WAYFIELD_INLINE std::uint64_t Sweeps::sweep() {
  const bool down = stage_ == Stage::down;
  const std::size_t runs = 64 * changed_.size();
  std::uint64_t sixteenths = 0;
  // The cursor counts from the end at which the sweep began. What changes behind it must wait.
  for (; cursor_ < runs && sixteenths < 16 * kEffortInPiece; ++sixteenths) {
    const std::size_t word = (down ? cursor_ : runs - 1 - cursor_) / 64;
    const Word ahead = down ? changed_[word] >> cursor_ % 64 : changed_[word] << cursor_ % 64;
    if (ahead == 0) {
      cursor_ = (cursor_ | 63) + 1;
      continue;
    }
    cursor_ += std::size_t(down ? std::countr_zero(ahead) : std::countl_zero(ahead)) + 1;
    const std::size_t run = down ? cursor_ - 1 : runs - cursor_;
    changed_[word] &= ~(Word{1} << run % 64);
    sixteenths += spread(run);
  }
  const std::uint64_t effort = 1 + sixteenths / 16;
  spent_ += effort;
  if (cursor_ < runs) return effort;
  if (std::ranges::all_of(changed_, [](Word word) { return word == 0; })) {
    enter(Stage::copy);
  } else if (spent_ > kLanes * run_of_.size() + Budget::kEffortPerWork) {
    enter(Stage::queue);  // That takes about a unit of effort for each vertex of each table.
  } else {
    enter(down ? Stage::up : Stage::down);
  }
  return effort;
}

WAYFIELD_INLINE std::uint64_t Sweeps::copy_out() {
  const std::size_t count = std::min(lanes_.size() - cursor_, kVerticesInPiece);
  const std::size_t tables = made_.size();
  std::array<std::uint16_t*, kLanes> ends{};
  for (std::size_t lane = 0; lane < tables; ++lane) {
    made_[lane].narrow_.reserve(lanes_.size());
    made_[lane].narrow_.resize(cursor_ + count);
    ends[lane] = made_[lane].narrow_.data() + cursor_;
  }
  const Lanes* const lanes = lanes_.data() + cursor_;
  for (std::size_t first = 0; first < count; first += 8) {
    for (std::size_t half = 0; half < tables; half += 8) {
      std::array<std::array<std::uint16_t, 8>, 8> block;
      WAYFIELD_UNROLL(8)
      for (std::size_t i = 0; i < 8; ++i) std::memcpy(&block[i], &lanes[first + i][half], 16);
      transpose_lanes(block);
      WAYFIELD_UNROLL(8)
      for (std::size_t i = 0; i < 8; ++i) {
        if (half + i < tables) std::memcpy(ends[half + i] + first, &block[i], 16);
      }
    }
  }
  std::uint16_t beyond = 0;
  for (std::uint16_t* const end : std::span(ends).first(tables)) {
    for (std::uint16_t& steps : std::span(end, count)) {
      steps = steps == kUnswept ? Distances::kNoWay : steps;
      beyond = std::max(beyond, std::uint16_t(steps + 1));
    }
  }
  cursor_ += count;
  if (cursor_ == lanes_.size()) enter(Stage::done);
  // One more step from the farthest vertex might not have fitted.
  if (beyond + dearest_ > kUnswept) enter(Stage::queue);
  return count * (1 + tables) / 8;
}

}  // namespace wayfield::detail::fleet
