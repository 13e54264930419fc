// What cannot go with places to visit.

#include <algorithm>

#include "finder/tours/visits.hpp"

namespace wayfield::detail {

std::optional<Refusal> refuse_visits(Model& model, const Query& query) {
  // Each start of a round trip has a best order of its own.
  constexpr std::size_t kMostHomes = 16;
  constexpr double kMostCellsInRange = 4e6;
  const auto invalid = [](std::string why) {
    return Refusal{Status::invalid_query, std::move(why)};
  };
  const auto unsupported = [](std::string why) {
    return Refusal{Status::unsupported, std::move(why)};
  };
  if (!linked(kToursPart) && !query.via_zones.empty()) return unsupported(left_out("`via_zones`"));
  if (query.visit.empty()) {
    if (!query.round_trip) return std::nullopt;
    return invalid("a `round_trip` needs places to `visit`");
  }
  if (!linked(kToursPart)) return unsupported(left_out("places to `visit`"));
  if (query.round_trip && !query.goals.empty()) {
    return invalid(
        "a `round_trip` ends at its start, so it takes no goal; leave out one of the two");
  }
  if (query.visit.size() > kMostPlacesToVisit) {
    return unsupported("there are " + std::to_string(query.visit.size()) +
                       " places to `visit`, but the most is " + std::to_string(kMostPlacesToVisit) +
                       "; share them among several routes");
  }
  if (query.within && *query.within >= 0) {
    const double side = 2.0 * model.grid().cells_within(*query.within) + model.rules().agent_size;
    const int floors = model.spans_floors() ? 2 * model.grid().floors_within(*query.within) + 1 : 1;
    const double each = std::min(side * side * floors, double(model.shape().cells()));
    if (each * double(query.visit.size()) > kMostCellsInRange) {
      return unsupported(
          "`within` takes in more than 4 million cells around the places to `visit`; give a "
          "shorter distance, or fewer places");
    }
  }
  if (query.round_trip && query.starts.size() > kMostHomes) {
    return unsupported("a `round_trip` may begin at any of up to " + std::to_string(kMostHomes) +
                       " cells, but there are " + std::to_string(query.starts.size()) +
                       "; give fewer starts");
  }
  if (!query.via.empty()) {
    return unsupported(
        "`via` fixes the order of its places, and `visit` finds one; give them all to one of the "
        "two");
  }
  if (query.closest) {
    return unsupported(
        "`closest` cannot go with `visit`, which passes every place or names those out of reach; "
        "use `within` for a blocked place or goal");
  }
  if (model.profile().has(kVehicle) && query.visit.size() > kMostExactVisits) {
    return unsupported("a vehicle with a `turn_radius` can `visit` at most " +
                       std::to_string(kMostExactVisits) +
                       " places; find their order without one, and give them as `via`");
  }
  return std::nullopt;
}

}  // namespace wayfield::detail
