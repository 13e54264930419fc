#pragma once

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

/// A field that is built in slices, and mends itself after edits. When it is `done()`, it has the
/// costs of a new `Field`, up to rounding. Its directions lead along cheapest routes, but of
/// equally cheap ones not always along the shortest. Before that it may be read too, and then a
/// cell may have no route yet, or one that is dearer than it need be, or one that an edit has cut.
///
/// With `kAnyAngle` it is built anew after an edit, and until that ends it answers as the last
/// complete field did. If edits undo it 16 times in a row, a slice then does twice the work lost.
///
/// It has memory of its own, so the pathfinder stays free, and may go first. A step rule must not
/// use the field that runs it. One that was moved from may only be assigned to or destroyed.
class LiveField {
 public:
  /// As `Pathfinder::field_to` and `field_from`, but they leave the work to the slices.
  [[nodiscard]] static LiveField to(const Pathfinder& pathfinder, FieldQuery query);
  [[nodiscard]] static LiveField from(const Pathfinder& pathfinder, FieldQuery query);
  /// Why it would end as `invalid_query`, `unsupported` or `out_of_bounds`, if it would. A turn
  /// cost and `in_sight` are unsupported.
  [[nodiscard]] static std::optional<std::string> refusal(const Pathfinder& pathfinder,
                                                          const FieldQuery& query);

  LiveField(LiveField&& other) noexcept;
  LiveField& operator=(LiveField&& other) noexcept;
  LiveField(const LiveField&) = delete;
  LiveField& operator=(const LiveField&) = delete;
  ~LiveField();

  // These build or mend it, and the first two tell whether it is `done()`.

  /// For so many expansions, as `Search::advance` counts them.
  bool advance(std::uint64_t expansions);
  /// For about so long.
  bool run(std::chrono::duration<double> time);
  /// For as long as it takes.
  void finish();

  /// Begins another field that runs the same way, with the memory of this one.
  void restart(FieldQuery query);

  /// Whether it is complete for the grid as it is now.
  [[nodiscard]] bool done() const;
  /// As a `Field`'s, at the last slice. Where every place was blocked, an edit may yet open one.
  [[nodiscard]] Status status() const;
  /// The work of all slices since it was made or restarted.
  [[nodiscard]] std::uint64_t expanded() const;

  // These mean what they do in a `Field`. A route is `exact` only if the field is `done()`.

  [[nodiscard]] double cost(Cell cell) const;
  [[nodiscard]] std::vector<double> costs_in(Rect area) const;
  [[nodiscard]] std::optional<Cell> next(Cell cell) const;
  [[nodiscard]] std::optional<std::size_t> link(Cell cell) const;
  [[nodiscard]] Route route(Cell cell) const;
  [[nodiscard]] std::optional<Point> corner(Cell cell) const;
  [[nodiscard]] Point steer(Cell cell, Point offset = {}) const;

 private:
  LiveField(const Pathfinder& pathfinder, FieldQuery query, bool backward);

  std::unique_ptr<detail::LiveFieldData> data_;
};

}  // namespace wayfield
