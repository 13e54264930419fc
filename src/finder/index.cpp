#include "wayfield/index.hpp"

#include <random>

#include "base/access.hpp"
#include "finder/refusals.hpp"
#include "index/index_data.hpp"
#include "kernels/kernels.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield {
namespace {

/// On walls an expansion takes less time than reading its bounds, the more so once they outgrow the
/// cache. So landmarks must save most expansions. Counts decide, which are the same everywhere.
bool landmarks_pay(const Grid& grid, const Index& index, detail::Effort& effort) {
  constexpr int kRoutes = 24;
  constexpr std::size_t kCachedBytes = 32'000'000;
  detail::Model& model = *detail::Access::inside(index)->model;
  const detail::Shape shape = model.shape();
  if (shape.cells() <= detail::kSmallMap) return true;
  if (!detail::only(model.profile().features, detail::kShapedWalls)) return true;

  Pathfinder with(index);
  Pathfinder without(grid, index.rules());
  std::minstd_rand numbers;
  const auto anywhere = [&] {
    Cell cell;
    for (int tries = 0; tries < 100; ++tries) {
      cell = shape.cell(detail::CellId(numbers() % shape.cells()));
      if (with.can_stand(cell)) break;
    }
    return cell;
  };
  std::uint64_t guided = 0;
  std::uint64_t plain = 0;
  for (int route = 0; route < kRoutes && effort.report(1); ++route) {
    const Cell start = anywhere();
    const Cell goal = anywhere();
    guided += with.route(start, goal).expanded;
    plain += without.route(start, goal).expanded;
  }
  return guided * (index.bytes() <= kCachedBytes ? 2 : 4) <= plain;
}

void add_landmarks_and_highways(detail::IndexData& data, detail::Effort& effort) {
  detail::require_part(detail::kLandmarksPart,
                       "the index for any ground but plain walls on squares");
  detail::Model& model = *data.model;
  // Where nearly all cells cost the same, jumps are quicker, and cheapest ways do not gather.
  if (!detail::suits_shaped_jumps(model)) data.highways = detail::build_highways(model, effort);
  if (effort.cancelled()) return;
  data.landmarks =
      detail::Landmarks::build(model, effort, data.highways ? data.highways->bytes() : 0);
}

}  // namespace

Index::Index(std::shared_ptr<const detail::IndexData> data) : data_(std::move(data)) {}
Index::Index(const Grid& grid, const Rules& rules) : Index(*build(grid, rules, {})) {}

std::optional<Index> Index::build(const Grid& grid, const Rules& rules, const Work& work) {
  detail::require_part(detail::kHierarchyPart, "the index");
  if (const auto reason = refusal(grid, rules)) detail::fail(*reason);
  const auto data = std::make_shared<detail::IndexData>(
      std::make_shared<detail::Model>(detail::Access::inside(grid), rules));
  detail::Model& model = *data->model;
  detail::Effort effort(work);
  if (!effort.report(0)) return std::nullopt;
  if (model.any_angle()) {
    data->taut = detail::TautHierarchy::build(model, effort);
    return effort.cancelled() ? std::nullopt : std::optional(Index(data));
  }
  if (detail::only(model.profile().features, detail::kHierarchySearch.handles)) {
    data->hierarchy = detail::Hierarchy::build(model, effort);
  }
  if (!data->hierarchy && !effort.cancelled()) add_landmarks_and_highways(*data, effort);
  if (detail::linked(detail::kLandmarksPart) && data->landmarks &&
      !landmarks_pay(grid, Index(data), effort))
    data->landmarks.reset();
  if (effort.cancelled()) return std::nullopt;
  return Index(data);
}

std::optional<std::string> Index::refusal(const Grid& grid, const Rules& rules) {
  if (auto refusal = detail::refuse_for_vehicle(rules, "an index")) return refusal->reason;
  if (auto reason = detail::refuse_rules(*detail::Access::inside(grid), rules)) return reason;
  if (auto reason = detail::refuse_volume_index(*detail::Access::inside(grid), rules))
    return reason;
  if (const std::string_view rule = turn_rule_in(rules); !rule.empty()) {
    return "an index knows no turns; leave out " + detail::quoted(rule) + ", or the index";
  }
  return std::nullopt;
}

const Rules& Index::rules() const { return data_->model->given_rules(); }
bool Index::outdated() const { return !data_->current(); }

std::size_t Index::bytes() const {
  if (data_->hierarchy) return data_->hierarchy->bytes(data_->model->shape());
  if (data_->taut) return data_->taut->bytes();
  return (data_->landmarks ? detail::bytes_of(data_->landmarks->costs) : 0) +
         (data_->highways ? data_->highways->bytes() : 0);
}

}  // namespace wayfield
