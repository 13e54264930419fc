// A network where the two ways between places may differ, without the matrix of all pairs. As in
// Boruvka's algorithm (1926), each round joins every tree to the place that is cheapest from it.
//
// One search from all of a tree's places, and one to them, give a lower bound for its pairs with
// each place nearby. Only the places whose bound is low enough then need searches of their own.

#include <algorithm>
#include <atomic>
#include <cmath>

#include "finder/network_parts.hpp"
#include "finder/sweep.hpp"
#include "model/symmetry.hpp"

namespace wayfield::detail {
namespace {

/// A place inside a tree, or the whole tree, and a place outside it.
struct SitePair {
  std::uint32_t inside = 0;
  std::uint32_t outside = 0;
  double there = kInfinity;
  double back = kInfinity;

  [[nodiscard]] double mean() const { return (there + back) / 2; }
};

struct SiteCost {
  std::uint32_t site;
  double cost;
};

/// What every search of one round reads.
struct JoiningRound {
  const NetworkQuery& query;
  std::span<const Site> sites;
  bool symmetric;
  std::vector<std::uint32_t> tree_of;  ///< For each site.
};

/// Finds the cheapest pair that leads out of one tree.
class WayOut {
 public:
  WayOut(Workspace& space, const JoiningRound& round, std::span<const std::uint32_t> members,
         const Work& work)
      : space_(space), round_(round), members_(members), work_(work) {
    space.assign(round.query.blocked, round.query.step_rule);
    for (const std::uint32_t member : members) {
      const std::vector<Cell>& cells = round.sites[member].cells;
      cells_.insert(cells_.end(), cells.begin(), cells.end());
    }
  }

  /// Widens its searches until nothing beyond them could be cheaper.
  Status find(SitePair& best) {
    const double widest = past_rounding(2 * round_.query.max_cost);
    double growth = 1.5;
    for (double radius = std::min(first_radius(), widest);;) {
      const std::size_t earlier = extent_;
      const double nearest_doubt = look(radius, best);
      if (status_ != Status::found || radius == widest) break;
      if (best.mean() < kInfinity) {
        const double enough = past_rounding(2 * best.mean() - nearest_doubt);
        if (enough > radius) look(std::min(enough, widest), best);
        break;
      }
      // A search that has stopped growing has met dear ground, or is shut in.
      growth = extent_ > earlier + earlier / 8 ? 1.5 : growth * growth;
      const bool give_up = growth > 1e6 || extent_ > space_.model->shape().cells() / 2;
      radius = give_up ? widest : std::min(radius * growth, widest);
    }
    return status_;
  }

  [[nodiscard]] bool exact() const { return exact_; }

 private:
  [[nodiscard]] bool is_inside(std::size_t site) const {
    return round_.tree_of[site] == round_.tree_of[members_.front()];
  }

  /// A guess: the straight way to the nearest other place, at the price of a cheap step.
  [[nodiscard]] double first_radius() const {
    double squared = kInfinity;
    for (std::size_t site = 0; site < round_.sites.size(); ++site) {
      const Rect other = round_.sites[site].box;
      if (other.empty() || is_inside(site)) continue;
      for (const std::uint32_t member : members_) {
        const Rect own = round_.sites[member].box;
        const double x = std::max({0, other.x - right(own), own.x - right(other)}) + 1;
        const double y = std::max({0, other.y - bottom(own), own.y - bottom(other)}) + 1;
        squared = std::min(squared, x * x + y * y);
        if (!space_.model->spans_floors()) continue;
        // Rows that are far apart in the grid may be neighbours on two floors.
        const GridData& grid = space_.model->grid();
        const double cells =
            grid.distance(round_.sites[site].cells[0], round_.sites[member].cells[0]) /
                grid.cell_size(0).x +
            1;
        squared = std::min(squared, cells * cells);
      }
    }
    Model& model = *space_.model;
    const StepCosts& costs = model.step_costs();
    double step = costs.straight() * (costs.charges ? model.profile().typical_low_charge : 1);
    const StepGraph graph(model, false, space_.active_obstacles(), space_.active_rule());
    graph.for_each_edge(cells_.front(), [&](Edge edge) {
      if (const double price = graph.price(cells_.front(), edge);
          price > 0 && edge.move != kLinkMove) {
        step = std::min(step, price);
      }
    });
    return std::sqrt(squared) * step;
  }

  /// The sites within a radius of some cells, on one side of the tree's border, in order.
  std::vector<SiteCost> reach(const std::vector<Cell>& cells, bool backward, double radius,
                              bool inside) {
    if (status_ == Status::found) {
      status_ = sweep(space_, {cells, radius}, backward, work_, [](Task&) {});
    }
    if (status_ != Status::found) return {};
    exact_ = exact_ && space_.relay.finisher().exact();
    const Rect bounds = space_.labels.bounds_of_reached();
    const Shape shape = space_.model->shape();
    std::vector<SiteCost> reached;
    for (std::uint32_t site = 0; site < round_.sites.size(); ++site) {
      const Site& place = round_.sites[site];
      if (is_inside(site) != inside || intersection(bounds, place.box).empty()) continue;
      double cost = kInfinity;
      for (const Cell cell : place.cells) {
        cost = std::min(cost, space_.labels.cost_if_reached(shape.id(cell)));
      }
      if (cost < kInfinity) reached.push_back({site, cost});
    }
    return reached;
  }

  /// Calls `both(site, there, back)` for the sites that are in both lists. Returns the least cost
  /// of the others.
  static double match(std::span<const SiteCost> there, std::span<const SiteCost> back,
                      const auto& both) {
    double least = kInfinity;
    auto other = back.begin();
    for (const auto [site, cost] : there) {
      for (; other != back.end() && other->site < site; ++other) {
        least = std::min(least, other->cost);
      }
      if (other != back.end() && other->site == site) {
        both(site, cost, (other++)->cost);
      } else {
        least = std::min(least, cost);
      }
    }
    for (; other != back.end(); ++other) least = std::min(least, other->cost);
    return least;
  }

  /// Improves on `best` among the places that are within a radius both ways. Every other pair has
  /// a way that costs more than the radius, and neither way is cheaper than the result.
  double look(double radius, SitePair& best) {
    const std::vector<SiteCost> there = reach(cells_, false, radius, false);
    extent_ = space_.labels.extent();
    if (there.empty()) return 0;
    const std::vector<SiteCost> back =
        round_.symmetric ? there : reach(cells_, true, radius, false);
    extent_ += space_.labels.extent();
    std::vector<SitePair> bounds;
    const double doubt = match(there, back, [&](std::uint32_t site, double out, double in) {
      bounds.push_back({members_.front(), site, out, in});
    });
    std::ranges::sort(bounds, {},
                      [](const SitePair& one) { return std::pair(one.mean(), one.outside); });
    const double most = inclusive(std::min(radius, round_.query.max_cost));
    for (const SitePair& bound : bounds) {
      if (bound.mean() > most || past_ties(bound.mean()) >= best.mean()) break;
      const SitePair pair =
          members_.size() == 1 ? bound : price(bound, std::min(most, best.mean()));
      if (pair.mean() <= most && pair.mean() < best.mean()) best = pair;
    }
    return std::min(doubt, radius);
  }

  /// The cheapest pair with the outside place of a bound, unless that costs more than `most`.
  SitePair price(const SitePair& bound, double most) {
    const std::vector<Cell>& cells = round_.sites[bound.outside].cells;
    // Fields that are not exact differ a little by the end from which they are searched.
    const double both = exact_ ? past_rounding(2 * most) : 2.5 * most;
    const std::vector<SiteCost> there = reach(cells, true, both - bound.back, true);
    const std::vector<SiteCost> back =
        round_.symmetric || there.empty() ? there : reach(cells, false, both - bound.there, true);
    SitePair best;
    match(there, back, [&](std::uint32_t site, double out, double in) {
      if (const SitePair pair{site, bound.outside, out, in}; pair.mean() < best.mean()) best = pair;
    });
    return best;
  }

  Workspace& space_;
  const JoiningRound& round_;
  std::span<const std::uint32_t> members_;
  const Work& work_;
  std::vector<Cell> cells_;  ///< Those of all the members.
  std::size_t extent_ = 0;   ///< Of the latest searches from and to them.
  Status status_ = Status::found;
  bool exact_ = true;
};

/// The members of each tree that may yet be joined to another, but for the largest. That one is
/// the slowest to search from, and the others will find it.
std::vector<std::vector<std::uint32_t>> trees_to_join(const JoiningRound& round,
                                                      const std::vector<bool>& finished) {
  std::vector<std::vector<std::uint32_t>> trees(round.sites.size());
  for (std::uint32_t site = 0; site < round.sites.size(); ++site) {
    const std::uint32_t tree = round.tree_of[site];
    if (!finished[tree] && !round.sites[site].cells.empty()) trees[tree].push_back(site);
  }
  std::ranges::max_element(trees, {}, &std::vector<std::uint32_t>::size)->clear();
  std::erase_if(trees, [](const auto& members) { return members.empty(); });
  return trees;
}

}  // namespace

Status join_by_pairs(Finder& finder, const NetworkQuery& query, std::span<const Site> sites,
                     const Work& work, Network& network) {
  const bool symmetric = is_symmetric(finder.model(), finder.space.field_request().features);
  JoiningRound round{query, sites, symmetric, std::vector<std::uint32_t>(sites.size())};
  JoinedSites joined(sites.size());
  std::vector<bool> finished(sites.size());
  // A round takes about as long as the next, and leaves about a third of the trees.
  const double share = 1 / std::ceil(std::log(double(sites.size())));
  for (double done = 0;; done = std::min(1.0, done + share)) {
    for (std::uint32_t site = 0; site < sites.size(); ++site)
      round.tree_of[site] = joined.root(site);
    const auto trees = trees_to_join(round, finished);
    if (trees.empty()) return Status::found;

    std::vector<SitePair> pairs(trees.size());
    std::atomic<bool> exact = true;
    const auto find = [&](Finder& own, std::size_t tree, const Work& inner) {
      WayOut way(own.space, round, trees[tree], inner);
      const Status status = way.find(pairs[tree]);
      if (!way.exact()) exact = false;
      return status;
    };
    const Status status = share_long_jobs(finder, trees.size(),
                                          part_of(work, done, std::min(1.0, done + share)), find);
    if (status != Status::found) return status;
    network.exact = network.exact && exact;

    for (std::size_t tree = 0; tree < trees.size(); ++tree) {
      const auto [inside, outside, there, back] = pairs[tree];
      if (pairs[tree].mean() == kInfinity) {
        finished[trees[tree].front()] = true;
      } else if (joined.join(inside, outside)) {
        // Pairs that would close a ring all cost the same, so it is no matter which is left out.
        network.routes.push_back({std::min(inside, outside),
                                  std::max(inside, outside),
                                  {},
                                  inside < outside ? back : there});
      }
    }
  }
}

}  // namespace wayfield::detail
