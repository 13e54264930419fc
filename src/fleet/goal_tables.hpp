#pragma once

#include <list>
#include <map>

#include "fleet/sweeps.hpp"

namespace wayfield::detail::fleet {

/// The distance tables of a fleet that never stops: one for each set of goals, shared by the agents
/// that have it. They are made a piece at a time, and one that is out of date serves until then.
class GoalTables {
 public:
  /// At least one, in rising order and each once. They need not be open.
  using Goals = std::vector<CellId>;
  /// It is `urgent` if an agent cannot go on without it.
  enum class Need : std::uint8_t { none, some_time, urgent };
  struct Table {
    Distances distances;        ///< It knows no way until it is first made.
    std::uint64_t version = 0;  ///< Of the graph and the prices, when it was begun; else 0.
    std::uint64_t turn = 0;     ///< Rises each time that a table is asked for anew, or is begun.
    std::size_t users = 0;
    Need need = Need::none;
    bool under_way = false;
    const Goals* goals = nullptr;
    std::list<Table*>::iterator among_spare{};
    CellId first_goal = 0;  ///< These two save looking at the `goals` in nearly every tick.
    CellId last_goal = 0;

    [[nodiscard]] bool has_goal(CellId cell) const {
      return first_goal <= cell && cell <= last_goal && std::ranges::binary_search(*goals, cell);
    }
  };

  /// Tables that nobody uses are kept up to a size, since stations are goals again and again.
  GoalTables(const FleetGraph& graph, Sweeps::Price price, Sweeps::Toll toll,
             std::size_t most_spare_bytes = std::size_t{64} << 20)
      : graph_(graph),
        price_(std::move(price)),
        toll_(std::move(toll)),
        most_spare_bytes_(most_spare_bytes) {}

  /// It stays where it is until it is released.
  [[nodiscard]] Table* acquire(Goals goals);
  /// Takes null too.
  void release(Table* table);
  [[nodiscard]] std::size_t in_use() const { return tables_.size() - spare_.size(); }
  [[nodiscard]] bool is_in_use(const Goals& goals) const;

  /// Says that the graph or the prices have changed.
  void outdate() { ++version_; }
  [[nodiscard]] bool is_current(const Table& table) const { return table.version == version_; }

  /// For a table that is in use until the next `work` has ended, and is not current.
  void ask_for(Table& table, Need need);
  /// Makes the urgent tables, the longest waiting first, and a few of the others. It does one
  /// piece, and more while `go_on(effort of the last)`. What it has not begun must be asked for
  /// again.
  void work(const std::function<bool(std::uint64_t)>& go_on);

 private:
  std::vector<Table*> take_queue();
  std::uint64_t begin(std::span<Table* const> tables, bool renew);
  void finish();

  const FleetGraph& graph_;
  Sweeps::Price price_;
  Sweeps::Toll toll_;
  std::size_t most_spare_bytes_;
  std::map<Goals, Table> tables_;
  std::list<Table*> spare_;  ///< Those that nobody uses, the oldest first.
  std::size_t spare_bytes_ = 0;
  std::uint64_t version_ = 1;
  std::uint64_t turns_ = 0;
  std::size_t most_tables_ = 0;  ///< That have been made and were there at one time.
  std::size_t made_tables_ = 0;

  std::vector<Table*> asked_;
  std::optional<Sweeps> sweeps_;
  std::uint64_t sweeps_version_ = 0;
  std::size_t sweeps_size_ = 0;  ///< The graph's, when they were set up.
  int times_behind_ = 0;         ///< How often the work has been cut short since then.
  std::vector<Table*> batch_;
};

}  // namespace wayfield::detail::fleet
