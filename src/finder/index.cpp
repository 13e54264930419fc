#include "wayfield/index.hpp"

#include "base/access.hpp"
#include "finder/refusals.hpp"
#include "index/index_data.hpp"

namespace wayfield {

Index::Index(std::shared_ptr<const detail::IndexData> data) : data_(std::move(data)) {}
Index::Index(const Grid& grid, const Rules& rules) : Index(*build(grid, rules, {})) {}

std::optional<Index> Index::build(const Grid& grid, const Rules& rules, const Work& work) {
  if (const auto reason = refusal(grid, rules)) detail::fail(*reason);
  const auto data = std::make_shared<detail::IndexData>(
      std::make_shared<detail::Model>(detail::Access::inside(grid), rules));
  detail::Model& model = *data->model;
  detail::Effort effort(work);
  if (!effort.report(0)) return std::nullopt;
  if (detail::only(model.profile().features, detail::kHierarchySearch.handles)) {
    data->hierarchy = detail::Hierarchy::build(model, effort);
  }
  if (!data->hierarchy && !effort.cancelled()) {
    data->landmarks = detail::Landmarks::build(model, effort);
  }
  if (effort.cancelled()) return std::nullopt;
  return Index(data);
}

std::optional<std::string> Index::refusal(const Grid& grid, const Rules& rules) {
  if (auto reason = detail::refuse_rules(*detail::Access::inside(grid), rules)) return reason;
  if (rules.turn_cost > 0)
    return "an index cannot price turns; leave out the `turn_cost`, or the index";
  return std::nullopt;
}

const Rules& Index::rules() const { return data_->model->rules(); }
bool Index::outdated() const { return !data_->current(); }

std::size_t Index::bytes() const {
  return data_->hierarchy ? data_->hierarchy->bytes() : detail::bytes_of(data_->landmarks->costs);
}

}  // namespace wayfield
