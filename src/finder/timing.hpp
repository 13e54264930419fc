#pragma once

#include <cstdint>
#include <vector>

#include "finder/nearest.hpp"
#include "finder/reach_flood.hpp"
#include "finder/workspace.hpp"
#include "kernels/timed/interval_search.hpp"

namespace wayfield::detail {

/// Finds a route among busy cells, in slices. The search over safe intervals begins with a cheap
/// estimate, and starts again with a sharper one whenever it has wasted about what that will take:
///
/// 1. It has a short trial with the way across open ground.
/// 2. It then has the cost of each leg with no cell busy, from fields by the fastest kernel.
/// 3. If a long wait lies ahead, or its labels pile up in the same intervals, the `TimeBound`
/// counts
///    the ticks that must pass.
/// 4. If they still pile up, a search by time proves that there is no route, or sharpens that
/// count.
class Timing {
 public:
  explicit Timing(Workspace& workspace)
      : space_(workspace),
        model_(*workspace.model),
        search_(model_),
        bound_(model_),
        around_goals_(model_) {}

  /// What the route with no cell busy has shown. It ends at one of the workspace's goals.
  struct Untimed {
    std::vector<double> leg_costs;
    std::size_t steps;
    Tick delay;  ///< How long it would wait, but for cells that are never free again.
    bool closest;
  };

  /// `whole` has the workspace's starts. All stay as they are until the end.
  void begin(const Query& query, const Task& whole, Aims aims, Untimed untimed);
  /// Takes one from `budget` for each expansion. True when it has ended.
  [[nodiscard]] bool advance(std::uint64_t& budget);

  /// After the end: `found`, `closest`, `unreachable`, or `unsupported` if the route is too long.
  [[nodiscard]] Status status() const { return status_; }
  /// For a route that was found.
  void trace(Way& way) const;

 private:
  enum class Stage : std::uint8_t { done, searching, fields, soonest, rating, proving, flooding };
  /// What the search does next if it is slow.
  enum class Remedy : std::uint8_t { fields, soonest, rating, proof, none };

  /// Begins with the workspace's goals.
  void aim();
  void begin_search(Remedy remedy, std::size_t patience);
  /// For a search that is unlikely to end soon.
  [[nodiscard]] std::size_t trial() const;
  /// Whether the untimed route would lose so much by waiting that its cost is a poor estimate.
  [[nodiscard]] bool faces_long_wait() const;
  /// After the trial.
  void begin_full_search();
  [[nodiscard]] bool is_slow() const;
  void remedy();
  void begin_field();
  /// Once the soonest ticks are known.
  void begin_rating();
  /// Whether routes that end no sooner are to be refused, whatever they cost.
  [[nodiscard]] bool is_too_late(Tick arrival) const;
  void end_stage();
  /// Spends a little on proving that cells which are never free again cut the goals off.
  [[nodiscard]] bool goals_shut_in();
  /// `at_once` if the goals are never free or are shut in, so that no long search was needed.
  void goals_failed(bool at_once);
  void end(Status status);

  Workspace& space_;
  Model& model_;
  const Query* query_ = nullptr;
  Aims aims_{};
  Untimed untimed_{};
  Traffic traffic_;
  TimedTask task_;
  IntervalSearch search_;
  TimeBound bound_;
  ReachFlood around_goals_;

  Stage stage_ = Stage::done;
  Remedy remedy_ = Remedy::none;
  Status status_ = Status::unreachable;
  std::size_t patience_ = 0;  ///< How many labels the search may waste.
  std::uint64_t spent_ = 0;   ///< On this stage.
  std::size_t leg_ = 0;       ///< Whose field is under way.
  double radius_ = 0;         ///< Of that field.
  int guesses_left_ = 0;      ///< Of the closest cell, before a flood must find it.
  bool flooded_ = false;
  bool proven_ = false;  ///< A search by time has reached a goal.
};

}  // namespace wayfield::detail
