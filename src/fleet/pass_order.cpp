#include "wayfield/pass_order.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "base/access.hpp"
#include "base/fail.hpp"
#include "grid/grid_data.hpp"
#include "model/crossings.hpp"

namespace wayfield {
namespace detail {
namespace {

/// Each move waits only for the last use of its cell and of its diagonal. That one waited for the
/// use before it, so the graph has at most two edges for each move.
class PassOrderMaker {
 public:
  PassOrderMaker(const Lattice& lattice, std::span<const std::vector<Cell>> paths)
      : lattice_(lattice) {
    order_.moves.resize(paths.size());
    for (std::uint32_t agent = 0; agent < paths.size(); ++agent) add_path(agent, paths[agent]);
  }

  PassOrder make() && {
    order_cells();
    order_crossings();
    find_rings();
    return std::move(order_);
  }

 private:
  struct Stay {
    CellId cell;
    Tick time;
    MoveNumber exit;  ///< One past the agent's last move, where its path ends.
  };
  using Diagonal = std::pair<CellId, CellId>;
  struct DiagonalStep {
    Diagonal square;  ///< The least of the diagonals that cross there.
    Diagonal own;
    Tick time;
    MoveNumber number;
  };

  PlannedMove& move(MoveNumber number) { return order_.moves[number.agent][number.move]; }

  [[nodiscard]] Diagonal diagonal(Cell from, Cell to) const {
    return std::minmax({lattice_.shape.id(from), lattice_.shape.id(to)});
  }

  [[noreturn]] static void collide(std::size_t one, std::size_t other, const std::string& how,
                                   Tick time) {
    fail("agents " + std::to_string(std::min(one, other)) + " and " +
         std::to_string(std::max(one, other)) + " " + how + " tick " + std::to_string(time) +
         ", so no order makes these paths safe");
  }

  void add_path(std::uint32_t agent, std::span<const Cell> path) {
    if (path.empty()) fail("the path of agent " + std::to_string(agent) + " has no cell");
    std::vector<PlannedMove>& moves = order_.moves[agent];
    moves.reserve(path.size() - 1);
    for (std::size_t i = 0; i < path.size(); ++i) {
      const Cell cell = path[i];
      if (!lattice_.shape.contains(cell)) {
        fail("agent " + std::to_string(agent) + " is outside the map at tick " + std::to_string(i));
      }
      if (i > 0 && cell == path[i - 1]) continue;
      if (i > 0) {
        add_diagonal(path[i - 1], cell, Tick(i - 1), {agent, std::uint32_t(moves.size())});
        moves.push_back({.to = cell, .time = Tick(i - 1)});
      }
      stays_.push_back({lattice_.shape.id(cell), Tick(i), {agent, std::uint32_t(moves.size())}});
    }
  }

  void add_diagonal(Cell from, Cell to, Tick time, MoveNumber number) {
    const Diagonal own = diagonal(from, to);
    Diagonal square = own;
    bool crossed = false;
    for_each_crossing(lattice_, from, to, [&](Cell one, Cell other) {
      square = std::min(square, diagonal(one, other));
      crossed = true;
    });
    if (crossed) diagonals_.push_back({square, own, time, number});
  }

  void order_cells() {
    std::sort(stays_.begin(), stays_.end(), [](const Stay& a, const Stay& b) {
      return std::tie(a.cell, a.time, a.exit.agent) < std::tie(b.cell, b.time, b.exit.agent);
    });
    for (std::size_t first = 0, end = 0; first < stays_.size(); first = end) {
      while (end < stays_.size() && stays_[end].cell == stays_[first].cell) ++end;
      order_cell(std::span(stays_).subspan(first, end - first));
    }
  }

  void order_cell(std::span<const Stay> stays) {
    SharedCell shared{lattice_.shape.cell(stays[0].cell), {}};
    shared.passes.reserve(stays.size());
    bool several = false;
    for (std::size_t i = 0; i < stays.size(); ++i) {
      const auto [agent, exit] = stays[i].exit;
      if (i > 0 && stays[i - 1].exit.agent != agent) {
        if (shared.passes.back().until >= stays[i].time) {
          collide(agent, stays[i - 1].exit.agent,
                  "are both in " + lattice_.name_of(shared.cell) + " at", stays[i].time);
        }
        move({agent, exit - 1}).follows = stays[i - 1].exit;
        several = true;
      }
      const bool ends = exit == order_.moves[agent].size();
      shared.passes.push_back({agent, stays[i].time, ends ? kForever : move(stays[i].exit).time});
    }
    if (several) order_.cells.push_back(std::move(shared));
  }

  void order_crossings() {
    std::sort(diagonals_.begin(), diagonals_.end(), [](const auto& a, const auto& b) {
      return std::tie(a.square, a.time, a.number.agent) <
             std::tie(b.square, b.time, b.number.agent);
    });
    for (std::size_t i = 1; i < diagonals_.size(); ++i) {
      const DiagonalStep& last = diagonals_[i - 1];
      const DiagonalStep& step = diagonals_[i];
      // Steps along one diagonal share their cells, which already order them.
      if (step.square != last.square || step.own == last.own) continue;
      if (step.number.agent == last.number.agent) continue;
      if (step.time == last.time) {
        collide(step.number.agent, last.number.agent, "cross after", step.time);
      }
      move(step.number).crosses = last.number;
      order_.crossings.push_back({step.number.agent, step.time, last.number.agent, last.time});
    }
    std::sort(order_.crossings.begin(), order_.crossings.end(), [](const auto& a, const auto& b) {
      return std::tie(a.time, a.agent) < std::tie(b.time, b.agent);
    });
  }

  /// Within a tick each move follows at most one other and leads at most one, so the moves form
  /// plain chains and rings.
  void find_rings() {
    std::vector<std::vector<bool>> seen(order_.moves.size());
    for (std::size_t agent = 0; agent < seen.size(); ++agent) {
      seen[agent].resize(order_.moves[agent].size());
    }
    std::vector<MoveNumber> firsts;
    for (std::uint32_t agent = 0; agent < seen.size(); ++agent) {
      for (MoveNumber first{agent, 0}; first.move < seen[agent].size(); ++first.move) {
        for (MoveNumber at = first; !seen[at.agent][at.move];) {
          seen[at.agent][at.move] = true;
          const std::optional<MoveNumber> next = move(at).follows;
          if (!next || move(*next).time != move(first).time) break;
          at = *next;
          if (at == first) firsts.push_back(first);
        }
      }
    }
    std::sort(firsts.begin(), firsts.end(), [&](MoveNumber a, MoveNumber b) {
      return std::tie(move(a).time, a.agent) < std::tie(move(b).time, b.agent);
    });
    for (const MoveNumber first : firsts) add_ring(first);
  }

  void add_ring(MoveNumber first) {
    AgentRing ring{move(first).time, {}};
    for (MoveNumber at = first; !move(at).ring; at = move(at).follows.value_or(first)) {
      move(at).ring = std::uint32_t(order_.rings.size());
      ring.agents.push_back(at.agent);
    }
    if (ring.agents.size() == 2) collide(ring.agents[0], ring.agents[1], "swap after", ring.time);
    order_.rings.push_back(std::move(ring));
  }

  const Lattice& lattice_;
  PassOrder order_;
  std::vector<Stay> stays_;
  std::vector<DiagonalStep> diagonals_;
};

void check_finished_moves(const PassOrder& order, std::span<const std::size_t> finished) {
  if (finished.size() != order.moves.size()) {
    fail("the plan has " + std::to_string(order.moves.size()) + " agents, but there are " +
         std::to_string(finished.size()) + " counts of finished moves; give one for each");
  }
  for (std::size_t agent = 0; agent < finished.size(); ++agent) {
    if (finished[agent] <= order.moves[agent].size()) continue;
    fail("agent " + std::to_string(agent) + " cannot have finished " +
         std::to_string(finished[agent]) + " moves, since it has only " +
         std::to_string(order.moves[agent].size()) + "; a wait is not a move");
  }
}

}  // namespace
}  // namespace detail

std::vector<std::size_t> PassOrder::may_move(std::span<const std::size_t> finished) const {
  detail::check_finished_moves(*this, finished);
  const auto over = [&](std::optional<MoveNumber> number) {
    return !number || finished[number->agent] > number->move;
  };
  // Whether only its cell can still hold a move back. An agent that is the first of its ring to
  // finish goes no further until the one whose cell it took has finished too.
  const auto due = [&](MoveNumber at) {
    return finished[at.agent] >= at.move && over(moves[at.agent][at.move].crosses) &&
           (at.move == 0 || over(moves[at.agent][at.move - 1].follows));
  };
  std::vector<std::optional<bool>> ring_is_due(moves.size());
  const auto judge_ring = [&](MoveNumber first) {
    const auto for_each_member = [&](const auto& visit) {
      MoveNumber at = first;
      do {
        visit(at);
        at = moves[at.agent][at.move].follows.value_or(first);
      } while (at != first);
    };
    bool all = true;
    for_each_member([&](MoveNumber at) { all = all && due(at); });
    for_each_member([&](MoveNumber at) {
      if (finished[at.agent] == at.move) ring_is_due[at.agent] = all;
    });
  };

  std::vector<std::size_t> agents;
  for (std::uint32_t agent = 0; agent < moves.size(); ++agent) {
    if (finished[agent] == moves[agent].size()) continue;
    const MoveNumber next{agent, std::uint32_t(finished[agent])};
    const PlannedMove& move = moves[agent][next.move];
    if (move.ring && !ring_is_due[agent]) judge_ring(next);
    if (ring_is_due[agent].value_or(due(next) && over(move.follows))) agents.push_back(agent);
  }
  return agents;
}

PassOrder pass_order(const Grid& grid, std::span<const std::vector<Cell>> paths) {
  return detail::PassOrderMaker(*detail::Access::inside(grid), paths).make();
}

}  // namespace wayfield
