// An order for a vehicle, where its legs cannot all be measured in each heading. Each leg is driven
// once, in the headings that suit it best. The swing from the end of one to the start of the next
// is then priced as on open ground, where Dubins' path to a far point is longer than the straight
// line by the radius times (angle - sin angle).

#include <atomic>
#include <cmath>
#include <numbers>

#include "base/parallel.hpp"
#include "finder/tours/visits.hpp"
#include "lattice/motions.hpp"
#include "lattice/path_piece.hpp"
#include "model/charges.hpp"

namespace wayfield::detail {
namespace {

struct DrivenLeg {
  double cost = kInfinity;
  Heading leaves = 0;
  Heading arrives = 0;
};

double cost_of_swing(Model& model, Heading from, Heading to) {
  const Rules& rules = model.rules();
  const double angle =
      std::abs(std::remainder(angle_of_heading(to) - angle_of_heading(from), 2 * std::numbers::pi));
  const double charge = model.profile().charges.least * level_cost(model.grid(), rules);
  return charge * rules.turn_radius.value_or(0) * (angle - std::sin(angle)) +
         rules.angle_cost * angle / (90 * kDegree) + (from == to ? 0 : rules.turn_cost);
}

}  // namespace

Toured likely_tour_by_headings(Finder& finder, const Query& query, std::span<const Cell> places,
                               const TourEnds& ends, const TourCosts& dearest, const Work& work) {
  const Stop count = dearest.stops();
  std::vector<DrivenLeg> legs(std::size_t{count} * count);
  const auto drive = [&](Finder& own, std::size_t i) {
    const auto from = Stop(i / count);
    const auto to = Stop(i % count);
    if (from == to || dearest(from, to) < 0) return;
    const Route route =
        own.route({.starts = from == 0 ? ends.starts.cells : std::vector{places[from - 1]},
                   .goals = to == 0 && !ends.goals.cells.empty()
                                ? ends.goals.cells
                                : std::vector{places[(to == 0 ? from : to) - 1]},
                   .max_cost = dearest(from, to),
                   .blocked = query.blocked,
                   .start_heading = from == 0 ? query.start_heading : std::nullopt,
                   .goal_heading = to == 0 ? query.goal_heading : std::nullopt},
                  {});
    if (!route) return;
    legs[i] = {route.cost, nearest_heading(route.poses.front().heading),
               nearest_heading(route.poses.back().heading)};
  };
  const Status status = finder.share_out(legs.size(), part_of(work, 0, 0.8), drive);
  if (status != Status::found) return {status};

  std::vector<Stop> first{0};
  for (Stop place = 0; place < count; ++place) first.push_back(1 + place * kPoseHeadings);
  TourCosts costs(first.back(), kInfinity);
  for (Stop from = 0; from < count; ++from) {
    for (Stop to = 0; to < count; ++to) {
      const DrivenLeg& leg = legs[std::size_t{from} * count + to];
      const bool swings = from != 0 && (to != 0 || !ends.goals.cells.empty() || query.goal_heading);
      for (Stop stop = first[from]; stop < first[from + 1]; ++stop) {
        costs(stop, to == 0 ? 0 : first[to] + leg.arrives) =
            leg.cost +
            (swings ? cost_of_swing(finder.model(), Heading(stop - first[from]), leg.leaves) : 0);
      }
    }
  }
  return cheapest_tour(std::move(costs), first, part_of(work, 0.8, 1));
}

}  // namespace wayfield::detail
