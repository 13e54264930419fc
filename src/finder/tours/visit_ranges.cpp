// The generalized travelling salesman's problem: the cells of a range are the states of its place.
// A tour of the nearest cell of each gives a first route, whose cost then bounds the exact search.

#include "finder/tours/visit_ranges.hpp"

#include <algorithm>
#include <functional>
#include <unordered_map>
#include <utility>

#include "base/parallel.hpp"
#include "finder/ends.hpp"

namespace wayfield::detail {
namespace {

/// Drops the cells that a route by single steps can reach only from others of the range.
void keep_rim(Workspace& space, std::span<const Cell> starts, Vicinity& range) {
  const GridData& grid = space.model->grid();
  const Rules& rules = space.model->rules();
  if (space.model->any_angle() || rules.moves > 8 || !rules.leaps.empty() || grid.wraps() ||
      !grid.link_ends.empty() || space.model->walks()) {
    return;
  }
  Places& inside = space.goals;
  inside.clear();
  for (const Cell cell : range) inside.add(cell);
  const int floors = space.model->flies() ? 1 : 0;  // That a step may cross.
  std::erase_if(range, [&](Cell cell) {
    bool enclosed = std::ranges::count(starts, cell) == 0;
    const auto [x, y, z] = grid.voxel_of(cell);
    grid.for_each_slice({x - 1, y - 1, z - floors, 3, 3, 2 * floors + 1}, [&](Rect slice) {
      for_each_cell(slice, [&](Cell beside) {
        enclosed = enclosed && (inside.contains(beside) || !space.obstacles.can_stand(beside));
      });
    });
    return enclosed;
  });
}

class RangeTour {
 public:
  RangeTour(Finder& finder, Finder& relaxed, const Query& plain, const TourEnds& ends,
            std::vector<Vicinity> ranges)
      : finder_(finder),
        relaxed_(relaxed),
        plain_(plain),
        ends_(ends),
        ranges_(std::move(ranges)),
        has_states_(has_states(finder.model(), plain)) {}

  [[nodiscard]] Route run(const Work& work) {
    if (keep_what_is_in_reach(part_of(work, 0, 0.1))) search(work);
    if (failure_ != Status::found) return {failure_};
    const bool may_hide = plain_.max_cost < kInfinity || finder_.model().rules().radius > 0;
    best_.lower_bound = proven_ || (!best_ && bound_ == kInfinity && !may_hide) ? bound_ : 0;
    // That some tours fail proves nothing about the others.
    if (!best_ && bound_ < kInfinity && plain_.max_cost == kInfinity) {
      best_.status = Status::unsupported;
    }
    return std::move(best_);
  }

 private:
  void search(const Work& work) {
    Query nearest = plain_;
    for (const Vicinity& range : ranges_) nearest.visit.push_back(range.front());
    Route first = finder_.route(nearest, part_of(work, 0.1, 0.3));
    if (first.status != Status::unsupported) offer(std::move(first));
    if (failure_ != Status::found) return;

    finder_.space.assign(plain_);
    for (Vicinity& range : ranges_) {
      if (!has_states_) keep_rim(finder_.space, ends_.starts.cells, range);
    }
    gather();
    if (ranges_.size() <= kMostExactVisits && prove(part_of(work, 0.3, 0.9))) return;
    if (best_ && failure_ == Status::found && !has_states_ && can_afford(ranges_.size())) {
      choose_cells(part_of(work, 0.9, 1));
    }
  }

  void offer(Route route) {
    if (!is_an_answer(route.status)) failure_ = route.status;
    if (route.cost < best_.cost) best_ = std::move(route);
  }

  void gather() {
    all_ = {};
    first_ = {0, 1};
    for (std::uint32_t place = 0; place < ranges_.size(); ++place) {
      std::ranges::copy(ranges_[place], back_inserter(all_.cells));
      all_.zones.resize(all_.cells.size(), place);
      first_.push_back(Stop(all_.cells.size() + 1));
    }
  }

  [[nodiscard]] bool can_afford(std::size_t fields) const {
    return double(fields) * double(finder_.model().shape().cells()) <= double(kMostExpansions);
  }
  [[nodiscard]] double limit() const {
    return past_rounding(std::min(best_.cost, plain_.max_cost)) * slack_of(finder_.model());
  }

  /// The costs by row, or none after a failure.
  [[nodiscard]] std::vector<double> measure(MatrixQuery query, const Work& work) {
    query.max_cost = limit();
    query.blocked = plain_.blocked;
    query.step_rule = borrowed(plain_.step_rule);
    Matrix found = failure_ == Status::found ? relaxed_.matrix(query, work) : Matrix{failure_};
    failure_ = found.status;
    proven_ = proven_ && found.exact;
    return std::move(found.costs);
  }

  /// From the starts to each cell or zone, and from each to the end. False after a failure.
  [[nodiscard]] bool measure_ends(const PlaceCells& stops, const Work& work) {
    out_ = measure(ends_.out_to(stops, plain_), part_of(work, 0, 0.5));
    back_ = measure(ends_.back_from(stops, plain_), part_of(work, 0.5, 1));
    back_.resize(out_.size());
    return failure_ == Status::found;
  }

  /// Between cells or zones. None after a failure.
  [[nodiscard]] std::optional<TourCosts> measure_all(const PlaceCells& stops, const Work& work) {
    const std::vector<double> legs = measure(legs_between(stops, stops), part_of(work, 0, 0.9));
    if (!measure_ends(stops, part_of(work, 0.9, 1))) return std::nullopt;
    TourCosts costs(Stop(out_.size() + 1), 0);
    for (Stop from = 1; from < costs.stops(); ++from) {
      costs(0, from) = out_[from - 1];
      costs(from, 0) = back_[from - 1];
      std::copy_n(&legs[(from - 1) * out_.size()], out_.size(), &costs(from, 1));
    }
    return costs;
  }

  /// Keeps the cells that some route between the ends can pass. False if a range has none.
  [[nodiscard]] bool keep_what_is_in_reach(const Work& work) {
    gather();
    if (!measure_ends({all_.cells}, work)) return false;
    std::vector<std::size_t> cut_off;
    for (std::size_t place = 0; place < ranges_.size(); ++place) {
      ranges_[place].clear();
      double least = kInfinity;
      bool reached = false;
      for (std::size_t i = first_[place + 1] - 1; i + 1 < first_[place + 2]; ++i) {
        const double cost = out_[i] + back_[i];
        reached = reached || out_[i] < kInfinity;
        if (cost == kInfinity || cost > limit()) continue;
        ranges_[place].push_back(all_.cells[i]);
        least = std::min(least, cost);
      }
      bound_ = std::max(bound_, least);
      if (least == kInfinity) best_.unreached.push_back(place);
      if (!reached) cut_off.push_back(place);
    }
    // Where not even one place leads to a goal, the goal is at fault.
    if (best_.unreached.size() == ranges_.size() && plain_.max_cost == kInfinity &&
        plain_.goals != plain_.starts) {
      best_.unreached = cut_off;
    }
    return bound_ < kInfinity;
  }

  /// Raises the bound. True if the best route is then known to be the cheapest.
  [[nodiscard]] bool prove(const Work& work) {
    const std::optional<TourCosts> least = measure_all(all_, part_of(work, 0, 0.1));
    if (!least || !note(cheapest_tour(*least, part_of(work, 0.1, 0.2)))) return false;
    if (best_.cost <= past_rounding(bound_) || bound_ > limit()) return true;
    if (all_.cells.size() >= kMostStops) return false;
    const Toured best = cheapest_by_cells(*least, part_of(work, 0.2, 0.9));
    if (!note(best) || best.status != Status::found) return false;

    Query query = plain_;
    for (const Stop stop : best.states) query.via.push_back(all_.cells[stop - 1]);
    drive(std::move(query), {best.tour.begin() + 1, best.tour.end() - 1}, part_of(work, 0.9, 1));
    if (best_ && best_.cost <= bound_ * slack_of(finder_.model())) bound_ = best_.cost;
    return true;
  }

  [[nodiscard]] bool note(const Toured& toured) {
    if (!is_an_answer(toured.status) && toured.status != Status::unsupported) {
      failure_ = toured.status;
    }
    bound_ = std::max(bound_, toured.bound);
    return failure_ == Status::found;
  }

  [[nodiscard]] Toured cheapest_by_cells(const TourCosts& least, const Work& work) {
    if (has_states_) {
      const std::optional<TourCosts> dearest = dearest_legs(least, limit(), part_of(work, 0, 0));
      if (!dearest) return {Status::cancelled};
      return cheapest_tour_by_states(finder_, plain_, all_, ends_, *dearest, work);
    }
    if (!can_afford(all_.cells.size())) return {Status::unsupported};
    std::optional<TourCosts> costs = measure_all({all_.cells}, part_of(work, 0, 0.6));
    return costs ? cheapest_tour(std::move(*costs), first_, part_of(work, 0.6, 1))
                 : Toured{failure_};
  }

  /// Keeps the order of the best route, and finds the best cells for it.
  void choose_cells(const Work& work) {
    Query query = plain_;
    Tour order;
    for (const std::size_t place : best_.order) {
      std::ranges::copy(ranges_[place], back_inserter(query.via));
      query.via_zones.resize(query.via.size(), std::uint32_t(order.size()));
      order.push_back(Stop(place + 1));
    }
    drive(std::move(query), order, work);
  }

  /// With no goals, the last cell or zone of `via` is the goal.
  void drive(Query query, const Tour& order, const Work& work) {
    if (query.goals.empty()) {
      const auto last = query.via_zones.empty() ? 1 : std::ssize(ranges_[order.back() - 1]);
      query.goals.assign(query.via.end() - last, query.via.end());
      query.via.erase(query.via.end() - last, query.via.end());
      if (!query.via_zones.empty()) query.via_zones.resize(query.via.size());
    }
    Route route = finder_.route(query, work);
    for (const Stop place : order) route.order.push_back(place - 1);
    offer(std::move(route));
  }

  Finder& finder_;
  Finder& relaxed_;
  const Query& plain_;
  const TourEnds& ends_;
  std::vector<Vicinity> ranges_;
  bool has_states_;
  PlaceCells all_;           ///< The ranges, as zones.
  std::vector<Stop> first_;  ///< As for `cheapest_tour`, where each of those cells is a stop.
  std::vector<double> out_;
  std::vector<double> back_;
  Route best_;
  double bound_ = 0;
  bool proven_ = true;  ///< Each matrix was exact.
  Status failure_ = Status::found;
};

}  // namespace

Vicinity range_of(Workspace& space, const Query& query, Cell place) {
  const Query near{.goals = {place}, .within = query.within, .in_sight = query.in_sight};
  std::vector<Cell> storage;
  find_goals(space, aims_of(*space.model, near, storage), near);
  Vicinity range(space.goals.cells().begin(), space.goals.cells().end());
  std::ranges::sort(range, {}, [&](Cell cell) {
    return std::pair(space.model->grid().distance(place, cell), space.model->shape().id(cell));
  });
  return range;
}

void sort_by_first_passing(Shape shape, std::span<const Cell> path,
                           std::span<const Vicinity> ranges, Tour& order) {
  std::unordered_map<CellId, std::size_t> first;
  for (const Vicinity& range : ranges) {
    for (const Cell cell : range) first[shape.id(cell)] = path.size();
  }
  for (std::size_t step = path.size(); step-- > 0;) {
    if (const auto at = first.find(shape.id(path[step])); at != first.end()) at->second = step;
  }
  std::vector<std::size_t> steps(ranges.size(), path.size());
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    for (const Cell cell : ranges[i]) steps[i] = std::min(steps[i], first[shape.id(cell)]);
  }
  std::ranges::sort(order, {}, [&](Stop place) { return std::pair(steps[place - 1], place); });
}

Route visit_ranges(Finder& finder, Finder& relaxed, const Query& plain, const TourEnds& ends,
                   std::vector<Vicinity> ranges, const Work& work) {
  return RangeTour(finder, relaxed, plain, ends, std::move(ranges)).run(work);
}

}  // namespace wayfield::detail
