#include "fleet/endless_fleet.hpp"

#include <chrono>

namespace wayfield::detail::fleet {
namespace {

/// With more vertices than this for each agent, streets cost more in detours than they save.
constexpr std::size_t kCrowdedVertices = 50;
/// With more ways out of a vertex, agents pass each other more easily than they keep to a street.
constexpr std::size_t kMostStepsOnStreet = 4;
/// Dead ends only set the order and prices, so under frequent edits they may be so many ticks out
/// of date.
constexpr Tick kTicksBetweenSurveys = 16;

/// The longer an agent has been held, the longer it may yet be, and so the longer a way round it is
/// worth taking. Each change outdates the tables, so there are few.
int toll_after(Tick held) {
  int toll = 1024;
  while (toll > held) toll /= 4;
  return toll > 1 ? toll : 0;
}

}  // namespace

EndlessFleet::EndlessFleet(std::shared_ptr<Model> model, std::uint64_t seed)
    : model_(std::move(model)),
      graph_(*model_, {}),
      streets_(graph_),
      dead_ends_(graph_),
      tables_(
          graph_, [this](Vertex from, Vertex to) { return price(from, to); },
          [this](Vertex vertex) { return toll(vertex); }),
      random_(seed),
      pibt_(graph_, random_.next()),
      standing_(graph_.size(), kNobody) {}

int EndlessFleet::toll(Vertex vertex) const {
  return tolls_ == 0 || standing_[vertex] == kNobody ? 0 : members_[standing_[vertex]].toll;
}

int EndlessFleet::price(Vertex from, Vertex to) const {
  // All that go into a dead end come out by the same steps.
  const bool on_street = crowded_ && graph_.successors(from).size() <= kMostStepsOnStreet &&
                         !dead_ends_.is_bridge(from, to);
  return on_street ? streets_.price(graph_.cell(from), graph_.cell(to)) : 1;
}

Agent EndlessFleet::agent_at(Cell cell) const {
  const Vertex vertex = graph_.vertex(cell);
  return vertex == kNoVertex ? kNobody : standing_[vertex];
}

bool EndlessFleet::is_held(Vertex vertex) const {
  return standing_[vertex] != kNobody && members_[standing_[vertex]].held_since;
}

bool EndlessFleet::is_goal(const GoalTables::Table& table, Vertex vertex) const {
  const Cell cell = graph_.cell(vertex);
  return table.has_goal(graph_.shape().id(cell)) && model_->footing().test(cell);
}

Agent EndlessFleet::add(Cell start) {
  if (graph_.vertex(start) == kNoVertex) follow_edits();
  const Agent agent = next_number();
  if (unused_.erase(agent) == 0) {
    members_.emplace_back();
    cells_.emplace_back();
  }
  members_[agent].in_line = line_.insert(line_.end(), agent);
  members_[agent].before = graph_.vertex(start);
  move_to(agent, graph_.vertex(start));
  return agent;
}

void EndlessFleet::remove(Agent agent) {
  set_goals(agent, {});
  hold(agent, false);
  send_to_the_back(agent);
  standing_[members_[agent].at] = kNobody;
  line_.erase(members_[agent].in_line);
  members_[agent] = {};
  cells_[agent] = Fleet::kRemoved;
  unused_.insert(agent);
}

void EndlessFleet::set_goals(Agent agent, GoalTables::Goals goals) {
  Member& member = members_[agent];
  GoalTables::Table* const table = goals.empty() ? nullptr : tables_.acquire(std::move(goals));
  if (table != member.table) {
    send_to_the_back(agent);
    member.progress = member.progress_before = {};
    member.waits_for = kNoVertex;
  }
  tables_.release(std::exchange(member.table, table));
  tables_.release(std::exchange(member.reached, nullptr));
}

void EndlessFleet::send_to_the_back(Agent agent) {
  line_.splice(line_.end(), line_, members_[agent].in_line);
  tables_.release(std::exchange(members_[agent].errand, nullptr));
  if (leader_.agent == agent) leader_ = {};
}

void EndlessFleet::hold(Agent agent, bool held) {
  Member& member = members_[agent];
  if (held == member.held_since.has_value()) return;
  member.held_since = held ? std::optional(time_) : std::nullopt;
  if (std::exchange(member.toll, 0) != 0) tables_.outdate();
}

void EndlessFleet::move_to(Agent agent, Vertex to) {
  Member& member = members_[agent];
  if (member.at != kNoVertex && standing_[member.at] == agent) standing_[member.at] = kNobody;
  member.at = to;
  standing_[to] = agent;
  cells_[agent] = graph_.cell(to);
}

std::vector<Agent> EndlessFleet::train_of(Agent agent) const {
  if (!has_moved(agent)) return {};
  std::vector<Agent> train{agent};
  while (has_moved(train.back())) {
    const Agent follower = standing_[members_[train.back()].before];
    if (follower == kNobody || follower == agent) break;
    train.push_back(follower);
  }
  return train;
}

void EndlessFleet::undo(std::span<const Agent> train) {
  for (const Agent agent : train) {
    Member& member = members_[agent];
    move_to(agent, member.before);
    member.progress = member.progress_before;
    ++member.progress.no_nearer;
    if (member.reached != nullptr) member.table = std::exchange(member.reached, nullptr);
    std::erase(arrived_, agent);
  }
}

std::uint64_t EndlessFleet::follow_edits() {
  if (!graph_.follow_edits(*model_)) return 0;
  tables_.outdate();
  dead_ends_outdated_ = true;
  if (graph_.size() != standing_.size()) pibt_ = Pibt(graph_, random_.next());
  standing_.resize(graph_.size(), kNobody);
  // All the agents then ask for new tables.
  return 4 * graph_.size() + 10 * line_.size();
}

void EndlessFleet::tick(const TickBudget& budget) {
  const auto began = std::chrono::steady_clock::now();
  const auto seconds = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  };
  std::uint64_t effort = follow_edits() + 8 * line_.size();
  if (time_ % kTicksBetweenSurveys == 0 && std::exchange(dead_ends_outdated_, false)) {
    dead_ends_ = DeadEnds(graph_);
    effort += 4 * graph_.size();
  }
  const bool crowded = line_.size() > 1 && line_.size() * kCrowdedVertices > graph_.size();
  if (std::exchange(crowded_, crowded) != crowded) tables_.outdate();
  ask_for_tables();

  // The moves come last and cannot be cut short, so more is kept back than they have needed.
  effort += Budget::kEffortPerWork / 4 + std::max<std::uint64_t>(step_effort_, 50 * line_.size());
  const double kept = 1.5 * (time_ == 0 ? 5e-7 * double(line_.size()) : step_seconds_);
  tables_.work([&](std::uint64_t piece) {
    effort += piece;
    if (budget.work_limit && effort / Budget::kEffortPerWork >= *budget.work_limit) return false;
    return !budget.time_limit || seconds() + kept < *budget.time_limit;
  });

  const double before_step = seconds();
  step_effort_ = step();
  step_seconds_ = std::max(seconds() - before_step, 0.9 * step_seconds_);
  ++time_;
}

void EndlessFleet::ask_for_tables() {
  tolls_ = 0;
  for (Member& member : members_) {
    tables_.release(std::exchange(member.reached, nullptr));
    if (member.errand != nullptr && tables_.is_current(*member.errand) &&
        member.errand->distances[member.at] == Distances::kFar) {
      tables_.release(std::exchange(member.errand, nullptr));
    }
    const int toll = member.held_since ? toll_after(time_ - *member.held_since) : 0;
    if (std::exchange(member.toll, toll) != toll) tables_.outdate();
    tolls_ += std::size_t{toll != 0};
  }
  for (const Member& member : members_) {
    GoalTables::Table* const table = member.guide();
    if (table == nullptr || tables_.is_current(*table) || is_goal(*table, member.at)) continue;
    // An old table still leads to the goal, up to where the map has changed. Reading it misses the
    // cache, so an agent is trusted until it stops.
    const Distances& old = table->distances;
    const auto leads_on = [&](Vertex to) { return old[to] < old[member.at] && !is_held(to); };
    const bool serves =
        table->version != 0 && (member.at != member.before ||
                                (old[member.at] != Distances::kFar &&
                                 std::ranges::any_of(graph_.successors(member.at), leads_on)));
    tables_.ask_for(*table, serves ? GoalTables::Need::some_time : GoalTables::Need::urgent);
  }
}

std::uint64_t EndlessFleet::step() {
  std::uint64_t effort = line_up();
  barred_.clear();
  effort += help_leader();
  const Crowd crowd{.now = now_,
                    .distances = distances_,
                    .order = order_,
                    .barred = barred_,
                    .flowing = crowded_};
  // The steps that it is given are safe among themselves, and every other agent can wait.
  [[maybe_unused]] const bool found = pibt_.step(crowd, next_);
  assert(found);

  arrived_.clear();
  for (std::size_t turn = 0; turn < lined_up_.size(); ++turn) {
    if (const std::size_t soon = turn + 8; soon < now_.size() && distances_[soon] != nullptr)
      distances_[soon]->prefetch(now_[soon]);
    Member& member = members_[lined_up_[turn]];
    member.before = member.at;
    note_progress(member, distances_[turn], next_[turn]);
    move_to(lined_up_[turn], next_[turn]);
    if (member.errand != nullptr && is_goal(*member.errand, member.at))
      send_to_the_back(lined_up_[turn]);
    if (member.table == nullptr || !is_goal(*member.table, member.at)) continue;
    member.reached = std::exchange(member.table, nullptr);
    arrived_.push_back(lined_up_[turn]);
  }
  std::ranges::sort(arrived_);
  // Each agent misses the cache a few times in its own table.
  return effort + pibt_.take_effort() + 30 * lined_up_.size();
}

}  // namespace wayfield::detail::fleet
