// Places to visit where the way on from a place depends on how it was reached. A stop is then a
// place in one of the `TurnStates`, or in one of a vehicle's headings. Each stop that some leg
// arrives at has searches of its own.

#include <algorithm>
#include <atomic>
#include <limits>

#include "base/parallel.hpp"
#include "finder/tours/visits.hpp"
#include "kernels/kernels.hpp"
#include "kernels/vehicle/vehicle_field.hpp"
#include "lattice/motions.hpp"
#include "search/state_labels.hpp"

namespace wayfield::detail {
namespace {

/// A search in every direction from the starts, or else from a place in the states of `entries`.
Task field_task(Workspace& space, const Query& query, std::span<const Cell> from,
                std::span<const Arrival> entries) {
  space.assign(query);
  return {.starts = from,
          .obstacles = space.active_obstacles(),
          .own_rule = space.active_rule(),
          .start_heading = query.start_heading,
          .goal_heading = query.goal_heading,
          .entries = entries,
          .passing = true};
}

/// Null if the budget runs out first.
const StateLabels* search_states(Workspace& space, const Task& task, Budget& budget) {
  Kernel& search = space.relay.kernel(kHeadingSearch);
  search.begin(task);
  return search.advance(budget) == Progress::running ? nullptr : search.states();
}

bool is_reached(const Workspace& space, Cell cell) {
  return space.labels.reached(space.model->shape().id(cell));
}

class StateLegs {
 public:
  StateLegs(Model& model, const Query& query, const PlaceCells& places, const TourEnds& ends,
            const TourCosts& most)
      : query_(query), places_(places.cells), zones_(places.zones), ends_(ends), dearest_(most) {
    if (model.profile().has(kVehicle)) {
      for (Heading heading = 0; heading < kPoseHeadings; ++heading) {
        const bool ends_well =
            !query.goal_heading || heading == nearest_heading(*query.goal_heading);
        states_.emplace_back(heading);
        endings_.push_back(ends_well ? 0 : kInfinity);
      }
      return;
    }
    const TurnStates turns(model, false, query.start_heading, query.goal_heading);
    turns.for_each([&](TurnState state) {
      states_.push_back(state);
      endings_.push_back(turns.ending(state));
    });
  }

  /// It gives `unsupported` as soon as the searches so far show that all would take too long.
  [[nodiscard]] Status measure(Finder& finder, const Work& work) {
    constexpr std::size_t kBatch = 16;
    if (stops() > kMostStops) return Status::unsupported;
    legs_.resize(stops());
    std::atomic<bool> broken = false;
    std::atomic<Budget> spent = 0;
    std::size_t done = 0;
    for (std::vector<std::size_t> due{0}; !due.empty(); due = unmeasured()) {
      if (done > kBatch && spent * Budget(done + due.size()) > kMostExpansions * Budget(done)) {
        return Status::unsupported;
      }
      const double first = double(done) / double(stops());
      due.resize(std::min(due.size(), kBatch));
      done += due.size();
      const Status status =
          finder.share_out(due.size(), part_of(work, first, double(done) / double(stops())),
                           [&](Finder& own, std::size_t i) {
                             spent += measure_from(own.space, due[i]);
                             if (own.space.own_rule.broken) broken = true;
                           });
      if (broken) return Status::invalid_query;
      if (status != Status::found) return status;
      if (gave_up_) return Status::unsupported;
    }
    return Status::found;
  }

  /// Among the stops that were reached.
  [[nodiscard]] Toured cheapest(const Work& work) const {
    std::vector<std::size_t> reached{0};
    std::vector<Stop> first{0, 1};
    for (std::size_t stop = 1; stop < stops(); ++stop) {
      if (!legs_[stop].empty()) reached.push_back(stop);
      if (stop + 1 == stops() || place_of(cell_of(stop + 1)) != place_of(cell_of(stop)))
        first.push_back(Stop(reached.size()));
    }
    TourCosts costs(Stop(reached.size()), 0);
    for (Stop from = 0; from < costs.stops(); ++from) {
      for (Stop to = 0; to < costs.stops(); ++to)
        costs(from, to) = legs_[reached[from]][reached[to]];
    }
    Toured best = cheapest_tour(std::move(costs), first, work);
    for (Stop& state : best.states) state = cell_of(reached[state]);
    return best;
  }

 private:
  /// A pose has more successors than a state has, and takes as long as so many.
  static constexpr Budget kPoseWork = 4;

  [[nodiscard]] std::size_t stops() const { return 1 + places_.size() * states_.size(); }

  /// Cells and places count from 1, after the depot.
  [[nodiscard]] Stop cell_of(std::size_t stop) const {
    return Stop((stop + states_.size() - 1) / states_.size());
  }
  [[nodiscard]] Stop place_of(Stop cell) const {
    return cell == 0 || zones_.empty() ? cell : zones_[cell - 1] + 1;
  }
  /// Between two cells.
  [[nodiscard]] double dearest(Stop from, Stop to) const {
    return place_of(from) == place_of(to) ? -1 : dearest_(place_of(from), place_of(to));
  }

  /// The stops that some leg arrives at, and whose own legs are not yet known.
  [[nodiscard]] std::vector<std::size_t> unmeasured() const {
    std::vector<std::size_t> due;
    for (std::size_t stop = 1; stop < stops(); ++stop) {
      const auto arrives = [&](const auto& legs) {
        return !legs.empty() && legs[stop] < kInfinity;
      };
      if (legs_[stop].empty() && std::ranges::any_of(legs_, arrives)) due.push_back(stop);
    }
    return due;
  }

  /// Returns the expansions that it took. A search prunes a state that another can stand in for,
  /// which no cheapest tour then needs.
  [[nodiscard]] Budget measure_from(Workspace& space, std::size_t stop) {
    const Stop from = cell_of(stop);
    const Arrival entry{0, states_[(stop + states_.size() - 1) % states_.size()]};
    Task task = from == 0 ? field_task(space, query_, ends_.starts.cells, {})
                          : field_task(space, query_, places_.subspan(from - 1, 1), {&entry, 1});
    std::vector<double>& legs = legs_[stop];
    legs.assign(stops(), kInfinity);
    std::vector<Stop> wanted;
    for (Stop to = 0; to <= places_.size(); ++to) {
      if (dearest(from, to) >= 0) wanted.push_back(to);
    }

    if (space.model->profile().has(kVehicle)) return drive_from(space, task, from, wanted, legs);

    constexpr Budget kPlenty = Budget{1} << 62;
    Budget left = kPlenty;
    const auto search_for = [&](std::span<const Stop> some) {
      task.max_cost = dearest_of(from, some);
      const StateLabels& labels = *search_states(space, task, left);
      read_legs(from, some, legs, [&](Cell cell, TurnState state) {
        return is_reached(space, cell) ? labels.cost(cell, state) : kInfinity;
      });
    };
    // A few searches with an estimate cover less than one without.
    constexpr std::size_t kFewLegs = 3;
    if (wanted.size() > kFewLegs) {
      search_for(wanted);
      return kPlenty - left;
    }
    task.goals = &space.goals;
    for (const Stop to : wanted) {
      space.goals.clear();
      for (const Cell goal : cells_of(from, to)) space.goals.add(goal);
      task.every_heading = to != 0;
      search_for({&to, 1});
    }
    return kPlenty - left;
  }

  /// On a large map one field of poses could use up all the work, so it has only a few shares.
  [[nodiscard]] Budget drive_from(Workspace& space, Task task, Stop from,
                                  std::span<const Stop> wanted, std::span<double> legs) {
    const Budget allowed = 3 * kMostExpansions / kPoseWork / Budget(stops());
    Budget left = allowed;
    task.max_cost = dearest_of(from, wanted);
    Kernel& field = space.relay.kernel(kVehicleField);
    field.begin(task);
    if (field.advance(left) == Progress::running) gave_up_ = true;
    read_legs(from, wanted, legs,
              [&](Cell cell, TurnState state) { return cost_of_pose(field, cell, state.heading); });
    return kPoseWork * (allowed - left);
  }

  [[nodiscard]] double dearest_of(Stop from, std::span<const Stop> some) const {
    double highest = 0;
    for (const Stop to : some) highest = std::max(highest, dearest(from, to));
    return highest;
  }

  /// Where a leg may end. With no goals the last one stays at its place, or loops back to it.
  [[nodiscard]] std::span<const Cell> cells_of(Stop from, Stop to) const {
    if (to == 0 && !ends_.goals.cells.empty()) return ends_.goals.cells;
    return places_.subspan((to == 0 ? from : to) - 1, 1);
  }

  void read_legs(Stop from, std::span<const Stop> some, std::span<double> legs,
                 const auto& cost_at) const {
    for (const Stop to : some) {
      for (const Cell cell : cells_of(from, to)) {
        for (std::size_t i = 0; i < states_.size(); ++i) {
          const double cost = cost_at(cell, states_[i]) + (to == 0 ? endings_[i] : 0);
          double& leg = legs[to == 0 ? 0 : 1 + (to - 1) * states_.size() + i];
          if (cost <= dearest(from, to)) leg = std::min(leg, cost);
        }
      }
    }
  }

  const Query& query_;
  std::span<const Cell> places_;
  std::span<const std::uint32_t> zones_;
  const TourEnds& ends_;
  const TourCosts& dearest_;
  std::vector<TurnState> states_;
  std::vector<double> endings_;  ///< What it costs to end the route in each.
  std::atomic<bool> gave_up_ = false;
  /// From each stop to each; none from one that no leg arrives at. After the depot, the stops are
  /// each state of the first cell, and so on.
  std::vector<std::vector<double>> legs_;
};

}  // namespace

Toured cheapest_tour_by_states(Finder& finder, const Query& query, const PlaceCells& places,
                               const TourEnds& ends, const TourCosts& dearest, const Work& work) {
  StateLegs legs(finder.model(), query, places, ends, dearest);
  const Status status = legs.measure(finder, part_of(work, 0, 0.8));
  return status == Status::found ? legs.cheapest(part_of(work, 0.8, 1)) : Toured{status};
}

Status find_dead_ends(Workspace& space, const Query& query, std::span<const Cell> places,
                      const TourEnds& ends, BarredLegs& barred, const Work& work) {
  Budget budget = std::numeric_limits<Budget>::max();
  const StateLabels& labels =
      *search_states(space, field_task(space, query, ends.starts.cells, {}), budget);
  std::vector<std::vector<Arrival>> arrivals(places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (is_reached(space, places[i])) arrivals[i] = arrivals_at(labels, places[i]);
  }
  for (Stop from = 1; from <= places.size(); ++from) {
    if (!carries_on(work, from, places.size())) return Status::cancelled;
    // A dead end is small, so a search that goes far is taken to reach everything.
    budget = (Budget{1} << 23) / Budget(places.size());
    const Task task = field_task(space, query, places.subspan(from - 1, 1), arrivals[from - 1]);
    const bool ended = search_states(space, task, budget) != nullptr;
    if (space.own_rule.broken) return Status::invalid_query;
    for (Stop to = 1; ended && to <= places.size(); ++to) {
      if (!is_reached(space, places[to - 1])) barred.emplace_back(from, to);
    }
  }
  return Status::found;
}

}  // namespace wayfield::detail
