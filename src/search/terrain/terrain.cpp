#include "search/terrain/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "grid/class_cost.hpp"
#include "search/terrain/body.hpp"

namespace wayfield::detail {
namespace {

/// Whether every charge is a 32-bit cost of its cell's own, or of its class's.
bool charges_fit_floats(const GridData& grid, const Rules& rules) {
  const LayerView costs(grid.costs);
  const auto fits = [&](double cost) {
    if (cost == kInfinity || cost == 1) return true;
    return !costs && cost < std::numeric_limits<float>::max() && float(cost) == cost;
  };
  return costs.doubles == nullptr && !keeps_away(rules) &&
         std::ranges::all_of(rules.class_costs, fits);
}

template <class T>
void mend_charges(Values& values, const GridData& grid, const Rules& rules,
                  const double* squared_clearance, Rect area) {
  if (!std::holds_alternative<std::vector<T>>(values)) values = std::vector<T>(grid.shape.cells());
  std::vector<T>& charges = *std::get_if<std::vector<T>>(&values);
  const LayerView costs(grid.costs);
  const auto charge_of = [&](Cell cell) {
    const auto [reach, weight] = rules.keep_away;
    const CellId id = grid.shape.id(cell);
    double charge = costs.at(id, 1) * class_cost(rules, grid.class_at(id));
    if (squared_clearance != nullptr && squared_clearance[id] < reach * reach) {
      charge *= 1 + weight * (1 - std::sqrt(squared_clearance[id]) / reach);
    }
    return T(charge);
  };
  const auto store = [&](Cell place, T charge) { charges[grid.shape.id(place)] = charge; };
  if (rules.agent_size == 1) {
    return for_each_cell(area, [&](Cell cell) { store(cell, charge_of(cell)); });
  }
  const auto dearer = [](T one, T other) { return std::max(one, other); };
  fold_squares(grid.shape, grid.shape.around(area, rules.agent_size - 1), rules.agent_size,
               charge_of, dearer, store);
}

}  // namespace

Terrain::Terrain(std::shared_ptr<const GridData> grid, Rules rules)
    : grid_(std::move(grid)),
      rules_(grid_->priced(std::move(rules))),
      isa_(chosen_isa()),
      lengths_(*grid_, rules_),
      footing_(*grid_, rules_) {}

const Profile& Terrain::profile() {
  return profile_.current(*grid_,
                          [&](Profile& profile, Rect) { profile = Profile(*grid_, rules_); });
}

const MoveMasks& Terrain::masks(bool backward) {
  backward = backward && profile().limited;
  return (backward ? backward_masks_ : forward_masks_).current(*grid_, [&](auto& masks, Rect area) {
    masks.mend({*grid_, rules_, footing(), lengths_, profile().limited, backward, isa_},
               footing_.affected_by(area));
  });
}

const std::array<BitPlane, 4>& Terrain::straight_moves() {
  return straight_moves_.current(*grid_, [&](std::array<BitPlane, 4>& planes, Rect area) {
    area = shape().around(footing_.affected_by(area), 1);
    const std::uint8_t* legal = masks().near();
    for (const Move move : {kEast, kSouth, kWest, kNorth}) {
      BitPlane& plane = planes[move / 2];
      if (plane.empty()) plane = BitPlane(shape());
      plane.fill(area, true);
      const auto bit = std::uint8_t(1U << move);
      plane.clear_where(area, [=](std::size_t id) { return (legal[id] & bit) == 0; });
    }
  });
}

LayerView Terrain::charges() {
  if (profile().charged_alike) return {};
  if (!profile().priced_classes && !keeps_away(rules_) && rules_.agent_size == 1)
    return LayerView(grid_->costs);
  return LayerView(charges_.current(*grid_, [&](Values& values, Rect area) {
    const bool near_walls = keeps_away(rules_);
    if (near_walls) area = shape().around(area, grid_->cells_within(rules_.keep_away.reach));
    const auto mend =
        charges_fit_floats(*grid_, rules_) ? mend_charges<float> : mend_charges<double>;
    mend(values, *grid_, rules_, near_walls ? footing_.clearance() : nullptr, area);
  }));
}

const StepCosts& Terrain::step_costs() {
  return step_costs_.current(*grid_, [&](StepCosts& costs, Rect) {
    const Profile& kind = profile();
    costs = {.shape = shape(),
             .lengths = &lengths_,
             .charges = charges(),
             .heights = kind.sloped ? LayerView(grid_->heights) : LayerView(),
             .walk = kind.sloped ? rules_.walk : Walk::distance,
             .z_scale = rules_.z_scale,
             .scale = (kind.charged_alike ? kind.charges.least : 1) *
                      (kind.sloped ? 1 : walking_cost(rules_.walk, 1, 0)),
             .mean_charge = rules_.charge == Charge::mean,
             .turn_cost = rules_.turn_cost};
  });
}

const JumpLanes& Terrain::jump_lanes() {
  return jump_lanes_.current(*grid_, [&](JumpLanes& lanes, Rect area) {
    lanes.mend(footing(), rules_, isa_, footing_.affected_by(area));
  });
}

const Regions& Terrain::regions() {
  if (regions_revision_.load(std::memory_order_acquire) != grid_->revision) {
    const Unforked unforked;
    const std::scoped_lock lock(regions_mutex_);
    if (regions_revision_.load(std::memory_order_relaxed) != grid_->revision) {
      regions_.emplace(footing(), corners_of(rules_) == CutCorners::always, isa_);
      expanded_without_regions_.store(0, std::memory_order_relaxed);
      regions_revision_.store(grid_->revision, std::memory_order_release);
    }
  }
  return *regions_;
}

const Regions* Terrain::regions_if_worthwhile() {
  constexpr std::size_t kCellsForEachExpansion = 8;
  const bool worthwhile = regions_revision_.load(std::memory_order_acquire) == grid_->revision ||
                          expanded_without_regions_.load(std::memory_order_relaxed) >=
                              shape().cells() / kCellsForEachExpansion;
  return worthwhile ? &regions() : nullptr;
}

}  // namespace wayfield::detail
