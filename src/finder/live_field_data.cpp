#include "finder/live_field_data.hpp"

#include <utility>

#include "base/fail.hpp"
#include "finder/field_making.hpp"

namespace wayfield::detail {

std::optional<Refusal> refuse_live_field(Model& model, const FieldQuery& query) {
  if (auto refusal = refuse_for_vehicle(model.rules(), "a live field")) return refusal;
  if (auto refusal = refuse_field(model, query)) return refusal;
  if (const std::string_view rule = turn_rule_in(model.rules(), query); !rule.empty()) {
    return Refusal{Status::unsupported, "a live field cannot be mended under " + quoted(rule)};
  }
  if (query.in_sight) {
    return Refusal{Status::unsupported, "a live field cannot be limited to what is `in_sight`"};
  }
  return std::nullopt;
}

void LiveFieldData::attempt(const auto& work) {
  if (!within_memory(work)) return stop(Status::out_of_memory);
  if (status_ == Status::found && space_.own_rule.broken) stop(Status::invalid_query);
}

void LiveFieldData::stop(Status status) {
  status_ = status;
  ended_ = true;
  built_ = {};
}

void LiveFieldData::restart(FieldQuery query) {
  query_ = std::move(query);
  expanded_ = expanded_at_start_ = 0;
  restarts_ = 0;
  built_ = {};
  attempt([&] { begin(); });
}

bool LiveFieldData::advance(std::uint64_t expansions) {
  attempt([&] {
    if (revision_ != grid().revision) {
      if (rebuilds()) expansions = std::max(expansions, count_restart());
      if (rebuilds() || !mend()) begin();
    }
    if (ended_) return;
    std::uint64_t left = expansions;
    ended_ = space_.relay.advance(left);
    expanded_ += expansions - left;
    if (!ended_ || !rebuilds() || !starts_) return;
    built_ = end_field(space_, query_, *starts_, backward_, {});
    status_ = built_.status();
  });
  return ended_;
}

// The work doubles each time, so that no stream of edits can keep the field from its end.
std::uint64_t LiveFieldData::count_restart() {
  constexpr int kRestartsInSlices = 16;
  const std::uint64_t lost = expanded_ - std::exchange(expanded_at_start_, expanded_);
  restarts_ = ended_ ? 0 : restarts_ + 1;
  return restarts_ > kRestartsInSlices ? 2 * lost : 0;
}

void LiveFieldData::begin() {
  revision_ = grid().revision;
  if (const auto refusal = refuse_live_field(*space_.model, query_)) return stop(refusal->status);
  space_.assign(query_.blocked, query_.step_rule);
  const LiveStarts& starts = starts_.emplace(space_, query_);
  if (starts.empty()) return stop(starts.failure(backward_));

  status_ = Status::found;
  ended_ = false;
  Task task = starts.task(space_, backward_);
  task.sliced = true;
  if (rebuilds()) return begin_field(space_, query_, task);
  Request request = space_.field_request();
  request.features |= kEdits | (task.start_costs.empty() ? Features{} : kStartCosts);
  space_.relay.begin(request, choose(request), task, false);
}

bool LiveFieldData::mend() {
  const std::uint64_t known = std::exchange(revision_, grid().revision);
  const auto edits = grid().edits_since(known);
  if (status_ != Status::found || !edits || refuse_in_volume(*space_.model, {}, {})) return false;
  space_.assign(query_.blocked, query_.step_rule);
  if (!starts_->follow(*edits)) return false;
  ended_ = false;
  return space_.relay.follow_edits(known, starts_->task(space_, backward_),
                                   [this](Cell cell) { return starts_->cost_at(cell); });
}

bool LiveFieldData::reached(Cell cell) const {
  return status_ == Status::found && grid().shape.contains(cell) &&
         space_.labels.reached(grid().shape.id(cell));
}

double LiveFieldData::cost(Cell cell) const {
  if (rebuilds()) return built_.cost(cell);
  return reached(cell) ? space_.labels.cost(grid().shape.id(cell)) - starts_->raise() : kInfinity;
}

std::uint8_t LiveFieldData::direction(Cell cell) const {
  return query_.directions && reached(cell) ? space_.labels.direction(grid().shape.id(cell))
                                            : kNoDirection;
}

Edge LiveFieldData::onward(Cell cell) const {
  const Move move = move_toward(direction(cell));
  return {space_.labels.before(*space_.model, cell), move,
          move == kLinkMove ? space_.labels.link(grid().shape.id(cell)) : 0};
}

bool LiveFieldData::may_step(Cell from, Move move) const {
  Model& model = *space_.model;
  // A rule may bar any step but those that the search took.
  const bool ruled = query_.step_rule.price || model.profile().has(kOtherRule);
  if (ruled && direction(from) != move + 1) return false;
  if (!model.profile().has(kBarriers | kHeightLimits)) return true;
  if (!grid().shape.contains(moved(from, move))) {
    return FarSteps(model, false, nullptr).crossing(from, 1U << move) != 0;
  }
  if (!model.has_masks()) return holds(FarSteps(model, false, nullptr).unmasked(from), move);
  const MoveSet moves =
      model.masks(backward_).at(grid().shape.id(backward_ ? moved(from, move) : from));
  return holds(moves, backward_ ? opposite(move) : move);
}

Route LiveFieldData::route(Cell cell) const {
  if (status_ != Status::found) return {status_};
  if (!grid().shape.contains(cell)) return {Status::out_of_bounds};
  if (!query_.directions) return {Status::unsupported};
  Route route{query_.max_cost < kInfinity ? Status::beyond_max_cost : Status::unreachable};
  if (rebuilds()) {
    if (built_) route = built_.route(cell);
    route.exact = route.exact && done();
    return route;
  }
  if (reached(cell) &&
      !within_memory([&] { route = route_along(grid(), *this, cell, backward_); })) {
    return {Status::out_of_memory};
  }
  route.exact = done();
  return route;
}

}  // namespace wayfield::detail
