#pragma once

#include "fleet/dead_ends.hpp"
#include "fleet/goal_tables.hpp"
#include "fleet/pibt.hpp"
#include "fleet/streets.hpp"
#include "wayfield/fleet.hpp"

namespace wayfield::detail::fleet {

/// A `Fleet` behind its checks. Each tick is one step of PIBT, in which the agents that leave a
/// dead end go first, and then those that have had their goals for longest. If the
/// first of those gets no nearer, an `Escort` clears its way.
class EndlessFleet {
 public:
  EndlessFleet(std::shared_ptr<Model> model, std::uint64_t seed);
  EndlessFleet(const EndlessFleet&) = delete;
  EndlessFleet& operator=(const EndlessFleet&) = delete;
  ~EndlessFleet() = default;

  [[nodiscard]] Model& model() const { return *model_; }
  [[nodiscard]] const FleetGraph& graph() const { return graph_; }
  [[nodiscard]] const GoalTables& tables() const { return tables_; }
  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  [[nodiscard]] std::span<const std::size_t> arrived() const { return arrived_; }
  [[nodiscard]] Tick time() const { return time_; }
  /// Null if it is idle.
  [[nodiscard]] const GoalTables::Table* table_of(Agent agent) const {
    return members_[agent].table;
  }
  /// For any cell of the grid.
  [[nodiscard]] Agent agent_at(Cell cell) const;

  [[nodiscard]] Agent next_number() const {
    return unused_.empty() ? Agent(members_.size()) : *unused_.begin();
  }

  /// On a free cell where it can stand.
  Agent add(Cell start);
  void remove(Agent agent);
  void set_goals(Agent agent, GoalTables::Goals goals);
  void hold(Agent agent, bool held);
  void tick(const TickBudget& budget);
  /// The agent, if it moved in the last tick, and each that took the cell of the one before. If the
  /// last of those is new since then, the moves cannot be undone.
  [[nodiscard]] std::vector<Agent> train_of(Agent agent) const;
  [[nodiscard]] bool has_moved(Agent agent) const {
    return members_[agent].before != members_[agent].at;
  }
  void undo(std::span<const Agent> train);
  /// Those that can reach none of their goals, alone or else among the agents that are held.
  [[nodiscard]] std::vector<std::size_t> cut_off(bool among_held);
  [[nodiscard]] std::vector<std::size_t> stalled(Tick ticks) const;

 private:
  struct Progress {
    int setback = 0;     ///< How far it has been pushed back from the nearest that it has been.
    Tick no_nearer = 0;  ///< For so many ticks.
  };
  struct Member {
    Vertex at = kNoVertex;
    Vertex before = kNoVertex;  ///< Where it was before the last tick.
    GoalTables::Table* table = nullptr;
    GoalTables::Table* reached =
        nullptr;  ///< In the last tick, unless it has had other goals since.
    GoalTables::Table* errand = nullptr;  ///< It is sent out of the way, which its user never sees.
    std::optional<Tick> held_since{};
    int toll = 0;  ///< What the tables count for passing it.
    Progress progress{};
    Progress progress_before{};
    Vertex waits_for = kNoVertex;  ///< Where an agent was held that it does not go round.
    std::list<Agent>::iterator in_line{};

    [[nodiscard]] GoalTables::Table* guide() const {
      if (held_since) return nullptr;
      return errand != nullptr ? errand : table;
    }
  };
  /// The agent that goes first, and how it is getting on.
  struct Leader {
    Agent agent = kNobody;
    Vertex nearest = kNoVertex;  ///< To its goal, of all where it has been.
    int ticks_no_nearer = 0;
    // While it has an escort:
    std::size_t window = 0;
    Vertex centre = kNoVertex;
    Vertex target = kNoVertex;
  };

  /// Returns the effort, as do the next two.
  std::uint64_t follow_edits();
  std::uint64_t step();
  std::uint64_t help_leader();
  void evict_blocker(std::span<const Vertex> window);
  [[nodiscard]] int price(Vertex from, Vertex to) const;
  [[nodiscard]] int toll(Vertex vertex) const;
  [[nodiscard]] bool is_held(Vertex vertex) const;
  [[nodiscard]] bool is_goal(const GoalTables::Table& table, Vertex vertex) const;
  void ask_for_tables();
  std::uint64_t line_up();
  /// Follows a table for a few steps, to the first vertex that `stops`. `kNoVertex` if none does.
  [[nodiscard]] Vertex look_ahead(Vertex from, const Distances& way,
                                  const std::function<bool(Vertex)>& stops) const;
  static void note_progress(Member& member, const Distances* way, Vertex to);
  void send_to_the_back(Agent agent);
  void move_to(Agent agent, Vertex to);

  std::shared_ptr<Model> model_;
  FleetGraph graph_;
  Streets streets_;
  bool crowded_ = false;  ///< The tables follow the streets.
  DeadEnds dead_ends_;
  bool dead_ends_outdated_ = false;
  std::size_t tolls_ = 0;  ///< How many agents have one.
  GoalTables tables_;
  Random random_;
  Pibt pibt_;
  Tick time_ = 0;

  std::vector<Member> members_;
  std::vector<Cell> cells_;
  std::set<Agent> unused_;
  std::list<Agent> line_;        ///< By how long they have had goals.
  std::vector<Agent> standing_;  ///< Who is at each vertex.
  std::vector<std::size_t> arrived_;
  Leader leader_;

  // What PIBT is given. It numbers the agents by their places in the line.
  std::vector<Agent> lined_up_;
  std::vector<Agent> order_;
  std::vector<Vertex> now_;
  std::vector<Vertex> next_;
  std::vector<const Distances*> distances_;
  std::vector<Vertex> barred_;

  // What the moves took lately, which is kept back from a tick's budget.
  std::uint64_t step_effort_ = 0;
  double step_seconds_ = 0;
};

}  // namespace wayfield::detail::fleet
