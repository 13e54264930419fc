// A query at any angle on a hierarchy. Unless the ends see each other, the corners in view of each
// are brought to a `Meeting`. An end that lies in a nook also looks on from that nook's corner,
// along the legs that the hierarchy has left out.

#include <algorithm>

#include "index/approach.hpp"
#include "index/index_data.hpp"
#include "index/meeting.hpp"
#include "kernels/taut/goal_bound.hpp"
#include "kernels/taut/looks.hpp"
#include "search/leg_writer.hpp"

namespace wayfield::detail {
namespace {

/// One in which an offset points down and to the right.
Frame frame_toward(Point way, bool swaps) {
  return Frame((way.x < 0 ? 1U : 0) | (way.y < 0 ? 2U : 0) | (swaps ? 4U : 0));
}

Eye eye_at(Spot spot, Frame frame) {
  const Point inset = frame.from_map(spot.offset);
  return {frame, frame.cell_from_map(spot.cell), {inset.x + 0.5, inset.y + 0.5}};
}

class TautHierarchySearch final : public Kernel {
 public:
  TautHierarchySearch(Model& model, const TautHierarchy& hierarchy)
      : model_(model),
        hierarchy_(hierarchy),
        corners_(hierarchy.corners),
        too_long_(too_long(model.shape())),
        meeting_(hierarchy, model.shape()) {}

  void begin(const Task& task) override {
    ends_[0].assign(task.starts, task.start_spots);
    ends_[1].assign(task.goals->cells(), task.goal_spots);
  }

  /// It is over in a moment, so it does all in the first slice.
  Progress advance(Budget& budget) override {
    budget -= with_isa(model_.isa(), [&] { return search(); });
    return Progress::ended;
  }

  [[nodiscard]] int arrivals() const override { return meeting_.length() < too_long_ ? 1 : 0; }

  void trace(int /*arrival*/, Way& way) override {
    points_.clear();
    std::array<Spot, 2> spots = in_sight_;
    if (meeting_.found()) {
      spots[0] = unpack(0);
      points_.pop_back();
      const auto half = std::ssize(points_);
      spots[1] = unpack(1);
      std::reverse(points_.begin() + half, points_.end());
    }
    points_.push_back(point_of(spots[1]));

    // Each point is replaced by the leg that ends there.
    Point at = point_of(spots[0]);
    double cells = 4;
    double length = 0;
    for (Point& point : points_) {
      point = minus(point, std::exchange(at, point));
      cells += std::abs(point.x) + std::abs(point.y) + 3;
      length += corners_.gauge().length(point);
    }
    way.arrival.cost = length * corners_.gauge().unit;
    way.path.reserve(std::size_t(cells));
    way.points.reserve(points_.size() + 1);
    LegWriter writer(scene_.passage(), spots[0], way);
    at = point_of(spots[0]);
    for (const Point by : points_) {
      writer.go(by, side_of(at, by, way.path.back()));
      at = plus(at, by);
    }
  }

 private:
  /// A point that is looked from: a spot, or a corner of the nook that the spot lies in.
  struct Lookout {
    Spot spot;
    Ticks length = 0;  ///< From the spot.
    Approach nook{};   ///< It has no wedges at the spot itself.

    [[nodiscard]] bool in_nook() const { return nook.wedges != 0; }
  };
  struct End {
    std::span<const Cell> cells;
    std::size_t spots = 0;  ///< So many of the lookouts come first, and are its spots.
    std::vector<Lookout> lookouts;

    void assign(std::span<const Cell> places, std::span<const Spot> given) {
      cells = places;
      spots = given.empty() ? places.size() : given.size();
      lookouts.clear();
      for (std::size_t i = 0; i < spots; ++i)
        lookouts.push_back({given.empty() ? Spot{places[i]} : given[i]});
    }
  };

  /// Takes what one scan reports.
  struct Viewer {
    TautHierarchySearch& search;
    std::size_t side;
    std::uint32_t lookout;
    Eye eye;

    [[nodiscard]] bool goes_on(Cone /*cone*/) const { return !search.settled(); }

    [[nodiscard]] bool corner(Frame frame, Cell corner, Point by, Wedges wedges) const {
      const Approach leg{frame, corner, by, wedges};
      // The hierarchy has all other legs from a corner.
      if (eye.inset != Point{} ||
          leg.reversed_at(search.scene_, eye.cell).ends_in_nook(search.scene_))
        search.see(side, lookout, leg, search.corners_.number(frame.to_map(corner)));
      return true;
    }

    void stretch(int first, int last, Cone cone) const {
      const End& other = search.ends_[1 - side];
      for (std::uint32_t number = 0; number < other.spots; ++number) {
        const Spot spot = other.lookouts[number].spot;
        const Cell cell = eye.frame.cell_from_map(spot.cell) - eye.cell;
        if (cell.y != cone.row || cell.x < first || cell.x > last) continue;
        const Point inset = eye.frame.from_map(spot.offset);
        const Point by{cell.x + 0.5 + inset.x - eye.inset.x, cell.y + 0.5 + inset.y - eye.inset.y};
        // The whole of a spot's own cell is in sight.
        if ((cell != Cell{} || eye.inset == Point{}) &&
            !(by.y > 0 && by.x / by.y >= cone.low && by.x / by.y <= cone.high)) {
          continue;
        }
        const Ticks length = search.corners_.ticks(eye.frame.to_map(by));
        if (eye.inset == Point{}) {
          search.visit(1 - side, number, length,
                       search.corners_.number(eye.frame.to_map(eye.cell)));
        } else if (length < search.straight_) {
          search.straight_ = length;
          search.in_sight_[side] = search.ends_[side].lookouts[lookout].spot;
          search.in_sight_[1 - side] = spot;
        }
      }
    }
  };

  [[nodiscard]] bool single() const { return ends_[0].spots + ends_[1].spots == 2; }
  /// Nothing is shorter than the straight line.
  [[nodiscard]] bool settled() const { return straight_ < too_long_ && single(); }

  Budget search() {
    straight_ = too_long_;
    for (const std::size_t side : {0U, 1U}) meeting_.visits(side).clear();
    for (const std::size_t side : {0U, 1U}) {
      scene_.assign(model_, false, nullptr);
      scene_.seek(ends_[1 - side].cells);
      if (side == 0) look_straight();
      for (std::uint32_t i = 0; i < ends_[side].lookouts.size() && !settled(); ++i) {
        ends_[side].lookouts[i].in_nook() ? look_out_of_nook(side, i) : look_around(side, i);
      }
    }
    if (single()) {
      meeting_.drop_detours([&](std::size_t side, Cell corner) {
        const Point end = point_of(ends_[1 - side].lookouts[0].spot);
        return corners_.ticks(minus(end, as_point(corner))) - 1;
      });
    }
    return 1 + meeting_.search(straight_);
  }

  WAYFIELD_NOINLINE void scan(std::size_t side, std::uint32_t lookout, Eye eye, Cone cone) {
    Viewer viewer{*this, side, lookout, eye};
    with_isa(model_.isa(), [&] { Scan<false, Viewer>(scene_, eye, viewer, memory_).run(cone); });
  }

  /// From each start to each goal, by a sliver of a cone.
  void look_straight() {
    for (std::uint32_t start = 0; start < ends_[0].spots; ++start) {
      for (const Lookout& goal : std::span(ends_[1].lookouts).first(ends_[1].spots)) {
        const Spot spot = ends_[0].lookouts[start].spot;
        const Point way = minus(goal.spot.point(), spot.point());
        const Frame frame = frame_toward(way, std::abs(way.x) > std::abs(way.y));
        const Point by = frame.from_map(way);
        const double slope = by.y == 0 ? 0 : std::abs(by.x) / by.y;
        scan(0, start, eye_at(spot, frame), {slope * (1 - 0x1p-30), slope + 0x1p-30});
      }
    }
  }

  void look_around(std::size_t side, std::uint32_t lookout) {
    const Spot spot = ends_[side].lookouts[lookout].spot;
    if (!hierarchy_.views || spot.offset != Point{}) {
      for (std::size_t i = 0; i < Frame::kCount; ++i)
        scan(side, lookout, eye_at(spot, Frame(i)), {0, 1});
      return;
    }
    hierarchy_.views->for_each(spot.cell, [&](std::uint32_t corner) {
      const Cell point = corners_.points()[corner];
      const Point way = minus(as_point(point), point_of(spot));
      const Frame frame = frame_toward(way, false);
      see(side, lookout, Approach::at(scene_, frame, frame.from_map(point), frame.from_map(way)),
          corner);
    });
  }

  void look_out_of_nook(std::size_t side, std::uint32_t lookout) {
    const auto [frame, corner, by, wedges] = ends_[side].lookouts[lookout].nook;
    const auto [near, far] = cones_of<false>(scene_, {frame, corner}, by);
    scan(side, lookout, {frame, corner}, near);
    if (far.high != 0) scan(side, lookout, transposed({frame, corner}), far);
  }

  void see(std::size_t side, std::uint32_t lookout, const Approach& leg, std::uint32_t corner) {
    std::vector<Lookout>& lookouts = ends_[side].lookouts;
    const Lookout& from = lookouts[lookout];
    const auto length = [&] { return from.length + corners_.ticks(leg.frame.to_map(leg.by)); };
    if (!leg.leads_nowhere(scene_)) visit(side, lookout, length(), corner);
    if (!from.in_nook() && std::max(leg.by.x, leg.by.y) < Sheet::kSpan &&
        leg.reversed_at(scene_, leg.corner).ends_in_nook(scene_)) {
      lookouts.push_back({from.spot, length(), leg.leftward()});
    }
  }

  void visit(std::size_t side, std::uint32_t lookout, Ticks length, std::uint32_t corner) {
    meeting_.visits(side).push_back(
        {length, hierarchy_.nodes[corner], kNone, lookout, corners_.points()[corner]});
  }

  /// Adds the corners from one of a side's spots to the meeting, and returns that spot.
  Spot unpack(std::size_t side) {
    const HierarchyPlan& plan = hierarchy_.plan;
    const Meeting::Visit& visit = meeting_.unpack(side, arcs_);
    const Lookout& from = ends_[side].lookouts[visit.by];
    if (from.in_nook()) points_.push_back(as_point(from.nook.frame.to_map(from.nook.corner)));
    points_.push_back(as_point(visit.corner));
    for (const std::uint32_t arc : arcs_) prefetch_inner(&plan.turns[plan.first_hop[arc]]);
    for (const std::uint32_t arc : arcs_) {
      for (std::size_t at = plan.first_hop[arc]; at < plan.first_hop[arc + 1]; ++at) {
        points_.push_back(as_point(corners_.points()[plan.turns[at]]));
      }
    }
    return from.spot;
  }

  /// The cell in which a leg sets out, as a `LegWriter` takes it. Along a border, it keeps to the
  /// side of the `last` cell if that is open all the way.
  [[nodiscard]] Cell side_of(Point from, Point by, Cell last) const {
    const Cell corner{int(from.x), int(from.y)};
    Cell toward{by.x < 0 ? -1 : 1, by.y < 0 ? -1 : 1};
    if ((by.x != 0 && by.y != 0) || as_point(corner) != from) return toward;
    int& side = by.x == 0 ? toward.x : toward.y;
    side = (by.x == 0 ? last.x < corner.x : last.y < corner.y) ? -1 : 1;
    const Frame frame = frame_toward(as_point(toward), by.x == 0);
    Cell cell = frame.from_map(corner);
    for (int left = int(std::abs(by.x + by.y)); left > 0; left -= Sheet::kSpan) {
      if (std::countr_one(scene_.clear<false>(frame, 0, cell)) < std::min(left, Sheet::kSpan)) {
        side = -side;
        break;
      }
      cell.x += Sheet::kSpan;
    }
    return toward;
  }

  Model& model_;
  const TautHierarchy& hierarchy_;
  const WallCorners& corners_;
  Ticks too_long_;
  Meeting meeting_;
  Scene scene_;
  ScanMemory memory_;
  std::array<End, 2> ends_;

  Ticks straight_ = 0;  ///< The shortest leg from a start to a goal.
  std::array<Spot, 2> in_sight_{};
  std::vector<std::uint32_t> arcs_;
  std::vector<Point> points_;
};

std::unique_ptr<Kernel> make_search(Model& model, CellLabels& /*labels*/, const IndexData* index) {
  return std::make_unique<TautHierarchySearch>(model, *index->taut);
}

}  // namespace

const KernelType kTautHierarchySearch{kLegs | kCountedSteps | kOblongCells, make_search, true};

}  // namespace wayfield::detail
