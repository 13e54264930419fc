#include "wayfield/planner.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "finder/finder.hpp"
#include "finder/time_slices.hpp"
#include "wayfield/search.hpp"

namespace wayfield {

struct detail::PlannerData {
  /// A request's place in the queue. The least goes first.
  using Rank = std::pair<double, Ticket>;
  static Rank rank_of(Ticket ticket, double priority) {
    return {std::isnan(priority) ? kInfinity : -priority, ticket};
  }

  struct Pending {
    Rank rank;
    Query query;
  };
  struct Lane {
    Ticket ticket = 0;  ///< 0 while it is free.
    std::optional<Search> search{};
  };

  [[nodiscard]] Lane* lane_of(Ticket ticket) {
    const auto lane = std::ranges::find(lanes, ticket, &Lane::ticket);
    return lane == lanes.end() ? nullptr : &*lane;
  }

  /// The lane of the first request, which may take it from the last that has one. Some request is
  /// pending.
  Lane& next_lane() {
    const Ticket first = queue.begin()->second;
    if (Lane* lane = lane_of(first)) return *lane;
    Lane* lane = lane_of(0);
    if (lane == nullptr) {
      lane = &*std::ranges::max_element(
          lanes, {}, [&](const Lane& busy) { return pending.at(busy.ticket).rank; });
    }
    const Query& query = pending.at(first).query;
    if (lane->search) {
      lane->search->restart(query);
    } else {
      lane->search.emplace(pathfinder, query);
    }
    lane->ticket = first;
    return *lane;
  }

  /// Gives one slice to the request whose turn it is, and returns the expansions that it made.
  std::uint64_t work_on_one(std::uint64_t expansions) {
    Lane& lane = next_lane();
    Search& search = *lane.search;
    const std::uint64_t before = search.route().expanded;
    if (search.advance(expansions)) {
      plans.push_back({lane.ticket, search.route()});
      drop(lane.ticket);
    }
    return search.route().expanded - before;
  }

  bool drop(Ticket ticket) {
    const auto request = pending.find(ticket);
    if (request == pending.end()) return false;
    queue.erase(request->second.rank);
    pending.erase(request);
    if (Lane* lane = lane_of(ticket)) lane->ticket = 0;
    return true;
  }

  Pathfinder pathfinder;
  Ticket last_ticket = 0;
  std::map<Ticket, Pending> pending{};
  std::set<Rank> queue{};
  /// The second takes memory only once a request has interrupted another.
  std::array<Lane, 2> lanes{};
  std::vector<Plan> plans{};
};

Planner::Planner(const Pathfinder& pathfinder)
    : data_(std::make_unique<detail::PlannerData>(detail::PlannerData{pathfinder})) {
  // Otherwise the first frame would make these for the whole grid.
  detail::Model& model = detail::Access::inside(pathfinder)->model();
  if (model.has_masks()) std::ignore = model.masks();
  if (model.suits_volume_regions()) std::ignore = model.volume_regions(true);
  std::ignore = model.step_costs();
}
Planner::Planner(Planner&& other) noexcept = default;
Planner& Planner::operator=(Planner&& other) noexcept = default;
Planner::~Planner() = default;

Ticket Planner::request(Query query, double priority) {
  const Ticket ticket = ++data_->last_ticket;
  const auto rank = detail::PlannerData::rank_of(ticket, priority);
  data_->pending.emplace(ticket, detail::PlannerData::Pending{rank, std::move(query)});
  data_->queue.insert(rank);
  return ticket;
}

bool Planner::set_priority(Ticket ticket, double priority) {
  const auto request = data_->pending.find(ticket);
  if (request == data_->pending.end()) return false;
  auto entry = data_->queue.extract(request->second.rank);
  entry.value() = request->second.rank = detail::PlannerData::rank_of(ticket, priority);
  data_->queue.insert(std::move(entry));
  return true;
}

bool Planner::cancel(Ticket ticket) {
  return data_->drop(ticket) ||
         std::erase_if(data_->plans, [&](const Plan& plan) { return plan.ticket == ticket; }) != 0;
}

bool Planner::run(std::chrono::duration<double> time) {
  // Beginning and ending a request is work that no expansion counts, so the clock is read between.
  return detail::advance_for(time, [&](std::uint64_t expansions) {
    if (expansions != 0 && !data_->queue.empty()) data_->work_on_one(expansions);
    return data_->queue.empty();
  });
}

bool Planner::advance(std::uint64_t expansions) {
  while (expansions != 0 && !data_->queue.empty()) {
    expansions -= std::clamp<std::uint64_t>(data_->work_on_one(expansions), 1, expansions);
  }
  return data_->queue.empty();
}

std::vector<Plan> Planner::collect() { return std::exchange(data_->plans, {}); }

std::size_t Planner::pending() const { return data_->queue.size(); }

}  // namespace wayfield
