#pragma once

#include <optional>
#include <vector>

#include "kernels/taut/gauge.hpp"
#include "kernels/taut/scan.hpp"
#include "kernels/taut/solids.hpp"

namespace wayfield::detail {

/// Where a disc can go in a straight line. It is a `Scan` whose rays are wide, and are tangents to
/// the circle round a corner, or else leave a point. They head at most 45 degrees from straight
/// down, and offsets count from the eye's own point.
///
/// A wall stops some rays only a few rows after it has begun to be in the way of others. So it is
/// first one of the *near* boxes, against which each leg is tried, and then narrows the cone.
class DiscSweep {
 public:
  struct Columns {
    int first;
    int last;
  };

  /// The scene is of the walls themselves. Both outlive it.
  DiscSweep(const Scene& scene, const Solids& solids) : scene_(scene), solids_(solids) {}

  /// `side` and `gauge` are as the eye's frame sees them.
  void aim(Eye eye, int side, Gauge gauge);
  /// No ray meets anything before this row.
  [[nodiscard]] int first_row() const;
  /// How many rows the disc reaches from its centre.
  [[nodiscard]] int radius_rows() const { return radius_rows_; }

  /// Takes up a cone that has come to its row.
  void begin(Cone cone);
  /// Reads ahead of the cone, which is at that row or the next, and cuts from `pieces` what the
  /// walls behind it have stopped. False if it has left the map.
  [[nodiscard]] bool come_to(Cone cone, std::vector<Cone>& pieces);

  /// The cells of a row that lie within a margin of some ray. They may be none.
  [[nodiscard]] Columns columns(Cone cone, int row, double margin) const;
  /// Visits the columns of the corners along the top of the cone's row that might jut.
  void for_each_corner(Cone cone, const auto& visit) const {
    constexpr int kAtOnce = Sheet::kSpan - 1;
    if (!is_on_map(cone.row - 1)) return;
    const auto [first, last] = columns(cone, cone.row, gauge_.radius);
    for (int column = first; column <= last; column += kAtOnce) {
      const Word above = clear({column - 1, cone.row - 1});
      const Word below = clear({column - 1, cone.row});
      const Word both = above & below;
      const Word one = above ^ below;
      Word corners = scene_.fenced() ? ~(both & both >> 1) : (one & both >> 1) | (both & one >> 1);
      corners &= (Word{1} << std::min(kAtOnce, last + 1 - column)) - 1;
      for (; corners != 0; corners &= corners - 1) visit(column + std::countr_zero(corners));
    }
  }

  /// The leg to one side of a point of the cone's row, if it is a ray of the cone.
  [[nodiscard]] std::optional<Tangent> ray_to(Cone cone, Point by, int side) const;
  /// Whether the disc can follow such a leg.
  [[nodiscard]] bool clears(Tangent leg) const;
  /// Whether a disc's centre may be at an offset.
  [[nodiscard]] bool is_on_map(Point by) const;

 private:
  /// A run of walls, or a fence, in lengths from the eye.
  struct Box {
    Point least;
    Point most;
    int row;

    /// Whether no ray has any of it behind its start.
    [[nodiscard]] bool is_ahead() const { return least.y >= 0 && least.x >= -least.y; }
  };

  [[nodiscard]] Word clear(Cell first) const {
    return scene_.clear<true>(eye_.frame, 0, eye_.cell + first);
  }
  [[nodiscard]] bool is_on_map(int row) const;
  void read_row(Cone cone, int row, bool all);
  void cut_by(Box box, std::vector<Cone>& pieces) const;
  [[nodiscard]] bool meets(const Box& box, Tangent leg) const;

  const Scene& scene_;
  const Solids& solids_;
  Eye eye_;
  int side_ = 0;
  Gauge gauge_;
  int radius_rows_ = 0;
  int margin_rows_ = 0;  ///< The near boxes lie within so many of the cone's row.
  int next_row_ = 0;     ///< The first that has not been read.
  std::vector<Box> near_;
  std::vector<Box> beside_;  ///< Those round the eye that are not ahead, and so always count.
};

}  // namespace wayfield::detail
