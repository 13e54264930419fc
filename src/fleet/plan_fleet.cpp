// `Pathfinder::fleet`: from a query to a problem for the solvers, their limits, and their answer.

#include <algorithm>
#include <chrono>

#include "base/parallel.hpp"
#include "finder/finder.hpp"
#include "fleet/assignment.hpp"
#include "fleet/busy_cells.hpp"
#include "fleet/excursions.hpp"
#include "fleet/fleet_refusals.hpp"
#include "fleet/lone_tracks.hpp"
#include "fleet/schedule.hpp"
#include "fleet/sweeps.hpp"
#include "fleet/tswap.hpp"

namespace wayfield::detail::fleet {
namespace {

/// The search for a first plan may do this much work whatever the `work_limit`.
constexpr std::uint64_t kWorkForFirstPlan = 10'000;
constexpr double kSecondsBetweenReports = 0.05;

/// The first tick of an earlier plan at which the most agents were where they now start.
std::size_t tick_reached(const FleetQuery& query) {
  std::size_t ticks = 1;
  for (const std::vector<Cell>& path : query.previous) ticks = std::max(ticks, path.size());
  std::vector<std::size_t> there(ticks);
  for (std::size_t agent = 0; agent < query.previous.size(); ++agent) {
    const std::vector<Cell>& path = query.previous[agent];
    for (std::size_t tick = 0; tick < ticks && !path.empty(); ++tick) {
      if (path[std::min(tick, path.size() - 1)] == query.starts[agent]) ++there[tick];
    }
  }
  return std::size_t(std::ranges::max_element(there) - there.begin());
}

/// What is left of each earlier path from its agent's start, less any waits at its end. Those that
/// are cut at one tick still fit together, so each is cut as near to `tick_reached` as it can be.
/// One that misses the start or leaves the graph is empty.
Tracks tracks_left(const FleetQuery& query, Shape shape, const FleetGraph& graph) {
  const std::size_t now = tick_reached(query);
  const auto gap = [&](std::size_t tick) { return std::max(tick, now) - std::min(tick, now); };
  Tracks tracks(query.previous.size());
  for (std::size_t agent = 0; agent < tracks.size(); ++agent) {
    const std::vector<Cell>& path = query.previous[agent];
    std::size_t cut = path.size();
    for (std::size_t tick = 0; tick < path.size(); ++tick) {
      if (path[tick] != query.starts[agent]) continue;
      if (cut == path.size() || gap(tick) < gap(cut)) cut = tick;
    }
    Track& track = tracks[agent];
    track.reserve(path.size() - cut);
    for (const Cell cell : std::span(path).subspan(cut)) {
      track.push_back(shape.contains(cell) ? graph.vertex(cell) : kNoVertex);
    }
    if (std::ranges::count(track, kNoVertex) != 0) track.clear();
    drop_last_waits(track);
  }
  return tracks;
}

class FleetCall {
 public:
  FleetCall(Finder& finder, const FleetQuery& query, const Work& work)
      : finder_(finder), query_(query), work_(work) {}

  FleetPlan answer() {
    Model& model = finder_.model();
    if (auto refusal = refuse_fleet(model, query_)) {
      return {.status = refusal->status, .stuck = std::move(refusal->agents)};
    }
    const FleetGraph graph(model, query_.blocked);
    std::optional<BusyCells> busy;
    if (query_.busy != nullptr) busy.emplace(model.grid(), graph, *query_.busy, query_.start_time);
    const BusyCells* const busy_cells = busy ? &*busy : nullptr;
    if (!within_memory([&] { solve(graph, busy_cells); })) ending_ = Status::out_of_memory;
    if (best_.has_plan()) {
      drop_excursions(graph, busy_cells, best_.tracks);
      best_.cost = sum_of_arrivals(best_.tracks);
    }
    FleetPlan plan{.status = best_.has_plan()   ? Status::found
                             : best_.impossible ? Status::unreachable
                                                : ending_,
                   .lower_bound = best_.lower_bound,
                   .first_seconds = first_seconds_,
                   // A call that ended by itself had begun another unit.
                   .work = budget_.work() + (budget_.ended() ? 0 : 1),
                   .stuck = best_.stuck};
    if (plan) {
      write_paths(graph, plan);
      report();
    }
    plan.seconds = seconds();
    return plan;
  }

 private:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  }

  bool went_well(Status status) {
    if (status == Status::out_of_memory || status == Status::unsupported) ending_ = status;
    return status == Status::found;
  }

  void solve(const FleetGraph& graph, const BusyCells* busy) {
    Problem problem{graph, {}, {}, {}};
    for (const Cell cell : query_.starts) problem.starts.push_back(graph.vertex(cell));
    problem.choices = choices_in(query_, graph);
    problem.busy = busy;
    if (busy != nullptr) {
      for (std::vector<Vertex>& goals : problem.choices) {
        std::erase_if(goals, [&](Vertex goal) { return busy->free_from(goal) == kForever; });
      }
    }
    std::optional<Tracks> swapped;
    Status status = Status::unreachable;
    // A chosen goal that busy cells shut off is ruled out, and the goals are chosen again.
    while (status == Status::unreachable && !best_.impossible) {
      if (!choose_goals(problem, swapped)) return;
      const auto exactly = [&](Agent agent) { return lone_arrival(problem, agent); };
      status = busy ? find_lone_tracks(problem, exactly, budget_, best_) : Status::found;
    }
    if (!went_well(status)) return;
    problem.previous = tracks_left(query_, finder_.model().shape(), graph);
    if (swapped && busy && problem.previous.empty()) problem.previous = *swapped;
    best_.on_first_plan = [this] {
      first_seconds_ = seconds();
      report();
      if (!may_go_on()) budget_.end();
    };
    if (problem.agents() == 0) best_.offer({});
    if (swapped && !busy) best_.offer(std::move(*swapped));
    if (!best_.settled()) run_solvers(problem, query_.seed, budget_, best_);
  }

  /// Gives each agent one goal and its table. Where any goal will do, that gives a plan too, which
  /// knows nothing of busy cells. Returns false if there is no use in going on.
  bool choose_goals(Problem& problem, std::optional<Tracks>& swapped) {
    if (problem.choices.empty()) {
      for (const Cell cell : query_.goals) problem.goals.push_back(problem.graph.vertex(cell));
      return measure(problem);
    }
    if (!assign_goals(problem, budget_, best_) || !measure(problem)) return false;
    even_out_goals(problem, budget_);
    if (problem.choices.size() == 1) swapped = plan_by_tswap(problem, budget_);
    return !budget_.ended();
  }

  /// Makes the distance tables, which give a first bound. Returns false if the call must end.
  bool measure(Problem& problem) {
    problem.distances.resize(problem.agents());
    const Work watched{work_.threads, [this](double) { return may_go_on(); }};
    const std::size_t batches = (problem.agents() + Sweeps::kLanes - 1) / Sweeps::kLanes;
    std::vector<std::optional<Sweeps>> sweeps(thread_count(work_, batches));
    const Status status = in_parallel(batches, watched, [&](unsigned thread, std::size_t batch) {
      const std::size_t first = batch * Sweeps::kLanes;
      std::vector<std::span<const Vertex>> goals(
          std::min(Sweeps::kLanes, problem.agents() - first));
      for (std::size_t i = 0; i < goals.size(); ++i) goals[i] = {&problem.goals[first + i], 1};
      if (!sweeps[thread]) sweeps[thread].emplace(problem.graph);
      // How the threads share the batches changes the effort, so it must not count.
      Budget uncounted([](std::uint64_t) { return true; });
      std::ranges::move(sweeps[thread]->tables(goals, uncounted), &problem.distances[first]);
    });
    if (!went_well(status)) return false;
    best_.lower_bound = 0;
    for (std::size_t agent = 0; agent < problem.agents(); ++agent) {
      const int alone = problem.distances[agent][problem.starts[agent]];
      if (alone == Distances::kFar) {
        best_.stuck.push_back(agent);
      } else {
        best_.lower_bound += alone;
      }
    }
    best_.impossible = !best_.stuck.empty();
    return !best_.impossible;
  }

  /// A `LoneArrival`, by the search over safe intervals.
  std::optional<Tick> lone_arrival(const Problem& problem, Agent agent) {
    Query lone{{query_.starts[agent]}, {problem.graph.cell(problem.goals[agent])}};
    lone.blocked = query_.blocked;
    lone.step_rule.price = [](const Step& step) { return step.cost < kInfinity ? 1 : kInfinity; };
    lone.busy = query_.busy;
    lone.start_time = query_.start_time;
    lone.at_goal = AtGoal::stay;
    const Route route =
        finder_.route(lone, {1, [this](double) { return may_go_on(); }}, Wanted::cost);
    if (route) return Tick(route.cost);
    if (route.status == Status::unreachable || route.status == Status::goal_blocked)
      return kForever;
    if (route.status == Status::unsupported) return Distances::kFar;  // Too late even for a route.
    if (route.status != Status::cancelled) ending_ = Status::out_of_memory;
    return std::nullopt;
  }

  bool may_go_on() {
    const double now = seconds();
    double time_limit = query_.time_limit.value_or(query_.work_limit ? kInfinity : 1);
    std::optional<std::uint64_t> work_limit = query_.work_limit;
    if (!best_.has_plan()) {
      // Only a deadline that the user has set may cost the first plan.
      const bool has_deadline = query_.time_limit.value_or(0) > 0;
      if (!has_deadline) time_limit = kInfinity;
      if (!has_deadline || work_limit) {
        work_limit = std::max(work_limit.value_or(0), kWorkForFirstPlan);
      }
    }
    if (now >= time_limit) return false;
    double share = now / time_limit;
    if (work_limit) {
      // A first plan that came within the unit after the limit must come again.
      const std::uint64_t work = budget_.work();
      if (work > *work_limit || (work == *work_limit && best_.has_plan())) return false;
      share = std::max(share, double(work) / double(*work_limit));
    }
    if (now >= reported_.seconds + kSecondsBetweenReports) report();
    if (!work_.progress || work_.progress(share)) return true;
    ending_ = Status::cancelled;
    return false;
  }

  void report() {
    if (!query_.improved || !best_.has_plan()) return;
    if (best_.cost == reported_.cost && best_.lower_bound == reported_.lower_bound) return;
    reported_ = {best_.cost, best_.lower_bound, seconds()};
    query_.improved(reported_);
  }

  void write_paths(const FleetGraph& graph, FleetPlan& plan) const {
    plan.cost = best_.cost;
    plan.exact = best_.cost == best_.lower_bound;
    plan.paths.reserve(best_.tracks.size());
    for (const Track& track : best_.tracks) {
      std::vector<Cell>& path = plan.paths.emplace_back(track.size());
      std::ranges::transform(track, path.begin(), [&](Vertex at) { return graph.cell(at); });
      plan.makespan = std::max(plan.makespan, Tick(track.size()) - 1);
    }
  }

  const std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  Finder& finder_;
  const FleetQuery& query_;
  const Work& work_;
  Budget budget_{[this](std::uint64_t) { return may_go_on(); }};
  Incumbent best_;
  Status ending_ = Status::timed_out;  ///< The status if there is neither a plan nor a proof.
  FleetProgress reported_{.cost = kForever};
  double first_seconds_ = 0;
};

}  // namespace
}  // namespace wayfield::detail::fleet

namespace wayfield {

std::optional<std::string> Pathfinder::fleet_refusal(const FleetQuery& query) const {
  auto refusal = detail::fleet::refuse_fleet(data_->model(), query);
  return refusal ? std::optional(std::move(refusal->reason)) : std::nullopt;
}

FleetPlan Pathfinder::fleet(const FleetQuery& query, const Work& work) {
  return data_->answer([&](detail::Finder& finder) {
    return detail::fleet::FleetCall(finder, query, work).answer();
  });
}

}  // namespace wayfield
