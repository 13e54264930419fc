#include "fleet/goal_tables.hpp"

namespace wayfield::detail::fleet {
namespace {

constexpr std::size_t kLeastRenewed = 4;
constexpr int kMostTimesBehind = 4;

std::size_t bytes_of_table(const GoalTables::Table& table) {
  return 2 * sizeof table + table.distances.bytes() + sizeof(CellId) * table.goals->size();
}

}  // namespace

GoalTables::Table* GoalTables::acquire(Goals goals) {
  const auto [entry, is_new] = tables_.try_emplace(std::move(goals));
  Table& table = entry->second;
  if (is_new) {
    table.goals = &entry->first;
    table.first_goal = table.goals->front();
    table.last_goal = table.goals->back();
    table.turn = ++turns_;
  } else if (table.users == 0) {
    spare_bytes_ -= bytes_of_table(table);
    spare_.erase(table.among_spare);
  }
  ++table.users;
  return &table;
}

void GoalTables::release(Table* table) {
  if (table == nullptr || --table->users > 0) return;
  table->among_spare = spare_.insert(spare_.end(), table);
  spare_bytes_ += bytes_of_table(*table);
  for (; spare_bytes_ > most_spare_bytes_; spare_.pop_front()) {
    spare_bytes_ -= bytes_of_table(*spare_.front());
    made_tables_ -= std::size_t{spare_.front()->version != 0};
    tables_.erase(tables_.find(*spare_.front()->goals));
  }
}

bool GoalTables::is_in_use(const Goals& goals) const {
  const auto entry = tables_.find(goals);
  return entry != tables_.end() && entry->second.users > 0;
}

void GoalTables::ask_for(Table& table, Need need) {
  if (table.under_way && sweeps_version_ == version_) return;
  if (table.need == Need::none) asked_.push_back(&table);
  table.need = std::max(table.need, need);
}

std::vector<GoalTables::Table*> GoalTables::take_queue() {
  std::vector<std::pair<std::uint64_t, Table*>> ranked;
  ranked.reserve(asked_.size());
  std::size_t urgent = 0;
  for (Table* table : asked_) {
    const bool can_wait = std::exchange(table->need, Need::none) != Need::urgent;
    urgent += std::size_t{!can_wait};
    ranked.emplace_back(std::uint64_t{can_wait} << 63 | table->turn, table);
  }
  asked_.clear();
  // Those that can wait fill up the last batch, which hardly slows it, and get a few lanes at
  // least.
  const std::size_t batches = (urgent + kLeastRenewed + Sweeps::kLanes - 1) / Sweeps::kLanes;
  std::vector<Table*> queue(std::min(ranked.size(), batches * Sweeps::kLanes));
  const auto last = ranked.begin() + std::ssize(queue);
  std::ranges::nth_element(ranked, last);
  std::ranges::sort(ranked.begin(), last);
  for (std::size_t i = 0; i < queue.size(); ++i) queue[i] = ranked[i].second;
  return queue;
}

void GoalTables::work(const std::function<bool(std::uint64_t)>& go_on) {
  // To set up the sweeps after an edit takes as long as a batch. While the budget is short, new
  // goals make do with the graph of a few ticks ago, as all the other tables do.
  const bool renew =
      times_behind_ == 0 || times_behind_ >= kMostTimesBehind || sweeps_size_ != graph_.size();
  std::vector<Table*> queue = take_queue();
  if (!renew) std::erase_if(queue, [&](Table* table) { return table->version == sweeps_version_; });
  for (std::span<Table* const> left = queue; !batch_.empty() || !left.empty();) {
    std::uint64_t effort = 0;
    if (batch_.empty()) {
      effort = begin(left.first(std::min(left.size(), Sweeps::kLanes)), renew);
      left = left.subspan(batch_.size());
    } else {
      effort = sweeps_->advance();
      if (!sweeps_->busy()) finish();
    }
    if (go_on(effort)) continue;
    times_behind_ = std::min(times_behind_ + 1, kMostTimesBehind);
    return;
  }
  times_behind_ = 0;
}

std::uint64_t GoalTables::begin(std::span<Table* const> tables, bool renew) {
  std::uint64_t effort = 0;
  if (renew && sweeps_version_ != version_) {
    sweeps_.emplace(graph_, price_, toll_);
    sweeps_version_ = version_;
    sweeps_size_ = graph_.size();
    times_behind_ = 0;
    effort = 6 * graph_.size();
  }
  std::vector<std::vector<Vertex>> sets;
  sets.reserve(tables.size());
  for (Table* table : tables) {
    std::vector<Vertex>& set = sets.emplace_back();
    for (const CellId goal : *table->goals) {
      const Vertex vertex = graph_.vertex(graph_.shape().cell(goal));
      if (vertex != kNoVertex) set.push_back(vertex);
    }
    effort += table->goals->size();
    made_tables_ += std::size_t{table->version == 0};
    // Memory that is new to the process takes half as long again.
    if (made_tables_ > most_tables_) effort += graph_.size() / 8;
    most_tables_ = std::max(most_tables_, made_tables_);
    table->turn = ++turns_;
    table->under_way = true;
    ++table->users;
  }
  batch_.assign(tables.begin(), tables.end());
  sweeps_->begin(std::move(sets));
  return effort;
}

void GoalTables::finish() {
  std::vector<Distances> made = sweeps_->take();
  for (std::size_t lane = 0; lane < batch_.size(); ++lane) {
    batch_[lane]->distances = std::move(made[lane]);
    batch_[lane]->version = sweeps_version_;
    batch_[lane]->under_way = false;
    release(batch_[lane]);
  }
  batch_.clear();
}

}  // namespace wayfield::detail::fleet
