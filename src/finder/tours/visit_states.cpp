// Places to visit where the way on from a place depends on how it was reached. A stop is then a
// place in one of the `TurnStates`, and each stop that some leg arrives at has a field of its own.

#include <algorithm>
#include <atomic>

#include "base/parallel.hpp"
#include "finder/tours/visits.hpp"
#include "search/state_labels.hpp"

namespace wayfield::detail {
namespace {

class StateLegs {
 public:
  StateLegs(Model& model, const Query& query, std::span<const Cell> places, const TourEnds& ends)
      : query_(query),
        places_(places),
        ends_(ends),
        turns_(model, false, query.start_heading, query.goal_heading) {
    turns_.for_each([&](TurnState state) { states_.push_back(state); });
  }

  [[nodiscard]] bool is_affordable(Shape shape) const {
    constexpr std::size_t kMostStops = 2000;
    constexpr double kMostLabels = 0x1p29;  // Of all the fields together.
    return stops() <= kMostStops &&
           double(stops()) * double(states_.size()) * double(shape.cells()) <= kMostLabels;
  }

  [[nodiscard]] Status measure(Finder& finder, const Work& work) {
    legs_.resize(stops());
    std::atomic<bool> broken = false;
    std::size_t done = 0;
    for (std::vector<std::size_t> wave{0}; !wave.empty(); wave = unmeasured()) {
      const double first = double(done) / double(stops());
      done += wave.size();
      const Status status =
          finder.share_out(wave.size(), part_of(work, first, double(done) / double(stops())),
                           [&](Finder& own, std::size_t i) {
                             legs_[wave[i]] = legs_from(own.space, wave[i]);
                             if (own.space.own_rule.broken) broken = true;
                           });
      if (broken) return Status::invalid_query;
      if (status != Status::found) return status;
    }
    return Status::found;
  }

  /// Among the stops that were reached.
  [[nodiscard]] Toured cheapest(const Work& work) const {
    std::vector<std::size_t> reached{0};
    std::vector<Stop> first{0, 1};
    for (std::size_t stop = 1; stop < stops(); ++stop) {
      if (!legs_[stop].empty()) reached.push_back(stop);
      if (stop % states_.size() == 0) first.push_back(Stop(reached.size()));
    }
    TourCosts costs(Stop(reached.size()), 0);
    for (Stop from = 0; from < costs.stops(); ++from) {
      for (Stop to = 0; to < costs.stops(); ++to)
        costs(from, to) = legs_[reached[from]][reached[to]];
    }
    return cheapest_tour(costs, first, work);
  }

 private:
  [[nodiscard]] std::size_t stops() const { return 1 + places_.size() * states_.size(); }
  [[nodiscard]] const Cell& cell_of(std::size_t stop) const {
    return places_[(stop - 1) / states_.size()];
  }
  [[nodiscard]] TurnState state_of(std::size_t stop) const {
    return states_[(stop - 1) % states_.size()];
  }

  /// The stops that some leg arrives at, and whose own legs are not yet known.
  [[nodiscard]] std::vector<std::size_t> unmeasured() const {
    std::vector<std::size_t> wave;
    for (std::size_t stop = 1; stop < stops(); ++stop) {
      const auto arrives = [&](const auto& legs) {
        return !legs.empty() && legs[stop] < kInfinity;
      };
      if (legs_[stop].empty() && std::ranges::any_of(legs_, arrives)) wave.push_back(stop);
    }
    return wave;
  }

  /// The search prunes a state that another can stand in for, which no cheapest tour then needs.
  [[nodiscard]] std::vector<double> legs_from(Workspace& space, std::size_t from) const {
    space.assign(query_);
    Task task{.starts = ends_.starts.cells,
              .max_cost = inclusive(query_.max_cost),
              .obstacles = space.active_obstacles(),
              .own_rule = space.active_rule(),
              .start_heading = query_.start_heading,
              .goal_heading = query_.goal_heading,
              .passing = true};
    Arrival entry;
    if (from != 0) {
      entry.state = state_of(from);
      task.starts = {&cell_of(from), 1};
      task.entries = {&entry, 1};
    }
    Kernel& search = space.relay.kernel(kHeadingSearch);
    search.begin(task);
    for (Budget budget = 1; search.advance(budget) == Progress::running;) budget = 1 << 30;

    const StateLabels& labels = *search.states();
    const auto is_reached = [&](Cell cell) {
      return space.labels.reached(space.model->shape().id(cell));
    };
    const auto ending = [&](TurnState state) { return turns_.ending(state); };
    std::vector<double> legs(stops(), kInfinity);
    if (ends_.goals.cells.empty()) legs[0] = ending(entry.state);
    for (const Cell goal : ends_.goals.cells) {
      if (is_reached(goal)) legs[0] = std::min(legs[0], labels.least(goal, ending));
    }
    for (std::size_t to = 1; to < stops(); ++to) {
      const bool stays = from != 0 && cell_of(to) == cell_of(from);
      if (!stays && is_reached(cell_of(to))) legs[to] = labels.cost(cell_of(to), state_of(to));
    }
    return legs;
  }

  const Query& query_;
  std::span<const Cell> places_;
  const TourEnds& ends_;
  TurnStates turns_;
  std::vector<TurnState> states_;
  /// From each stop to each; none from one that no leg arrives at. After the depot, the stops are
  /// each state of the first place, and so on.
  std::vector<std::vector<double>> legs_;
};

}  // namespace

Toured cheapest_tour_by_states(Finder& finder, const Query& query, std::span<const Cell> places,
                               const TourEnds& ends, const Work& work) {
  StateLegs legs(finder.model(), query, places, ends);
  if (!legs.is_affordable(finder.model().shape())) return {Status::unsupported};
  const Status status = legs.measure(finder, part_of(work, 0, 0.8));
  return status == Status::found ? legs.cheapest(part_of(work, 0.8, 1)) : Toured{status};
}

}  // namespace wayfield::detail
