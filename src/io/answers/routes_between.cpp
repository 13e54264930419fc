#include <algorithm>
#include <new>
#include <utility>

#include "base/parallel.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"
#include "wayfield/headings.hpp"
#include "wayfield/many_routes.hpp"
#include "wayfield/window.hpp"

namespace wayfield {
namespace {

void require_no_failure(Status status) {
  if (status == Status::out_of_memory) throw std::bad_alloc();
  if (status == Status::invalid_query || status == Status::unsupported || status == Status::stale ||
      status == Status::cancelled) {
    throw Error(io::concat("the routes were not all found (", name(status), ")"));
  }
}

std::vector<Cell> all_cells_of(const Place& place) { return cells_and_zones({&place, 1}).cells; }

/// The routes between one hub and many other places, all to it or all from it.
class Spokes {
 public:
  using Each = std::function<void(std::size_t other, Route route)>;

  /// The part of the hub that counts for one of the other places.
  using HubFor = std::function<std::vector<Cell>(const Place& other)>;

  Spokes(Pathfinder& finder, const Query& model, std::vector<Cell> hub, bool inward,
         HubFor hub_for = {})
      : finder_(finder), query_(model), inward_(inward), hub_for_(std::move(hub_for)) {
    query_.starts = query_.goals = std::move(hub);
    if (const auto refusal = finder.refusal(query_)) throw Error(*refusal);
  }

  void find(std::span<const Place* const> others, const Each& each, const Work& work) {
    // A search for one route visits a fraction of the cells that a field does.
    constexpr std::size_t kWorthAField = 8;
    const bool by_field = others.size() >= kWorthAField && field_will_do();
    by_field ? follow_field(others, each, work) : search_each(others, each, work);
  }

 private:
  /// At any angle, a route that is searched for is pulled tighter than one that follows a field.
  [[nodiscard]] bool field_will_do() const {
    return !hub_for_ && !query_.within && !query_.closest && !query_.smooth && query_.via.empty() &&
           query_.visit.empty() && query_.algorithm == Algorithm::automatic &&
           turn_rule_in(finder_.rules(), query_).empty() && finder_.rules().moves != kAnyAngle;
  }

  [[nodiscard]] Query query_for(const Place& other) const {
    Query query = query_;
    (inward_ ? query.starts : query.goals) = all_cells_of(other);
    if (hub_for_) (inward_ ? query.goals : query.starts) = hub_for_(other);
    return query;
  }

  void follow_field(std::span<const Place* const> others, const Each& each, const Work& work) {
    const FieldQuery hub{.places = query_.starts,
                         .max_cost = query_.max_cost,
                         .blocked = query_.blocked,
                         .step_rule = query_.step_rule};
    const Field field = inward_ ? finder_.field_to(hub, work) : finder_.field_from(hub, work);
    require_no_failure(field.status());
    for (std::size_t i = 0; i < others.size(); ++i) {
      const std::vector<Cell> cells = all_cells_of(*others[i]);
      Route route =
          field.route(std::ranges::min(cells, {}, [&](Cell cell) { return field.cost(cell); }));
      if (!route && std::ranges::none_of(cells, [&](Cell at) { return finder_.can_stand(at); })) {
        route = finder_.route(query_for(*others[i]));  // It says at once which end is blocked.
      }
      require_no_failure(route.status);
      each(i, std::move(route));
    }
  }

  void search_each(std::span<const Place* const> others, const Each& each, const Work& work) {
    // Each query has its own copy of the hub's cells.
    const std::size_t most = std::clamp<std::size_t>((1 << 22) / query_.starts.size(), 8, 1024);
    const auto share = [&](std::size_t done) { return double(done) / double(others.size()); };
    for (std::size_t first = 0; first < others.size(); first += most) {
      std::vector<Query> queries;
      for (const Place* other : others.subspan(first, std::min(most, others.size() - first))) {
        queries.push_back(query_for(*other));
      }
      std::size_t number = first;
      const Work part = detail::part_of(work, share(first), share(first + queries.size()));
      for (Route& route : finder_.routes(queries, part)) {
        require_no_failure(route.status);
        each(number++, std::move(route));
      }
    }
  }

  Pathfinder& finder_;
  Query query_;  ///< Both its starts and its goals are the hub.
  bool inward_;
  HubFor hub_for_;
};

std::vector<const Place*> all_but(const Place* left_out, std::span<const Place> places) {
  std::vector<const Place*> kept;
  for (const Place& place : places) {
    if (&place != left_out) kept.push_back(&place);
  }
  return kept;
}

PlaceCells without_zone(PlaceCells all, std::ptrdiff_t zone) {
  const auto [first, last] = std::ranges::equal_range(all.zones, std::uint32_t(zone));
  all.cells.erase(all.cells.begin() + (first - all.zones.begin()),
                  all.cells.begin() + (last - all.zones.begin()));
  all.zones.erase(first, last);
  return all;
}

}  // namespace

void routes_between(Pathfinder& finder, MapView map, const RoutesQuery& query,
                    const std::function<void(NamedRoute)>& each, const Work& work) {
  const bool among_starts = query.goals.empty();
  if (query.starts.size() < (among_starts ? 2U : 1U)) {
    throw Error("routes between places need a start and a goal, or else two starts or more");
  }
  if (query.common.snap > 0) {
    RoutesQuery moved = query;
    snap_places(moved.starts, finder, map, std::exchange(moved.common.snap, 0));
    return routes_between(finder, map, moved, each, work);
  }
  const std::vector<Place>& ends = among_starts ? query.starts : query.goals;
  const auto is_moved = [](const Place& place) { return place.moved > 0; };
  const bool snapped =
      std::ranges::any_of(query.starts, is_moved) || std::ranges::any_of(query.goals, is_moved);
  // Every route has them or none does, so that rows which are printed one by one line up.
  const auto has_key = [](const Place& place) { return place.feature != 0; };
  const bool starts_have_keys = std::ranges::any_of(query.starts, has_key);
  const bool goals_have_keys = std::ranges::any_of(ends, has_key);
  WindowCheck window(finder, map);
  window.prepare(query.common, {.threads = work.threads});
  const PlaceCells goals = cells_and_zones(ends);
  const bool goals_cut = any_cut(ends);
  const Spokes::HubFor goals_for = [&](const Place& start) {
    return among_starts ? without_zone(goals, &start - ends.data()).cells : goals.cells;
  };
  const auto hand_over = [&](Route route, const Place& start, const Place* goal) {
    if (map.cut_edges.any()) {
      Query asked = query.common;
      asked.starts = all_cells_of(start);
      asked.goals = query.every_pair ? all_cells_of(*goal) : goals_for(start);
      route.cut_short = window.cuts_short(
          asked, route, {}, {start.cut, query.every_pair ? goal->cut : goals_cut, query.via_cut});
    }
    NamedRoute named{std::move(route), label_of(start), goal != nullptr ? label_of(*goal) : ""};
    if (starts_have_keys) named.from_feature = start.feature;
    if (goals_have_keys) named.to_feature = goal != nullptr ? goal->feature : 0;
    if (snapped) named.from_moved = start.moved;
    if (snapped && goal != nullptr) named.to_moved = goal->moved;
    each(std::move(named));
  };
  if (query.every_pair) {
    const auto count = double(query.starts.size());
    for (std::size_t i = 0; i < query.starts.size(); ++i) {
      const Place& start = query.starts[i];
      const auto others = all_but(&start, ends);
      const auto add = [&](std::size_t goal, Route route) {
        hand_over(std::move(route), start, others[goal]);
      };
      Spokes(finder, query.common, all_cells_of(start), false)
          .find(others, add, detail::part_of(work, double(i) / count, double(i + 1) / count));
    }
    return;
  }
  const auto add = [&](std::size_t start, Route route) {
    const auto nearest_of = [&](const PlaceCells& cells) {
      return &ends[place_near(route.path.back(), cells, map.grid)];
    };
    const Place* goal = !route         ? nullptr
                        : among_starts ? nearest_of(without_zone(goals, std::ptrdiff_t(start)))
                                       : nearest_of(goals);
    hand_over(std::move(route), query.starts[start], goal);
  };
  Spokes(finder, query.common, goals.cells, true, among_starts ? goals_for : nullptr)
      .find(all_but(nullptr, query.starts), add, work);
}

}  // namespace wayfield
