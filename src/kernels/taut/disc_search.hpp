#pragma once

#include <vector>

#include "kernels/taut/bend_search.hpp"
#include "kernels/taut/disc_sweep.hpp"

namespace wayfield::detail {

/// Routes and fields at any angle for a disc among walls. Its shortest route is made of arcs round
/// corners and of the tangents between them: Liu and Arimoto, "Path Planning Using a Tangent Graph
/// for Mobile Robots Among Polygonal and Curved Obstacles" (1992). This is A* over those arcs, and
/// a `DiscSweep` finds the tangents as it goes. Its lengths are the true ones; only a `BendTree`
/// turns the arcs into legs.
class DiscSearch final : public BendSearch {
 public:
  DiscSearch(Model& model, CellLabels& labels) : BendSearch(model, labels) {}

  void begin(const Task& task) override;
  [[nodiscard]] int arrivals() const override { return goal_ ? 1 : 0; }
  void trace(int arrival, Way& way) override;

 private:
  /// A way onto a quarter of the circle round a corner. In its frame that runs from the left of the
  /// corner, at angle 0, to below it.
  struct Arc {
    std::uint32_t bend = 0;
    Frame frame{};
    Cell corner{};
    double angle = 0;
    double length = 0;
    double curved = 0;  ///< The part of the length that is arcs, since the last link.
    /// The nearest angles, before and after, at which something leaves the disc no room.
    double shut_before = -kInfinity;
    double shut_after = kInfinity;
    std::uint32_t other = 0;  ///< The next way onto the same quarter, or 0.
    bool outdated = false;
  };
  /// Where the rays of a sweep set out.
  struct Source {
    std::uint32_t bend = 0;
    std::uint32_t arc = 0;  ///< 0 at a start or an exit.
    Eye eye{};
    int side = 0;
    double length = 0;  ///< So far.
    double turn = 0;    ///< The length of the arc from there to the ray that goes straight down.
  };
  struct Paused {
    Source source;
    Cone cone;
    double ahead;
  };

  Budget look(Entry entry) override;
  void look_past(std::uint32_t number);
  /// For the rays between two angles from straight down.
  void look_between(const Source& source, double from, double to);
  void follow(const Source& source, Cone cone, double ahead);
  /// Takes a cone down the rows until it ends or waits. Pieces that split off go to `parted_`.
  void run(const Source& source, Cone cone, double limit);
  [[nodiscard]] double least_ahead(const Source& source, Cone cone) const;
  [[nodiscard]] double arc_before(const Source& source, Tangent leg) const;
  void drop_beaten_rays(const Source& source, Cone cone);
  void see_corners(const Source& source, Cone cone);
  void see_cells(const Source& source, Cone cone, bool all);
  void see_cell(const Source& source, Cone cone, int column, bool to_claim);

  // These are in disc_arcs.cpp.
  /// Keeps and queues an arc, unless a known one is as good. Without a `bend` it has one already.
  void offer(Arc arc, const Bend* bend);
  [[nodiscard]] bool beats(const Arc& arc, double paid, const Arc& other, double other_paid) const;
  void find_room(Arc& arc) const;
  [[nodiscard]] double estimate_from(const Arc& arc) const;

  Solids solids_;
  DiscSweep sweep_{scene_, solids_};
  std::vector<Spot> goal_spots_;  ///< In the order of their cells.
  std::vector<Cell> link_ends_;
  std::optional<Bend> goal_;
  Pile<Arc> arcs_;
  KnotLabels quarters_;
  Pile<Paused> paused_;
  Pile<Cone> parted_;
  std::vector<Cone> pieces_;
  Budget work_ = 0;  ///< Of the present look, in cells.
};

}  // namespace wayfield::detail
