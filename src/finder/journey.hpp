#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "finder/closest.hpp"
#include "finder/timing.hpp"
#include "finder/workspace.hpp"
#include "wayfield/query.hpp"
#include "wayfield/route.hpp"

namespace wayfield::detail {

/// Where only the cost is wanted, any cheapest path will do.
enum class Wanted : std::uint8_t { path, cost };

/// Takes one query from its places to its route, in as many slices as the caller likes. There is a
/// leg to each `via` and one to the goals, and each is one search. Where that last one fails and
/// the query wants the closest cell, such cells become the goals. With `busy`, the route so found
/// is the answer if it is free at its ticks; if not, a `Timing` takes over.
class Journey {
 public:
  explicit Journey(Workspace& workspace);

  /// For every later query. The watcher outlives them.
  void watch(const Watcher& watcher) { watcher_ = &watcher; }
  /// For every later query: it must fit in frames, and so never waits for the regions.
  void go_in_slices() { sliced_ = true; }
  /// The query stays as it is until the end.
  void begin(const Query& query, Wanted wanted = Wanted::path);
  /// True when it has ended. The grid has not been edited since `begin` or `follow_edits`.
  bool advance(std::uint64_t expansions);
  /// Mends the search under way for the edits after a revision, or else starts again.
  void follow_edits(std::uint64_t since);
  /// Whether `busy` has changed under it. It must then `follow_edits` before it goes on.
  [[nodiscard]] bool table_changed() const;
  /// Ends it with no route.
  void fail(Status status);

  [[nodiscard]] bool done() const { return stage_ == Stage::done; }
  [[nodiscard]] Route& route() { return route_; }

 private:
  /// One way to walk a leg. With a turn cost, the legs that follow decide which is best.
  struct LegWay : Way {
    std::size_t leg;
  };

  [[nodiscard]] bool last_leg() const { return leg_ == query_->via.size(); }
  [[nodiscard]] const Places& origins() const { return leg_ == 0 ? space_.starts : passed_; }
  [[nodiscard]] const Places& targets() const { return last_leg() ? space_.goals : ahead_; }
  [[nodiscard]] bool may_ask_regions() const { return !sliced_ || model_.has_regions(); }
  /// Whether legs can go round and round the map, so that a search is slow to run out of them.
  [[nodiscard]] bool endless() const { return model_.any_angle() && model_.grid().wraps(); }
  [[nodiscard]] bool timed() const { return linked(kBusyCellsPart) && query_->busy != nullptr; }
  [[nodiscard]] Aims aims() const { return {aims_, query_->goal_offsets}; }
  [[nodiscard]] double cost_left() const;
  [[nodiscard]] bool estimating() const;
  [[nodiscard]] Task task() const;
  [[nodiscard]] Request request(std::size_t starts, std::size_t goals) const;

  /// After so many expansions, a search first looks for an end that is shut in.
  static constexpr std::uint64_t kFirstLook = 512;
  static constexpr std::uint64_t kNever = ~std::uint64_t{0};
  /// After so many restarts, only a kernel that can be mended is chosen.
  static constexpr int kRestartsByAnyKernel = 1;
  /// After so many, the work that a restart loses is done again at once.
  static constexpr int kRestartsInSlices = 3;

  /// Begins the query, or begins it again.
  void set_out();
  [[nodiscard]] bool mend(std::uint64_t since);

  /// These begin the next search, if one is needed.
  void begin_legs();
  /// True if it was walked without a search.
  bool begin_leg();
  /// Before the index is used after an edit.
  void survey_breaches(std::uint64_t& expansions);
  void end_search();
  void leg_failed();
  /// Begins a search of all that is in reach, which finds the closest cell for sure.
  void flood();
  /// Spends a little on proving that the search under way cannot reach its end.
  void look_for_shut_end();
  /// The same for the leg's targets, with so many cells.
  [[nodiscard]] bool targets_shut_in(std::uint64_t cells);
  /// For an agent that flies: puts the regions of the leg's origins in `reachable_`, if they are at
  /// hand, worth finding or `needed`.
  [[nodiscard]] bool find_volume_regions(bool needed);
  /// Whether those hold none of the targets.
  [[nodiscard]] bool targets_apart() const;
  /// Whether its limits leave it no move up, or none down, and it would need one to any target.
  [[nodiscard]] bool targets_off_limits() const;
  /// If the goals can be proven shut in, puts the nearest cells that may not be in their place.
  [[nodiscard]] bool guess_closest();

  [[nodiscard]] bool try_open_ground(Cell from, Cell to, LegWay& way);
  /// The ways just added are this leg's.
  void end_leg();
  void join_legs();

  /// Once the route is known that leaves out `busy`.
  void begin_timing();
  void advance_timing(std::uint64_t& expansions);
  void end_timing();

  Workspace& space_;
  Model& model_;
  const Query* query_ = nullptr;
  const Watcher* watcher_ = nullptr;
  Wanted wanted_ = Wanted::path;
  Route route_;
  std::vector<Cell> body_goals_;
  std::span<const Cell> aims_;  ///< The query's goals, or `body_goals_`.

  std::size_t leg_ = 0;
  Places passed_;  ///< The last `via`.
  Places ahead_;   ///< The next.
  double cost_so_far_ = 0;
  std::vector<LegWay> ways_;
  std::vector<Arrival> entries_;
  std::unique_ptr<Timing> timing_;  ///< Made on first use.
  RegionSet reachable_;
  ReachFlood around_targets_;
  ReachFlood around_origins_;
  std::uint64_t searched_ = 0;   ///< Expansions of the search under way.
  std::uint64_t next_look_ = 0;  ///< At so many, it looks for a shut end.
  double margin_ = 0;            ///< The share of `max_cost` that a flood leaves unspent.
  int guesses_left_ = 0;         ///< Of the closest cell, before a flood must find it.

  enum class Stage : std::uint8_t { done, surveying, searching, flooding, timing } stage_{};
  bool backward_ = false;
  bool used_index_ = false;
  bool settling_for_closest_ = false;
  bool closest_is_sure_ = false;  ///< A flood or the regions found it, and no guess.
  bool without_regions_ = false;

  bool sliced_ = false;
  std::uint64_t table_revision_ = 0;  ///< That of `busy`, when the journey set out.
  int restarts_ = 0;
  std::uint64_t expanded_at_restart_ = 0;
};

}  // namespace wayfield::detail
