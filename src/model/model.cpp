#include "model/model.hpp"

#include <algorithm>
#include <utility>

#include "model/body.hpp"
#include "model/far_steps.hpp"

namespace wayfield::detail {
namespace {

Rules in_steps(const GridData& grid, Rules rules) {
  if (grid.all_driven) rules.walk = Walk::distance;
  if (!rules.walk_table.empty()) {
    const auto [lowest, highest] = std::ranges::minmax(rules.walk_table, {}, &GradeCost::grade);
    rules.max_uphill = std::min(rules.max_uphill, highest.grade);
    rules.max_downhill = std::min(rules.max_downhill, -lowest.grade);
  }
  // The radius then pads the footprint, which need not lie around the cell that it stands at.
  if (!rules.footprint.empty()) rules.radius = 0;
  rules.moves = moves_on_floor(grid, rules);
  if (rules.moves != kAnyAngle) return rules;
  rules.moves = 8;
  if (rules.radius > 0) rules.cut_corners = CutCorners::never;
  // Switchbacks get up a slope that is too steep for a step.
  rules.max_uphill = rules.max_downhill = kInfinity;
  return rules;
}

void allow_for_shapes(Model& model, Regions& regions) {
  const Rect whole = model.shape().whole();
  std::vector<std::pair<Cell, Cell>> steps;
  const FarSteps far(model, false, nullptr);
  far.for_each_gate(whole, [&](Cell gate) {
    far.for_each(gate, [&](Edge edge) { steps.emplace_back(gate, edge.to); });
  });
  std::vector<Cell> barriers;
  if (model.barriers() != nullptr) {
    model.barriers()->marked().for_each_near_set(whole, 0, [&](Cell cell) {
      if (far.stands(cell)) barriers.push_back(cell);
    });
  }
  // Runs down the columns of hexagons are barred where one floor ends.
  const GridData& grid = model.grid();
  for (int z = 1; shoves_columns(grid.hex) && z < grid.floors; ++z) {
    for_each_cell({0, z * grid.floor_rows, whole.width, 1}, [&](Cell cell) {
      if (far.stands(cell)) barriers.push_back(cell);
    });
  }
  regions.allow_for(steps, barriers, model.footing());
}

}  // namespace

Model::Model(std::shared_ptr<const GridData> grid, Rules rules)
    : grid_(std::move(grid)),
      given_rules_(grid_->settled(std::move(rules))),
      rules_(in_steps(*grid_, given_rules_)),
      isa_(chosen_isa()),
      voxel_moves_(*grid_, given_rules_),
      moves_(*grid_, rules_, voxel_moves_.moves),
      turns_(moves_, rules_),
      walk_table_(rules_.walk_table),
      footing_(*grid_, rules_, flies()) {}

const Profile& Model::profile() {
  return profile_.remade(*grid_, [&] {
    Profile profile(*grid_, rules_, moves_, voxel_moves_);
    if (has_many_floors()) profile.features |= kManyFloors;
    if (!any_angle()) return profile;
    const bool graded = std::min(given_rules_.max_uphill, given_rules_.max_downhill) < kInfinity;
    profile.features |= kLegs | (graded && LayerView(grid_->heights) ? kHeightLimits : Features{});
    if (profile.has(kFloors)) profile.features |= kBarriers;
    if (rules_.radius > 0 && only(profile.features, kTautGround)) profile.features |= kDiscs;
    return profile;
  });
}

std::int64_t Model::step_reach() const {
  return edit_reach() + cells_kept_away(*grid_, rules_, flies());
}

int Model::floors_of_steps() const {
  if (!walks()) return 0;
  return *rules_.headroom + grid_->floors_within(std::max(rules_.max_climb, rules_.max_drop));
}

const Barriers* Model::barriers() {
  if (!profile().has(kBarriers)) return nullptr;
  return &barriers_.current(*grid_, edit_reach(), [&](Barriers& barriers, Rect area) {
    barriers.mend(*grid_, rules_.agent_size, any_angle() && grid_->floors > 1, affected_by(area));
  });
}

const BitPlane* Model::gates() {
  if (!profile().has(kWrapped | kLinks)) return nullptr;
  return &gates_.current(*grid_, 0, [&](BitPlane& plane, Rect area) {
    if (plane.empty()) {
      plane = sparse_plane(shape());
      if (!grid_->wraps()) return mark_link_ends(*grid_, area, plane);
    }
    mark_gates(*grid_, reach_of(rules_), area, plane);
  });
}

const MoveMasks& Model::masks(bool backward) {
  assert(!spans_floors());
  backward = backward && profile().has(kHeightLimits | kBarriers);
  return (backward ? backward_masks_ : forward_masks_)
      .current(*grid_, edit_reach(), [&](auto& masks, Rect area) {
        masks.mend({*grid_, rules_, footing(), barriers(), moves_, profile().has(kHeightLimits),
                    backward, isa_},
                   affected_by(area));
      });
}

const Charges& Model::own_charges() {
  const int margin = 2 * (cells_kept_away(*grid_, rules_, flies()) + rules_.agent_size - 1);
  return charges_.current(*grid_, margin, [&](Charges& charges, Rect area) {
    charges.mend(*grid_, rules_, footing_.passable(), body_friction(), area, flies());
  });
}

LayerView Model::charges() {
  if (!profile().has(kCosts)) return {};
  const bool as_given = !profile().priced_classes && !keeps_away(rules_) &&
                        rules_.agent_size == 1 && !folds_friction(*grid_, rules_) &&
                        !splits_paces(*grid_, rules_);
  return LayerView(as_given ? grid_->costs : own_charges().charges);
}

LayerView Model::friction() {
  if (!profile().has(kFriction)) return {};
  return splits_paces(*grid_, rules_) ? LayerView(own_charges().friction) : body_friction();
}

LayerView Model::body_friction() {
  const LayerView own(grid_->friction);
  const int side = rules_.agent_size;
  if (!own || side == 1) return own;
  return LayerView(body_friction_.current(*grid_, 2 * (side - 1), [&](Values& values, Rect area) {
    if (!LayerView(values)) values = std::vector<double>(shape().cells());
    std::vector<double>& dearest = *std::get_if<std::vector<double>>(&values);
    fold_body<double>(
        *grid_, grid_->around(area, side - 1), {side, side}, 0,
        [&](Cell cell) { return own.at(shape().id(cell), 0); }, std::ranges::max,
        [&](Cell place, double most) { dearest[shape().id(place)] = most; });
  }));
}

const StepCosts& Model::step_costs() {
  return step_costs_.remade(*grid_, [&]() -> StepCosts {
    const bool sloped = profile().has(kSlopes);
    const double level = level_cost(*grid_, rules_);
    // On slopes the walk brings its own pace, which must not count where the charges are paces.
    const double pace = !sloped ? level : grid_->timed ? 1 / level_pace(rules_) : 1;
    return {.shape = shape(),
            .moves = &moves_,
            .charges = charges(),
            .heights = sloped ? LayerView(grid_->heights) : LayerView(),
            .walk = sloped ? rules_.walk : Walk::distance,
            .z_scale = rules_.z_scale,
            .scale = (profile().has(kCosts) ? 1 : profile().charges.least) * pace,
            .share_left = rules_.charge == Charge::mean ? 0.5 : 0,
            .friction = friction(),
            .table = sloped && !walk_table_.empty() ? &walk_table_ : nullptr};
  });
}

std::int64_t Model::charge_reach() const {
  return footing_.reach() + cells_kept_away(*grid_, rules_, flies());
}

double Model::common_charge() {
  return common_charge_.remade(*grid_, [&] {
    const LayerView all = charges();
    const BitPlane& stands = footing();
    std::array<double, 128> sample{};
    std::size_t count = 0;
    // Boyer and Moore's vote finds the only charge that can have a majority.
    double leader = 0;
    for (std::size_t i = 0, lead = 0; i < 4 * sample.size() && count < sample.size(); ++i) {
      const auto id = CellId(i * 2654435761ULL % shape().cells());
      if (!stands.test(shape().cell(id))) continue;
      const double charge = sample[count++] = all.at(id, profile().charges.least);
      if (lead == 0) leader = charge;
      lead = charge == leader ? lead + 1 : lead - 1;
    }
    const auto votes = std::size_t(std::count(sample.begin(), sample.begin() + count, leader));
    return votes * 5 >= count * 4 ? leader : 0.0;
  });
}

const Regions& Model::regions() {
  return *regions_.remade(*grid_, [&] {
    expanded_without_regions_.store(0, std::memory_order_relaxed);
    Regions regions(footing(), corners_of(rules_) == CutCorners::always, isa_,
                    shoves_columns(grid_->hex));
    if (profile().has(kThroughGates | kBarriers | kFloors)) allow_for_shapes(*this, regions);
    return regions;
  });
}

const Regions* Model::regions_if_worthwhile() {
  constexpr std::size_t kCellsForEachExpansion = 8;
  const std::uint64_t wasted = expanded_without_regions_.load(std::memory_order_relaxed);
  const bool due = wasted >= shape().cells() / kCellsForEachExpansion;
  return due || has_regions() ? &regions() : nullptr;
}

const VolumeRegions* Model::volume_regions(bool needed) {
  if (!needed && !has_volume_regions()) {
    // Finding them takes about as long as so many expansions.
    const std::uint64_t price =
        shape().cells() / 16384 + VolumeRegions::likely_runs(footing()) / 32;
    if (expanded_without_regions_.load(std::memory_order_relaxed) < price) return nullptr;
  }
  return &volume_regions_.remade(*grid_, [&] {
    expanded_without_regions_.store(0, std::memory_order_relaxed);
    const BitPlane& open = footing();
    std::vector<std::pair<Cell, Cell>> links;
    for (const Link& link : grid_->links) {
      if (link.cost < kInfinity && open.test(link.from) && open.test(link.to)) {
        links.emplace_back(link.from, link.to);
      }
    }
    // Unless every corner may be cut, each move has a way round by faces.
    const int axes = voxel_moves_.corners == CutCorners::always ? voxel_moves_.axes : 1;
    return VolumeRegions(*grid_, open, axes, links);
  });
}

}  // namespace wayfield::detail
