#include "fleet/sweeps.hpp"

#include <bit>
#include <cstring>

namespace wayfield::detail::fleet {
namespace {

/// A lane with no way yet, and the price of a step that there is not. Their sum still fits.
constexpr std::uint16_t kUnswept = 0x7FFF;

#ifdef WAYFIELD_VECTORS
using SweptVector WAYFIELD_VECTOR_OF(2 * Sweeps::kLanes) = std::uint16_t;
using SweptHalf WAYFIELD_VECTOR_OF(Sweeps::kLanes) = std::uint16_t;
#else
using SweptVector = std::array<std::uint16_t, Sweeps::kLanes>;
#endif

/// Lowers the lanes of `own` to those of `other` plus a price, and sets bits of `changes` if any
/// fell.
WAYFIELD_INLINE void relax_lanes(SweptVector& own, const SweptVector& other, std::uint16_t price,
                                 SweptVector& changes) {
#ifdef WAYFIELD_VECTORS
  const SweptVector old = own;
  const SweptVector offered = other + price;
  own = offered < old ? offered : old;
  changes |= own ^ old;
#else
  for (std::size_t lane = 0; lane < own.size(); ++lane) {
    if (other[lane] + price >= own[lane]) continue;
    own[lane] = std::uint16_t(other[lane] + price);
    changes[0] = 1;
  }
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

Sweeps::Sweeps(const FleetGraph& graph, const Price& price)
    : graph_(&graph),
      run_of_(graph.size()),
      back_prices_(graph.size(), kUnswept),
      forth_prices_(graph.size(), kUnswept),
      lanes_((graph.size() + 7) / 8 * 8) {
  const auto price_of = [&](Vertex from, Vertex to) {
    return std::uint16_t(price ? price(from, to) : 1);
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

WAYFIELD_INLINE std::uint64_t Sweeps::spread(std::uint32_t run) {
  const Run begin = runs_[run];
  const Run end = runs_[run + 1];
  Lanes* const lanes = lanes_.data();
  const auto relax = [&](Vertex from, const SweptVector& other, std::uint16_t price,
                         SweptVector& own, SweptVector& changes) {
    std::memcpy(&own, &lanes[from], sizeof own);
    relax_lanes(own, other, price, changes);
    std::memcpy(lanes[from].data(), &own, sizeof own);
  };
  SweptVector last;
  SweptVector own;
  SweptVector changes{};
  const std::uint16_t* price = back_prices_.data();
  std::memcpy(&last, &lanes[begin.first_vertex], sizeof last);
  for (Vertex from = begin.first_vertex + 1; from < end.first_vertex; ++from, last = own) {
    relax(from, last, price[from], own, changes);
  }
  price = forth_prices_.data();
  for (Vertex from = end.first_vertex - 1; from-- > begin.first_vertex; last = own) {
    relax(from, last, price[from], own, changes);
  }
  price = strip_prices_.data() + begin.first_price;
  for (std::uint32_t number = begin.first_strip; number < end.first_strip; ++number) {
    const Strip strip = strips_[number];
    changes = SweptVector{};
    for (std::size_t i = 0; i < strip.length; ++i) {
      std::memcpy(&last, &lanes[strip.to + i], sizeof last);
      relax(Vertex(strip.from + i), last, *price++, own, changes);
    }
    std::array<Word, 4> words{};
    std::memcpy(&words, &changes, sizeof words);
    const bool fell = (words[0] | words[1] | words[2] | words[3]) != 0;
    changed_[strip.from_run / 64] |= Word{fell} << strip.from_run % 64;
  }
  // In sixteenths of a unit of effort. Each loop's end is mispredicted.
  return 2 * (end.first_vertex - begin.first_vertex) + (end.first_price - begin.first_price) +
         8 * (2 + end.first_strip - begin.first_strip);
}

bool Sweeps::settle(std::uint64_t& effort) {
  // A queue takes about a unit of effort for each vertex of each table.
  const std::uint64_t most = kLanes * graph_->size() + Budget::kEffortPerWork;
  std::uint64_t sixteenths = 0;
  const bool settled = with_isa(isa_, [&] {
    while (sixteenths / 16 < most) {
      // A run that changes behind the sweep waits for the next, even within a word.
      const std::uint64_t before = sixteenths;
      const auto visit = [&](std::size_t word, int bit) {
        changed_[word] &= ~(Word{1} << bit);
        sixteenths += spread(std::uint32_t(word * 64 + std::size_t(bit)));
      };
      for (std::size_t word = 0; word < changed_.size(); ++word) {
        for (Word ahead = changed_[word]; ahead != 0;) {
          const int bit = std::countr_zero(ahead);
          visit(word, bit);
          ahead = changed_[word] & ~Word{1} << bit;
        }
      }
      for (std::size_t word = changed_.size(); word-- > 0;) {
        for (Word ahead = changed_[word]; ahead != 0;) {
          const int bit = 63 - std::countl_zero(ahead);
          visit(word, bit);
          ahead = changed_[word] & ((Word{1} << bit) - 1);
        }
      }
      if (sixteenths == before) return true;
      sixteenths += changed_.size();
    }
    return false;
  });
  effort += sixteenths / 16;
  return settled;
}

bool Sweeps::copy_out(std::span<Distances> tables) const {
  std::array<std::uint16_t*, kLanes> ends{};
  for (std::size_t lane = 0; lane < tables.size(); ++lane) {
    tables[lane].narrow_.resize(lanes_.size());
    ends[lane] = tables[lane].narrow_.data();
  }
  return with_isa(isa_, [&] {
    for (std::size_t first = 0; first < lanes_.size(); first += 8) {
      for (std::size_t half = 0; half < tables.size(); half += 8) {
        std::array<std::array<std::uint16_t, 8>, 8> block;
        WAYFIELD_UNROLL(8)
        for (std::size_t i = 0; i < 8; ++i) std::memcpy(&block[i], &lanes_[first + i][half], 16);
        transpose_lanes(block);
        WAYFIELD_UNROLL(8)
        for (std::size_t i = 0; i < 8; ++i) {
          if (ends[half + i] != nullptr) std::memcpy(ends[half + i] + first, &block[i], 16);
        }
      }
    }
    std::uint16_t longest = 0;
    for (Distances& table : tables) {
      for (std::uint16_t& steps : table.narrow_) {
        steps = steps == kUnswept ? Distances::kNoWay : steps;
        longest = std::max(longest, std::uint16_t(steps + 1));
      }
    }
    return longest <= kUnswept - kMaxPrice;
  });
}

std::vector<Distances> Sweeps::tables(std::span<const std::span<const Vertex>> goals,
                                      Budget& budget) {
  assert(goals.size() <= kLanes);
  std::vector<Distances> made(goals.size());
  if (!given_up_) {
    Lanes unswept{};
    unswept.fill(kUnswept);
    std::ranges::fill(lanes_, unswept);
    for (std::size_t lane = 0; lane < goals.size(); ++lane) {
      for (const Vertex goal : goals[lane]) {
        lanes_[goal][lane] = 0;
        mark(run_of_[goal]);
      }
    }
    std::uint64_t effort = graph_->size() * (2 + goals.size()) / 16;
    given_up_ = !settle(effort) || !copy_out(made);
    budget.spend(effort);
  }
  for (std::size_t lane = 0; given_up_ && lane < goals.size(); ++lane) {
    made[lane] = Distances(*graph_, goals[lane]);
    budget.spend(graph_->size());
  }
  return made;
}

std::vector<Distances> distances_to_each(const FleetGraph& graph, std::span<const Vertex> goals,
                                         Budget& budget) {
  Sweeps sweeps(graph);
  std::vector<Distances> all;
  all.reserve(goals.size());
  while (all.size() < goals.size() && !budget.ended()) {
    std::array<std::span<const Vertex>, Sweeps::kLanes> sets;
    const std::size_t count = std::min(sets.size(), goals.size() - all.size());
    for (std::size_t lane = 0; lane < count; ++lane)
      sets[lane] = goals.subspan(all.size() + lane, 1);
    for (Distances& table : sweeps.tables(std::span(sets).first(count), budget)) {
      all.push_back(std::move(table));
    }
  }
  return all;
}

}  // namespace wayfield::detail::fleet
