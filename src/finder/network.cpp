// A network: its pairs, then their routes, then their corridors.

#include <algorithm>
#include <atomic>
#include <mutex>
#include <tuple>

#include "finder/corridor_cells.hpp"
#include "finder/end_spots.hpp"
#include "finder/network_parts.hpp"
#include "finder/refusals.hpp"
#include "finder/sweep.hpp"
#include "model/symmetry.hpp"

namespace wayfield::detail {
namespace {

std::vector<Site> sites_of(const NetworkQuery& query, Workspace& space) {
  const EndSpots spots(*space.model, space.obstacles, query.offsets, EndSpots::Use::field);
  const bool zoned = !query.zones.empty();
  std::vector<Site> sites(zoned ? std::ranges::max(query.zones) + 1 : query.places.size());
  for (std::size_t i = 0; i < query.places.size(); ++i) {
    const std::optional<Spot> spot = spots.find(query.places[i], i);
    if (!spot) continue;
    Site& site = sites[zoned ? query.zones[i] : i];
    site.cells.push_back(spot->cell);
    if (!query.offsets.empty()) site.offsets.push_back(spot->offset);
    site.box = including(site.box, spot->cell);
  }
  return sites;
}

Query query_between(const NetworkQuery& query, const Site& from, const Site& to) {
  Query between{.starts = from.cells,
                .goals = to.cells,
                .blocked = query.blocked,
                .start_offsets = from.offsets,
                .goal_offsets = to.offsets};
  between.step_rule = borrowed(query.step_rule);
  return between;
}

/// Where fields are not exact, one may reach a place that no route does, which is no failure.
Status failure_in(Status status) { return status == Status::unreachable ? Status::found : status; }

Status find_missing_routes(Finder& finder, const NetworkQuery& query, std::span<const Site> sites,
                           bool symmetric, const Work& work, std::vector<NetworkRoute>& pairs) {
  const auto find = [&](Finder& own, std::size_t number, const Work& inner) {
    auto& [from, to, route, back_cost] = pairs[number];
    if (!route.path.empty()) return Status::found;
    route = own.route(query_between(query, sites[from], sites[to]), inner);
    if (symmetric) back_cost = route.cost;
    if (symmetric || !route || (route.exact && query.offsets.empty()))
      return failure_in(route.status);
    const Route back = own.route(query_between(query, sites[to], sites[from]), inner, Wanted::cost);
    back_cost = back.cost;
    return failure_in(back.status);
  };
  const Status status = share_long_jobs(finder, pairs.size(), work, find);
  std::erase_if(pairs, [](const NetworkRoute& pair) { return pair.mean_cost() == kInfinity; });
  return status;
}

Status find_corridors(Finder& finder, const NetworkQuery& query, std::span<const Site> sites,
                      bool symmetric, const Work& work, Network& network) {
  const std::size_t ways = symmetric ? 1 : 2;
  CorridorUnion all(finder.model(), 0);
  std::mutex mutex;
  const auto find = [&](Finder& own, std::size_t number, const Work& inner) {
    const NetworkRoute& pair = network.routes[number / ways];
    const Site& from = sites[number % ways == 0 ? pair.from : pair.to];
    const Site& to = sites[number % ways == 0 ? pair.to : pair.from];
    const Corridor corridor = own.corridor(query_between(query, from, to), *query.slack, inner);
    const std::scoped_lock lock(mutex);
    if (corridor) all.add(corridor);
    return corridor.status;
  };
  const Status status = share_long_jobs(finder, network.routes.size() * ways, work, find);
  if (status == Status::found) all.finish(network.corridors, network.covered);
  return status;
}

void sum_up(std::span<const Site> sites, Network& network) {
  std::ranges::sort(network.routes, {}, [](const NetworkRoute& pair) {
    return std::tuple(pair.mean_cost(), pair.from, pair.to);
  });
  JoinedSites joined(sites.size());
  for (const NetworkRoute& pair : network.routes) {
    joined.join(pair.from, pair.to);
    network.cost += pair.mean_cost();
    network.exact = network.exact && pair.route.exact;
  }
  network.trees.assign(sites.size(), -1);
  std::int32_t trees = 0;
  for (std::uint32_t site = 0; site < sites.size(); ++site) {
    if (sites[site].cells.empty()) continue;
    const std::uint32_t first = joined.root(site);
    network.trees[site] = first == site ? trees++ : network.trees[first];
  }
}

}  // namespace

Status share_long_jobs(Finder& finder, std::size_t count, const Work& work,
                       const std::function<Status(Finder&, std::size_t, const Work&)>& job) {
  std::atomic<Status> status = Status::found;
  const auto note = [&](Status end) {
    Status none = Status::found;
    status.compare_exchange_strong(none, end);
    return status == Status::found;
  };
  // Only the caller's thread reports, and it alone uses `done`.
  double done = 0;
  const std::uint64_t revision = finder.model().grid().revision;
  const auto report = [&](double share) {
    if (work.progress && !work.progress(done = share)) return note(Status::cancelled);
    return note(finder.model().grid().revision == revision ? Status::found : Status::stale);
  };
  note(finder.share_out(count, {work.threads, report}, [&](Finder& own, std::size_t index) {
    Work inner;
    if (work.progress) {
      inner.progress = [&](double) { return &own == &finder ? report(done) : note(Status::found); };
    }
    if (status == Status::found) note(job(own, index, inner));
  }));
  return status;
}

Network Finder::network(const NetworkQuery& query, const Work& work) {
  if (const auto refusal = refuse_network(model(), query)) return {refusal->status};
  space.assign(query.blocked, query.step_rule);
  const std::vector<Site> sites = sites_of(query, space);
  const Features features = space.field_request().features;
  const bool symmetric = is_symmetric(model(), features);
  const double share = query.slack ? 0.4 : 1;

  Network network{.status = Status::found, .exact = query.offsets.empty()};
  Status status = Status::found;
  if (std::ranges::count_if(sites, [](const Site& site) { return !site.cells.empty(); }) > 1) {
    const auto join =
        symmetric && (features & (kTurns | kLegs)) == 0 ? join_by_catchments : join_by_pairs;
    status = join(*this, query, sites, part_of(work, 0, 0.9 * share), network);
  }
  if (status == Status::found) {
    status = find_missing_routes(*this, query, sites, symmetric, part_of(work, 0.9 * share, share),
                                 network.routes);
  }
  if (status == Status::found && query.slack) {
    status = find_corridors(*this, query, sites, symmetric, part_of(work, share, 1), network);
  }
  if (status != Status::found) return {status};
  sum_up(sites, network);
  return network;
}

}  // namespace wayfield::detail
