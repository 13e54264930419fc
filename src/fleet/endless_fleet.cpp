#include "fleet/endless_fleet.hpp"

#include <chrono>
#include <numeric>

#include "fleet/escort.hpp"

namespace wayfield::detail::fleet {
namespace {

/// With more vertices than this for each agent, streets cost more in detours than they save.
constexpr std::size_t kCrowdedVertices = 50;
/// A leader that gets no nearer for so many ticks has an escort.
constexpr int kLeadersPatience = 12;
constexpr std::size_t kLeastWindow = 32;
constexpr std::size_t kLargestWindow = 2048;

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
      tables_(graph_, [this](Vertex from, Vertex to) { return price(from, to); }),
      random_(seed),
      pibt_(graph_, random_.next()),
      standing_(graph_.size(), kNobody) {}

int EndlessFleet::price(Vertex from, Vertex to) const {
  const int toll = standing_[from] == kNobody ? 0 : members_[standing_[from]].toll;
  return toll + (crowded_ ? streets_.price(graph_.cell(from), graph_.cell(to)) : 1);
}

Agent EndlessFleet::agent_at(Cell cell) const {
  const Vertex vertex = graph_.vertex(cell);
  return vertex == kNoVertex ? kNobody : standing_[vertex];
}

bool EndlessFleet::is_held(Vertex vertex) const {
  return standing_[vertex] != kNobody && members_[standing_[vertex]].held_since;
}

bool EndlessFleet::is_at_goal(const Member& member) const {
  // Goals never change, so only a table that knows no way leaves it in doubt.
  const int distance = member.table->distances[member.at];
  if (distance != 0 && distance != Distances::kFar) return false;
  const Cell cell = graph_.cell(member.at);
  return std::ranges::binary_search(*member.table->goals, graph_.shape().id(cell)) &&
         model_->footing().test(cell);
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
  standing_[members_[agent].at] = kNobody;
  line_.erase(members_[agent].in_line);
  members_[agent] = {};
  cells_[agent] = Fleet::kRemoved;
  unused_.insert(agent);
}

void EndlessFleet::set_goals(Agent agent, GoalTables::Goals goals) {
  Member& member = members_[agent];
  GoalTables::Table* const table = goals.empty() ? nullptr : tables_.acquire(std::move(goals));
  if (table != member.table) send_to_the_back(agent);
  tables_.release(std::exchange(member.table, table));
  tables_.release(std::exchange(member.reached, nullptr));
}

void EndlessFleet::send_to_the_back(Agent agent) {
  line_.splice(line_.end(), line_, members_[agent].in_line);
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
    if (member.reached != nullptr) member.table = std::exchange(member.reached, nullptr);
    std::erase(arrived_, agent);
  }
}

std::uint64_t EndlessFleet::follow_edits() {
  if (!graph_.follow_edits(*model_)) return 0;
  tables_.outdate();
  if (graph_.size() != standing_.size()) pibt_ = Pibt(graph_, random_.next());
  standing_.resize(graph_.size(), kNobody);
  return 3 * graph_.size();
}

void EndlessFleet::tick(const TickBudget& budget) {
  const auto began = std::chrono::steady_clock::now();
  const auto seconds = [&] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  };
  std::uint64_t effort = follow_edits() + 8 * line_.size();
  const bool crowded = line_.size() > 1 && line_.size() * kCrowdedVertices > graph_.size();
  if (std::exchange(crowded_, crowded) != crowded) tables_.outdate();
  ask_for_tables();

  // The moves come last and cannot be cut short, so more is kept back than they have needed.
  effort += step_effort_ == 0 ? 50 * line_.size() : step_effort_;
  const double kept = 1.5 * (time_ == 0 ? 5e-7 * double(line_.size()) : step_seconds_);
  tables_.work([&](std::uint64_t piece) {
    effort += piece;
    if (budget.work_limit && (effort + piece) / Budget::kEffortPerWork >= *budget.work_limit) {
      return false;
    }
    return !budget.time_limit || seconds() + kept < *budget.time_limit;
  });

  const double before_step = seconds();
  step_effort_ = step();
  step_seconds_ = std::max(seconds() - before_step, 0.9 * step_seconds_);
  ++time_;
}

void EndlessFleet::ask_for_tables() {
  for (Member& member : members_) {
    tables_.release(std::exchange(member.reached, nullptr));
    const int toll = member.held_since ? toll_after(time_ - *member.held_since) : 0;
    if (std::exchange(member.toll, toll) != toll) tables_.outdate();
  }
  for (const Member& member : members_) {
    if (member.table == nullptr || member.held_since || tables_.is_current(*member.table)) continue;
    if (is_at_goal(member)) continue;
    // An old table still leads to the goal, up to where the map has changed.
    const Distances& distances = member.table->distances;
    const auto leads_on = [&](Vertex to) {
      return distances[to] < distances[member.at] && !is_held(to);
    };
    using enum GoalTables::Need;
    tables_.ask_for(*member.table, std::ranges::any_of(graph_.successors(member.at), leads_on)
                                       ? some_time
                                       : urgent);
  }
}

/// Those that know their way go first. The others must not keep their cells against them.
void EndlessFleet::line_up() {
  lined_up_.clear();
  distances_.clear();
  std::vector<Agent> aimless;
  for (const Agent agent : line_) {
    const Member& member = members_[agent];
    if (member.table == nullptr || member.held_since ||
        member.table->distances[member.at] == Distances::kFar) {
      aimless.push_back(agent);
    } else {
      lined_up_.push_back(agent);
      distances_.push_back(&member.table->distances);
    }
  }
  lined_up_.insert(lined_up_.end(), aimless.begin(), aimless.end());
  distances_.resize(lined_up_.size(), nullptr);
  order_.resize(lined_up_.size());
  std::iota(order_.begin(), order_.end(), 0);
  now_.clear();
  next_.clear();
  for (const Agent agent : lined_up_) {
    now_.push_back(members_[agent].at);
    next_.push_back(members_[agent].held_since ? now_.back() : kNoVertex);
  }
}

std::uint64_t EndlessFleet::step() {
  line_up();
  barred_.clear();
  const std::uint64_t effort = !distances_.empty() && distances_[0] != nullptr ? escort() : 0;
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
    Member& member = members_[lined_up_[turn]];
    member.before = member.at;
    move_to(lined_up_[turn], next_[turn]);
    if (member.table == nullptr || !is_at_goal(member)) continue;
    member.reached = std::exchange(member.table, nullptr);
    arrived_.push_back(lined_up_[turn]);
  }
  std::ranges::sort(arrived_);
  return effort + pibt_.take_effort() + 12 * lined_up_.size();
}

std::uint64_t EndlessFleet::escort() {
  const Agent agent = lined_up_[0];
  const Vertex at = now_[0];
  const Distances& distances = *distances_[0];
  if (leader_.agent != agent || leader_.target == at || distances[at] == 0) leader_ = {agent, at};
  if (leader_.window == 0) {
    if (distances[at] < distances[leader_.nearest]) leader_ = {agent, at};
    ++leader_.ticks_no_nearer;
    if (leader_.ticks_no_nearer < kLeadersPatience) return 0;
    leader_.window = kLeastWindow;
  }

  if (leader_.target == kNoVertex) leader_.centre = at;
  Escort escort(graph_, leader_.centre, leader_.window, [&](Vertex vertex) {
    using enum Escort::Content;
    return standing_[vertex] == kNobody ? free : is_held(vertex) ? fixed : Escort::Content::agent;
  });
  const std::span<const Vertex> window = escort.window();
  if (leader_.target == kNoVertex) {
    leader_.target =
        *std::ranges::min_element(window, {}, [&](Vertex vertex) { return distances[vertex]; });
  }
  std::vector<Escort::Move> moves;
  if (distances[leader_.target] < distances[leader_.nearest] && !is_held(leader_.centre) &&
      std::ranges::count(window, at) + std::ranges::count(window, leader_.target) == 2) {
    moves = escort.moves(at, leader_.target);
  }
  if (moves.empty()) {
    leader_.target = kNoVertex;
    leader_.window *= 4;
    if (leader_.window > kLargestWindow || 4 * window.size() < leader_.window) {
      // It cannot get through for now, and must not keep the others from trying.
      send_to_the_back(agent);
    }
    return escort.effort();
  }

  barred_.assign(window.begin(), window.end());
  std::ranges::sort(barred_);
  for (std::size_t turn = 0; turn < now_.size(); ++turn) {
    if (!std::ranges::binary_search(barred_, now_[turn])) continue;
    const auto move = std::ranges::find(moves, now_[turn], &Escort::Move::from);
    next_[turn] = move == moves.end() ? now_[turn] : move->to;
  }
  return escort.effort() + 2 * now_.size();
}

std::vector<std::size_t> EndlessFleet::unreachable() {
  follow_edits();
  // Agents that can reach each other's vertices can reach the same goals, so one flood serves them.
  std::vector<Agent> reached_by(graph_.size(), kNobody);
  std::vector<bool> judged(graph_.size());
  std::vector<Vertex> queue;
  std::vector<std::size_t> found;
  const BitPlane& footing = model_->footing();
  for (const Agent first : line_) {
    const Vertex origin = members_[first].at;
    if (members_[first].table == nullptr || judged[origin]) continue;
    reached_by[origin] = first;
    queue.assign(1, origin);
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const Vertex to : graph_.successors(queue[next])) {
        if (std::exchange(reached_by[to], first) != first) queue.push_back(to);
      }
    }
    const auto is_reached = [&](CellId id) {
      const Cell goal = graph_.shape().cell(id);
      return footing.test(goal) && reached_by[graph_.vertex(goal)] == first;
    };
    judged[origin] = true;
    queue.assign(1, origin);
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Agent agent = standing_[queue[next]];
      const GoalTables::Table* table = agent == kNobody ? nullptr : members_[agent].table;
      if (table != nullptr && std::ranges::none_of(*table->goals, is_reached))
        found.push_back(agent);
      for (const Vertex from : graph_.predecessors(queue[next])) {
        if (reached_by[from] != first || judged[from]) continue;
        judged[from] = true;
        queue.push_back(from);
      }
    }
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace wayfield::detail::fleet
