#include "wayfield/fleet.hpp"

#include "finder/finder.hpp"
#include "fleet/endless_fleet.hpp"
#include "fleet/fleet_refusals.hpp"

namespace wayfield {
namespace detail::fleet {
namespace {

Agent checked_agent(const EndlessFleet& fleet, std::size_t agent) {
  const std::size_t count = fleet.cells().size();
  if (agent >= count) {
    fail("there is no agent " + std::to_string(agent) +
         (count == 0 ? ", since the fleet is empty"
                     : "; the numbers run from 0 to " + std::to_string(count - 1)));
  }
  if (fleet.cells()[agent] == Fleet::kRemoved)
    fail("agent " + std::to_string(agent) + " was removed");
  return Agent(agent);
}

/// Before the graph follows any edits, since those may have brought in what the rules refuse.
void check_edits(const EndlessFleet& fleet) {
  if (fleet.graph().is_current(fleet.model())) return;
  if (const auto bad = refuse_fleet_rules(fleet.model())) fail(bad->reason);
}

void check_room_for_table(const EndlessFleet& fleet, Agent agent, const GoalTables::Goals& goals) {
  const std::uint64_t room = kMostTableEntries / fleet.graph().size();
  const GoalTables::Table* own = fleet.table_of(agent);
  if (goals.empty() || fleet.tables().in_use() < room || fleet.tables().is_in_use(goals)) return;
  if (own != nullptr && own->users == 1) return;
  fail("each different goal or set of goals needs a table of the " +
       std::to_string(fleet.graph().size()) + " open cells, and there is room for only " +
       std::to_string(room) + " at a time; let agent " + std::to_string(agent) +
       " share a goal or wait for one, or crop the map");
}

}  // namespace
}  // namespace detail::fleet

using detail::fleet::check_edits;
using detail::fleet::checked_agent;

Fleet::Fleet(const Pathfinder& finder, std::span<const Cell> starts, std::uint64_t seed) {
  if (const auto reason = refusal(finder, starts)) detail::fail(*reason);
  data_ = std::make_unique<detail::fleet::EndlessFleet>(detail::Access::inside(finder)->space.model,
                                                        seed);
  for (const Cell start : starts) data_->add(start);
}

Fleet::Fleet(Fleet&& other) noexcept = default;
Fleet& Fleet::operator=(Fleet&& other) noexcept = default;
Fleet::~Fleet() = default;

std::optional<std::string> Fleet::refusal(const Pathfinder& finder, std::span<const Cell> starts) {
  detail::Model& model = detail::Access::inside(finder)->model();
  if (auto bad = detail::fleet::refuse_fleet_rules(model)) return bad->reason;
  if (auto bad = detail::fleet::refuse_fleet_starts(model, starts)) return bad->reason;
  return std::nullopt;
}

std::size_t Fleet::add_agent(Cell start) {
  using namespace detail;
  fleet::check_edits(*data_);
  const Lattice& lattice = data_->model().grid();
  if (auto bad = fleet::refuse_fleet_cell(lattice, start, "the start", data_->next_number())) {
    fail(*bad);
  }
  const std::string place = "the start of a new agent, " + lattice.name_of(start) + ", is ";
  if (!data_->model().footing().test(start)) {
    fail(place + "blocked; choose a cell where it can stand");
  }
  if (const fleet::Agent other = data_->agent_at(start); other != fleet::kNobody) {
    fail(place + "taken by agent " + std::to_string(other) + "; choose a free cell, or wait");
  }
  return data_->add(start);
}

void Fleet::remove_agent(std::size_t agent) { data_->remove(checked_agent(*data_, agent)); }

void Fleet::set_goal(std::size_t agent, Cell goal) { set_goals(agent, {&goal, 1}); }

void Fleet::set_goals(std::size_t agent, std::span<const Cell> goals) {
  using namespace detail;
  const fleet::Agent checked = checked_agent(*data_, agent);
  const Lattice& lattice = data_->model().grid();
  std::vector<CellId> ids;
  ids.reserve(goals.size());
  for (const Cell goal : goals) {
    if (auto bad = fleet::refuse_fleet_cell(lattice, goal, "a goal", agent)) fail(*bad);
    ids.push_back(lattice.shape.id(goal));
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  fleet::check_room_for_table(*data_, checked, ids);
  data_->set_goals(checked, std::move(ids));
}

void Fleet::hold(std::size_t agent, bool held) { data_->hold(checked_agent(*data_, agent), held); }

std::span<const Cell> Fleet::tick(const TickBudget& budget) {
  if (budget.time_limit && !(*budget.time_limit >= 0)) {
    detail::fail("`time_limit` is " + detail::text(*budget.time_limit) + ", but must be 0 or more");
  }
  check_edits(*data_);
  data_->tick(budget);
  return cells();
}

std::vector<std::size_t> Fleet::undo_move(std::size_t agent) {
  const auto train = data_->train_of(checked_agent(*data_, agent));
  if (!train.empty() && !data_->has_moved(train.back())) {
    detail::fail("the move of agent " + std::to_string(agent) + " cannot be undone, since agent " +
                 std::to_string(train.back()) + " was added in the way; undo moves before adding");
  }
  data_->undo(train);
  return {train.begin(), train.end()};
}

std::span<const Cell> Fleet::cells() const { return data_->cells(); }

std::span<const std::size_t> Fleet::arrived() const { return data_->arrived(); }

std::vector<Cell> Fleet::goals(std::size_t agent) const {
  const auto* table = data_->table_of(checked_agent(*data_, agent));
  if (table == nullptr) return {};
  std::vector<Cell> found;
  found.reserve(table->goals->size());
  for (const detail::CellId id : *table->goals) found.push_back(data_->graph().shape().cell(id));
  return found;
}

std::vector<std::size_t> Fleet::unreachable() {
  check_edits(*data_);
  return data_->cut_off(false);
}

std::vector<std::size_t> Fleet::shut_in() {
  const std::vector<std::size_t> anyway = unreachable();
  std::vector<std::size_t> found = data_->cut_off(true);
  std::erase_if(found,
                [&](std::size_t agent) { return std::ranges::binary_search(anyway, agent); });
  return found;
}

std::vector<std::size_t> Fleet::stalled(Tick ticks) const {
  if (ticks < 1) detail::fail("`ticks` is " + std::to_string(ticks) + ", but must be 1 or more");
  return data_->stalled(ticks);
}

Tick Fleet::time() const { return data_->time(); }

}  // namespace wayfield
