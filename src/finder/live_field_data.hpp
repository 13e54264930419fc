#pragma once

#include <optional>

#include "finder/live_starts.hpp"
#include "finder/refusals.hpp"
#include "search/following.hpp"

namespace wayfield::detail {

[[nodiscard]] std::optional<Refusal> refuse_live_field(Model& model, const FieldQuery& query);

/// What is behind a `LiveField`: a search with no goals that is never put away, and whose labels
/// are read where they lie. At any angle it is instead built anew after edits, and read from the
/// last `Field` that was completed.
class LiveFieldData final : public FieldLabels {
 public:
  LiveFieldData(std::shared_ptr<Model> model, bool backward)
      : space_{std::move(model), nullptr}, backward_(backward) {}

  void restart(FieldQuery query);
  bool advance(std::uint64_t expansions);

  [[nodiscard]] const GridData& grid() const { return space_.model->grid(); }
  [[nodiscard]] bool spans_floors() const { return space_.model->spans_floors(); }
  [[nodiscard]] bool done() const { return ended_ && revision_ == grid().revision; }
  [[nodiscard]] Status status() const { return status_; }
  [[nodiscard]] std::uint64_t expanded() const { return expanded_; }
  [[nodiscard]] Route route(Cell cell) const;
  [[nodiscard]] bool rebuilds() const { return space_.model->any_angle(); }
  [[nodiscard]] const Field& built() const { return built_; }

  // The first two take any cell. Only the first is for a field that `rebuilds`.
  [[nodiscard]] double cost(Cell cell) const override;
  [[nodiscard]] std::uint8_t direction(Cell cell) const override;
  [[nodiscard]] Edge onward(Cell cell) const override;
  [[nodiscard]] bool may_step(Cell from, Move move) const override;

 private:
  void begin();
  /// Has the next slices repair the search for the edits since the last. False if it cannot.
  [[nodiscard]] bool mend();
  /// Does some work, and stops the search if memory runs out or its step rule is broken.
  void attempt(const auto& work);
  /// Notes that an edit has undone the work so far. Returns the least that the slice must now do.
  [[nodiscard]] std::uint64_t count_restart();
  void stop(Status status);
  [[nodiscard]] bool reached(Cell cell) const;

  Workspace space_;
  bool backward_;
  FieldQuery query_;
  std::optional<LiveStarts> starts_;
  Status status_ = Status::unreachable;  ///< There are labels only while it is `found`.
  bool ended_ = true;
  std::uint64_t revision_ = 0;
  std::uint64_t expanded_ = 0;

  Field built_;
  std::uint64_t expanded_at_start_ = 0;  ///< Of the present build.
  int restarts_ = 0;                     ///< Since one last came to its end.
};

}  // namespace wayfield::detail
