// How a journey in slices lives through edits.

#include <algorithm>

#include "finder/ends.hpp"
#include "finder/journey.hpp"
#include "finder/refusals.hpp"

namespace wayfield::detail {

void Journey::follow_edits(std::uint64_t since) {
  if (mend(since)) return;
  const std::uint64_t expanded = route_.expanded;
  const double seconds = route_.seconds;
  const std::uint64_t lost = expanded - expanded_at_restart_;
  if (lost != 0) ++restarts_;
  set_out();
  route_.expanded = expanded_at_restart_ = expanded;
  route_.seconds = seconds;
  // The work doubles each time, so that no stream of edits can keep the journey from its end.
  if (restarts_ > kRestartsInSlices) advance(2 * lost);
}

bool Journey::mend(std::uint64_t since) {
  // The labels of earlier searches are gone, and an edit anywhere may have changed their answers.
  if (model_.any_angle() || stage_ != Stage::searching || leg_ != 0 || closest_is_sure_)
    return false;
  if (refuse_in_volume(model_, {}, {}) || table_changed()) return false;
  const auto copy_of = [](const Places& places) {
    return std::vector(places.cells().begin(), places.cells().end());
  };
  const std::vector<Cell> starts = copy_of(space_.starts);
  const std::vector<Cell> goals = copy_of(space_.goals);
  space_.assign(*query_);
  find_starts(space_, *query_, passed_);
  if (settling_for_closest_ || goals_may_have_changed(model_, aims_, *query_, since)) {
    find_goals(space_, aims_, *query_);
  }
  around_targets_.clear();
  around_origins_.clear();
  if (settling_for_closest_ && !guess_closest()) return false;
  const Places& from = backward_ ? targets() : origins();
  Task now = task();
  now.starts = from.cells();  // Finding them again may have moved them in memory.
  return std::ranges::equal(starts, space_.starts.cells()) &&
         std::ranges::equal(goals, space_.goals.cells()) &&
         (last_leg() || space_.obstacles.can_stand(query_->via[leg_])) &&
         space_.relay.follow_edits(
             since, now, [&from](Cell cell) { return from.contains(cell) ? 0 : kInfinity; });
}

}  // namespace wayfield::detail
