// Finding a route in one go.

#include "finder/finder.hpp"
#include "finder/tours/visits.hpp"

namespace wayfield::detail {

Route Finder::route(const Query& query, const Work& work, Wanted wanted) {
  if (linked(kToursPart)) {
    if (!query.visit.empty()) return route_visiting(*this, query, work, wanted);
    if (!query.via_zones.empty()) return route_by_zones(query, work, wanted);
  }
  travel([&] {
    journey.begin(query, wanted);
    const auto advance = [&](std::uint64_t expansions) {
      if (journey.table_changed()) journey.fail(Status::stale);
      return journey.advance(expansions);
    };
    const Status end = run_to_end(work, model().grid(), advance);
    if (end != Status::found) journey.fail(end);
  });
  return std::move(journey.route());
}

Route Finder::route(Cell start, Cell goal) {
  pair_.starts[0] = start;
  pair_.goals[0] = goal;
  return route(pair_, {});
}

}  // namespace wayfield::detail
