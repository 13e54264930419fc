// `Pathfinder::fleet`: from a query to a problem for the solvers, their limits, and their answer.

#include <algorithm>
#include <chrono>

#include "base/parallel.hpp"
#include "finder/finder.hpp"
#include "fleet/assignment.hpp"
#include "fleet/fleet_refusals.hpp"
#include "fleet/schedule.hpp"
#include "fleet/sweeps.hpp"

namespace wayfield::detail::fleet {
namespace {

/// The search for a first plan may do this much work whatever the `work_limit`.
constexpr std::uint64_t kWorkForFirstPlan = 10'000;
constexpr double kSecondsBetweenReports = 0.05;

class FleetCall {
 public:
  FleetCall(const FleetQuery& query, const Work& work)
      : query_(query),
        work_(work),
        time_limit_(query.time_limit.value_or(query.work_limit ? kInfinity : 1)) {}

  FleetPlan answer(Model& model) {
    if (auto refusal = refuse_fleet(model, query_)) {
      return {.status = refusal->status, .stuck = std::move(refusal->agents)};
    }
    const FleetGraph graph(model, query_.blocked);
    if (!within_memory([&] { solve(graph); })) ending_ = Status::out_of_memory;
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

  void solve(const FleetGraph& graph) {
    Problem problem{graph, {}, {}, {}};
    for (const Cell cell : query_.starts) problem.starts.push_back(graph.vertex(cell));
    problem.choices = choices_in(query_, graph);
    if (problem.choices.empty()) {
      for (const Cell cell : query_.goals) problem.goals.push_back(graph.vertex(cell));
    } else if (!assign_goals(problem, budget_, best_)) {
      return;
    }
    if (!measure(problem)) return;
    if (!problem.choices.empty()) even_out_goals(problem, budget_);
    best_.on_first_plan = [this] {
      first_seconds_ = seconds();
      report();
      if (!may_go_on()) budget_.end();
    };
    if (problem.agents() == 0) best_.offer({});
    if (!best_.settled()) run_solvers(problem, query_.seed, budget_, best_);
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
    if (status == Status::out_of_memory) ending_ = status;
    if (status != Status::found) return false;
    for (std::size_t agent = 0; agent < problem.agents(); ++agent) {
      const int alone = problem.distances[agent][problem.starts[agent]];
      if (alone == Distances::kFar) {
        best_.stuck.push_back(agent);
      } else {
        best_.lower_bound += alone;
      }
    }
    best_.impossible = !best_.stuck.empty();
    return true;
  }

  bool may_go_on() {
    const double now = seconds();
    if (now >= time_limit_) return false;
    double share = now / time_limit_;
    if (query_.work_limit) {
      const std::uint64_t limit =
          std::max(*query_.work_limit, best_.has_plan() ? 0 : kWorkForFirstPlan);
      if (budget_.work() >= limit) return false;
      share = std::max(share, double(budget_.work()) / double(limit));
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
  const FleetQuery& query_;
  const Work& work_;
  const double time_limit_;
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
    return detail::fleet::FleetCall(query, work).answer(finder.model());
  });
}

}  // namespace wayfield
