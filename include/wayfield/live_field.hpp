#pragma once

/// @file
/// Fields that are built a little in each frame, and repaired after edits.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wayfield/pathfinder.hpp"

namespace wayfield {

namespace detail {
class LiveFieldData;
}  // namespace detail

/// A field that is built in slices of work, and repairs itself after the grid is edited.
///
/// Once it is `done()`, it has the same costs as a new `Field`, up to rounding. Its directions
/// follow cheapest routes, but not always the shortest of several that cost the same. You may read
/// it earlier too. A cell may then have no route yet, a route that costs too much, or a route that
/// an edit has cut.
///
/// With `kAnyAngle`, an edit makes it start again, and the last complete field answers in the
/// meantime. If edits restart it 16 times in a row, the next slice does twice the work that was
/// lost.
///
/// It has its own memory, so the pathfinder may answer other queries or be destroyed first. A step
/// rule must not use the field that calls it. A field that was moved from may only be assigned to
/// or destroyed.
class LiveField {
 public:
  /// Like `Pathfinder::field_to`, but leaves the work to `advance`, `run` or `finish`.
  [[nodiscard]] static LiveField to(const Pathfinder& pathfinder, FieldQuery query);
  /// Like `Pathfinder::field_from`, but leaves the work to `advance`, `run` or `finish`.
  [[nodiscard]] static LiveField from(const Pathfinder& pathfinder, FieldQuery query);
  /// The reason why the field would end as `invalid_query`, `unsupported` or `out_of_bounds`, or
  /// nothing if it would not. A turn cost and `in_sight` are unsupported.
  [[nodiscard]] static std::optional<std::string> refusal(const Pathfinder& pathfinder,
                                                          const FieldQuery& query);

  LiveField(LiveField&& other) noexcept;
  LiveField& operator=(LiveField&& other) noexcept;
  LiveField(const LiveField&) = delete;
  LiveField& operator=(const LiveField&) = delete;
  ~LiveField();

  /// Works for a number of expansions, counted as in `Search::advance`. Returns `done()`.
  bool advance(std::uint64_t expansions);
  /// Works for about this much time. Returns `done()`.
  bool run(std::chrono::duration<double> time);
  /// Works until the field is complete.
  void finish();

  /// Starts a new field in the same direction (to or from its places), and reuses the memory.
  void restart(FieldQuery query);

  /// Whether the field is complete for the grid as it is now.
  [[nodiscard]] bool done() const;
  /// The status after the last slice. If every place was blocked, an edit may still open one.
  [[nodiscard]] Status status() const;
  /// The number of expansions since the field was made or restarted.
  [[nodiscard]] std::uint64_t expanded() const;

  /// A cell's cost, as in `Field::cost`.
  [[nodiscard]] double cost(Cell cell) const;
  /// The costs of an area, as in `Field::costs_in`.
  [[nodiscard]] std::vector<double> costs_in(Rect area) const;
  /// The next cell toward the nearest place, as in `Field::next`.
  [[nodiscard]] std::optional<Cell> next(Cell cell) const;
  /// The link that leads to the next cell, as in `Field::link`.
  [[nodiscard]] std::optional<std::size_t> link(Cell cell) const;
  /// A cell's route, as in `Field::route`. It is `exact` only if the field is `done()`.
  [[nodiscard]] Route route(Cell cell) const;
  /// The end of the first straight leg, as in `Field::corner`.
  [[nodiscard]] std::optional<Point> corner(Cell cell) const;
  /// The direction in which to head, as in `Field::steer`.
  [[nodiscard]] Point steer(Cell cell, Point offset = {}) const;

 private:
  LiveField(const Pathfinder& pathfinder, FieldQuery query, bool backward);

  std::unique_ptr<detail::LiveFieldData> data_;
};

}  // namespace wayfield
