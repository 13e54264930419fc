// How the ways of a journey's legs become its route.

#include <utility>

#include "finder/journey.hpp"
#include "finder/sight.hpp"

namespace wayfield::detail {
namespace {

/// A leg begins with the pose at which the last one ended, and tells which way it goes from there.
void append_poses(std::span<const CellPose> leg, std::vector<CellPose>& poses) {
  if (!poses.empty() && leg.size() < 2) return;
  if (!poses.empty()) poses.pop_back();
  poses.insert(poses.end(), leg.begin(), leg.end());
}

}  // namespace

void Journey::join_legs() {
  // From the last leg back, keep the way that arrives as the next one departs.
  auto kept = ways_.end() - 1;
  for (auto way = kept; way != ways_.begin();) {
    --way;
    if (way->leg + 1 == kept->leg && way->arrival.state == kept->arrival.departure) {
      std::swap(*--kept, *way);
    }
  }
  for (LegWay& way : std::span(kept, ways_.end())) {
    if (query_->smooth) {
      if (way.leg == 0) route_.waypoints.push_back(way.path.front());
      Sight(model_, space_.obstacles).smooth(way.path, way.links, route_.waypoints);
    }
    for (const auto [step, link] : way.links) route_.links.push_back({route_.steps() + step, link});
    route_.exact = route_.exact && way.exact;
    append_poses(way.poses, route_.poses);
    if (way.leg == 0) {
      route_.path = std::move(way.path);
      route_.points = std::move(way.points);
      route_.breaks = std::move(way.breaks);
      continue;
    }
    route_.path.insert(route_.path.end(), way.path.begin() + 1, way.path.end());
    if (way.points.empty()) continue;
    for (const std::size_t after : way.breaks)
      route_.breaks.push_back(route_.points.size() - 1 + after);
    route_.points.insert(route_.points.end(), way.points.begin() + 1, way.points.end());
  }
  route_.status = settling_for_closest_ ? Status::closest : Status::found;
  route_.cost = cost_so_far_;
  route_.start_heading = query_->start_heading;
  route_.goal_heading = query_->goal_heading;
  stage_ = Stage::done;
  if (timed()) begin_timing();
}

}  // namespace wayfield::detail
