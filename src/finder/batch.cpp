// Many queries at once, on as many threads as the caller allows.

#include "base/parallel.hpp"
#include "finder/finder.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield {

using detail::Finder;

Status Finder::share_out(std::size_t count, const Work& work,
                         const std::function<void(Finder&, std::size_t)>& job) {
  while (helpers_.size() + 1 < thread_count(work, count)) helpers_.push_back(sibling());
  return in_parallel(count, work, [&](unsigned thread, std::size_t index) {
    job(thread == 0 ? *this : *helpers_[thread - 1], index);
  });
}

Status Pathfinder::for_each_route(std::span<const Query> queries,
                                  const std::function<void(std::size_t, Route&)>& each,
                                  const Work& work) {
  const auto job = [&](Finder& finder, std::size_t index) {
    Route route = finder.route(queries[index], {});
    each(index, route);
  };
  return data_->answer([&](Finder& finder) { return finder.share_out(queries.size(), work, job); });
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

}  // namespace wayfield
