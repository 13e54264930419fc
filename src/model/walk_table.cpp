#include "model/walk_table.hpp"

#include "base/sort.hpp"

namespace wayfield::detail {

WalkTable::WalkTable(std::span<const GradeCost> rows) {
  if (rows.empty()) return;
  for (const auto [grade, cost] : rows) knots_.push_back({grade / 100, cost});
  sort_by(knots_, &Knot::slope);
  first_slope_ = knots_.front().slope;
  last_slope_ = knots_.back().slope;
  find_bound();

  // Grades may be the same, or so close that the reciprocal of their gap would overflow.
  const auto per = [](double gap) { return 1 / std::max(gap, 1e-200); };
  constexpr std::size_t kBinsForEachRow = 16;
  bins_.resize(kBinsForEachRow * knots_.size() + 2);
  bins_per_slope_ = double(bins_.size() - 2) * per(last_slope_ - first_slope_);
  for (std::size_t i = 0; i + 1 < knots_.size(); ++i) {
    Knot& knot = knots_[i];
    const double next = knots_[i + 1].slope;
    knot.per_slope = per(next - knot.slope);
    std::fill(&bins_[bin_of(knot.slope) + 1], &bins_[bin_of(next) + 1], std::uint32_t(i));
  }
  knots_.push_back({kInfinity, knots_.back().cost});
}

// The lines meet on the lower convex hull of the rows. An estimate takes the lowest goal, so they
// must not fall as the slope rises, and the hull starts at the cheapest row.
void WalkTable::find_bound() {
  const auto gradient = [](const Knot& from, const Knot& to) {
    return (to.cost - from.cost) / (to.slope - from.slope);
  };
  std::vector<Knot> hull;
  for (auto knot = std::ranges::min_element(knots_, {}, &Knot::cost); knot != knots_.end();
       ++knot) {
    if (!hull.empty() && knot->slope == hull.back().slope) continue;
    while (hull.size() > 1 &&
           gradient(hull[hull.size() - 2], hull.back()) >= gradient(hull.back(), *knot)) {
      hull.pop_back();
    }
    hull.push_back(*knot);
  }
  bound_.best_pace = bound_.level_pace = hull.front().cost;
  for (std::size_t i = 0; i + 1 < hull.size() && hull[i].slope <= 0; ++i) {
    bound_.uphill = std::min(gradient(hull[i], hull[i + 1]), kMaxAmount);
    if (hull[i].slope == 0) break;
    bound_.downhill = bound_.uphill;
    bound_.level_pace = hull[i].cost - hull[i].slope * bound_.uphill;
  }
}

double level_pace(const Rules& rules) {
  const auto is_sound = [](GradeCost row) { return std::isfinite(row.grade + row.cost); };
  if (rules.walk_table.empty()) return walking_cost(rules.walk, 1, 0);
  return std::ranges::all_of(rules.walk_table, is_sound) ? WalkTable(rules.walk_table).pace(0) : 0;
}

}  // namespace wayfield::detail
