// Many queries at once, on as many threads as the caller allows.

#include <algorithm>
#include <atomic>

#include "finder/finder.hpp"
#include "finder/refusals.hpp"
#include "search/parallel.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield {

using detail::Finder;

Status Finder::share_out(std::size_t count, const Work& work,
                         const std::function<void(Finder&, std::size_t)>& job) {
  const bool had_memory = within_memory([&] {
    while (helpers_.size() + 1 < thread_count(work, count)) helpers_.push_back(sibling());
  });
  if (!had_memory) return Status::out_of_memory;
  return in_parallel(count, work, [&](unsigned thread, std::size_t index) {
    job(thread == 0 ? *this : *helpers_[thread - 1], index);
  });
}

Status Pathfinder::for_each_route(std::span<const Query> queries,
                                  const std::function<void(std::size_t, Route&)>& each,
                                  const Work& work) {
  return data_->share_out(queries.size(), work, [&](Finder& finder, std::size_t index) {
    Route route = finder.route(queries[index], {});
    each(index, route);
  });
}

std::vector<Route> Pathfinder::routes(std::span<const Query> queries, const Work& work) {
  std::vector<Route> answers(queries.size(), {.status = Status::cancelled});
  const auto keep = [&](std::size_t index, Route& route) { answers[index] = std::move(route); };
  if (for_each_route(queries, keep, work) == Status::out_of_memory) {
    for (Route& route : answers) {
      if (route.status == Status::cancelled) route.status = Status::out_of_memory;
    }
  }
  return answers;
}

Matrix Pathfinder::matrix(std::span<const Cell> starts, std::span<const Cell> goals,
                          const Work& work) {
  detail::Terrain& terrain = data_->terrain();
  for (const auto cells : {starts, goals}) {
    if (detail::refuse_outside(terrain.shape(), "", cells)) return {Status::out_of_bounds};
  }
  Matrix matrix{.rows = starts.size(), .columns = goals.size()};
  if (!detail::within_memory([&] { matrix.costs.resize(starts.size() * goals.size()); })) {
    return {Status::out_of_memory};
  }
  std::atomic<bool> short_of_memory = false;
  const auto note = [&](Status status) {
    if (status == Status::out_of_memory) short_of_memory = true;
  };

  // One field serves a whole row or column, and takes about as long as this many routes.
  const std::size_t routes_for_a_field = terrain.profile().countable ? 100 : 3;
  if (std::max(starts.size(), goals.size()) <= routes_for_a_field) {
    matrix.status =
        data_->share_out(matrix.costs.size(), work, [&](Finder& finder, std::size_t at) {
          const Route route = finder.route(starts[at / goals.size()], goals[at % goals.size()]);
          matrix.costs[at] = route.cost;
          note(route.status);
        });
  } else {
    const bool backward = goals.size() < starts.size();
    const auto sources = backward ? goals : starts;
    const auto others = backward ? starts : goals;
    matrix.status = data_->share_out(sources.size(), work, [&](Finder& finder, std::size_t source) {
      const Field field = finder.field({{sources[source]}}, backward, {});
      for (std::size_t other = 0; other < others.size(); ++other) {
        const std::size_t at =
            backward ? other * goals.size() + source : source * goals.size() + other;
        matrix.costs[at] = field.cost(others[other]);
      }
      note(field.status());
    });
  }
  if (short_of_memory) return {Status::out_of_memory};
  if (!matrix) return {matrix.status};
  return matrix;
}

}  // namespace wayfield
