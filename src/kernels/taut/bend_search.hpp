#pragma once

#include <vector>

#include "kernels/taut/bends.hpp"
#include "kernels/taut/goal_bound.hpp"
#include "kernels/taut/knots.hpp"
#include "search/cell_labels.hpp"
#include "search/frontier.hpp"

namespace wayfield::detail {

/// Takes the slopes between two out of some cones.
void cut_out(double from, double to, std::vector<Cone>& cones);

/// What the searches for fields among walls share. A wave spreads from bend to bend, and each cell
/// is *owned* by the bend from which its centre is cheapest to reach: the shortest path map of
/// Mitchell, "Shortest Paths Among Obstacles in the Plane" (1993), at the centres of cells.
///
/// Until the search ends, the labels hold lengths, without what their owners have `paid`.
class BendSearch : public Kernel {
 public:
  void begin(const Task& task) override;
  [[nodiscard]] Progress advance(Budget& budget) final;
  [[nodiscard]] bool exact() const final { return gauge_.radius == 0; }
  [[nodiscard]] std::shared_ptr<const FieldLegs> legs(const FieldData& field) final;

 protected:
  /// A bend that waits to be looked from, or one of its cones.
  struct Entry {
    double total;
    std::uint32_t bend;
    std::uint32_t note;  ///< The search's own. It is 0 for the first look from a start or an exit.
  };

  BendSearch(Model& model, CellLabels& labels);

  /// Returns the work that it took, in expansions.
  virtual Budget look(Entry entry) = 0;

  [[nodiscard]] BendTree tree() const { return {grid_, gauge_, bends_}; }
  [[nodiscard]] bool for_route() const { return task_.goals != nullptr && !task_.every_goal; }
  [[nodiscard]] double total(double paid, double length) const { return paid * per_unit_ + length; }
  /// By how much a way is longer than that to a bend.
  [[nodiscard]] double lead_over(const Bend& bend, double paid, double length) const {
    return (paid - bend.paid) * per_unit_ + (length - bend.length);
  }
  /// Likewise for a cell. It is minus infinity if that has no owner yet.
  [[nodiscard]] double lead_over(CellId id, double paid, double length) {
    const double known = length_of(id);
    if (!priced_ || known == kInfinity) return length - known;
    return (paid - bends_[owners_[id]].paid) * per_unit_ + (length - known);
  }
  [[nodiscard]] static bool is_gain(double lead, double length) {
    return lead < length * (1 - kClearly);
  }

  std::uint32_t add(const Bend& bend);
  /// `ahead` is the length so far and the estimate.
  void push(std::uint32_t bend, double ahead, std::uint32_t note);
  void tell(SearchEvent::Kind kind, std::uint32_t bend, double sum) const;

  /// Offers a cell, or an image of one, a way from a bend that has it in sight.
  void claim(Cell image, std::uint32_t bend, double length);
  /// Likewise for so many cells along a row of a frame. `by` leads straight to the first.
  void claim_row(Frame frame, Cell first, int count, Point by, std::uint32_t bend);

  /// Takes the rays that some cells of a row prove to be beaten out of cones that have passed it.
  /// `by` leads from the eye to the first, and `rays(by)` gives the `Tangent` to a point, with its
  /// heading in cells and with all the length so far.
  ///
  /// If a cell has a cheaper way than the eye could give it, the last leg of that way is cheaper at
  /// every point, so each ray that has crossed the leg is beaten. So is a ray that passed through
  /// the cell, if the difference is more than the cell's width.
  void drop_beaten(Frame frame, Cell first, int count, Point by, std::uint32_t bend,
                   const auto& rays, std::vector<Cone>& cones) {
    const double paid = bends_[bend].paid;
    const auto slope_to = [&](Point point, double otherwise) {
      const Point heading = rays(point).heading;
      return heading.y > 0 ? heading.x / heading.y : otherwise;
    };
    for (; count > 0 && !cones.empty(); --count, ++first.x, ++by.x) {
      const Cell cell = grid_.wrapped(frame.cell_to_map(first));
      if (!grid_.shape.contains(cell)) continue;
      const CellId id = grid_.shape.id(cell);
      if (length_of(id) == kInfinity || (owners_[id] == bend && !grid_.wraps())) continue;
      const auto [heading, length] = rays(by);
      const double lead = lead_over(id, paid, length) - (1e-9 * length + 1e-7);
      if (lead <= 0 || heading.y <= 0) continue;
      double from = heading.x / heading.y;
      double to = from;
      if (lead > frame.ordered(gauge_.size).x) {
        from = slope_to({by.x - 0.5, by.y}, -kInfinity);
        to = slope_to({by.x + 0.5, by.y}, kInfinity);
      }
      const Point back = frame.from_map(tree().way_back(bends_[owners_[id]], Spot{cell}.point()));
      const double right = back.y > 0 ? 0 : back.x * heading.y - back.y * heading.x;
      // The ray to the leg's far end has not crossed it.
      constexpr double kHair = 1e-7;
      if (right > kHair) to = std::max(to, slope_to(plus(by, back), kInfinity) - kHair);
      if (right < -kHair) from = std::min(from, slope_to(plus(by, back), -kInfinity) + kHair);
      if (from < to) cut_out(from, to, cones);
    }
  }

  Model& model_;
  const GridData& grid_;
  Task task_;
  Gauge gauge_;
  Scene scene_;
  GoalBound estimate_;
  double bound_ = 0;  ///< Only totals under it are wanted.
  std::vector<Bend> bends_;

 private:
  enum class Stage : std::uint8_t { spreading, directing, tracing, pricing, ended };
  /// Directions lead to cells of lower rank, so that none leads round a circle.
  using Rank = std::pair<double, double>;

  [[nodiscard]] static std::uint64_t bucket_of(double sum) { return RealBuckets{2}(sum); }
  [[nodiscard]] double length_of(CellId id) {
    if (!labels_.all_valid()) labels_.make_valid(id);
    return labels_.cost(id);
  }

  [[nodiscard]] bool spread(Budget& budget);
  /// True if the cell now has that owner.
  bool own(Cell cell, std::uint32_t bend, double length);
  /// Queues a start or an exit.
  void set_out_from(const Bend& bend);
  void take_links(Cell cell);
  [[nodiscard]] std::uint32_t image_of(std::uint32_t bend, Cell shift);
  void bound_by_goals();

  // These are in bend_directions.cpp, and turn the owners into a field.
  void finish(Budget& budget);
  [[nodiscard]] Rank rank_of(Cell cell);
  void direct(Cell cell);
  [[nodiscard]] Budget direct_along_route(Cell cell);
  void price(Cell cell);

  CellLabels& labels_;
  Buffer<std::uint32_t> owners_;
  FarSteps far_;
  BucketQueue<Entry> queue_;
  KnotLabels images_;
  double per_unit_ = 1;  ///< The length that costs 1. It is finite, even where cells are free.
  bool linked_ = false;
  bool priced_ = false;  ///< Some bend may have paid something.
  Rect box_;             ///< Holds every cell that has an owner.
  std::size_t goals_owned_ = 0;

  Stage stage_ = Stage::ended;
  int row_ = 0;                                  ///< The next of `box_` to be finished.
  std::vector<std::pair<Rank, Cell>> stranded_;  ///< Cells with no step to a lower rank.
  Places traced_;                                ///< Those whose directions follow some route.
};

}  // namespace wayfield::detail
