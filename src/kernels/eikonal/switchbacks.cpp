// Switchbacks. A leg that is too steep becomes a tooth: two legs at the steepest good grade, one on
// each side of the fall line. Where the surface is too curved for that, or a wall is in the way,
// the leg is cut in two and each part is tried in turn.

#include "kernels/eikonal/tighten.hpp"

namespace wayfield::detail::eikonal {
namespace {

class Switchbacks {
 public:
  /// With `only_last`, it skips the first half of whatever it cuts in two.
  Switchbacks(const Ground& ground, Vertex start, bool only_last)
      : ground_(ground), line_{start}, only_last_(only_last) {}

  void add_leg(Vertex from, Vertex to) {
    parts_.clear();
    if (from.at != to.at) mean_price_ = to.price / span(to.at - from.at);
    ground_.walk_patches(from, to, [&](Cell cell, double first, double /*last*/) {
      // Each cut is put exactly on its border, so that every part lies inside its own cell.
      const auto snapped = [](double along) {
        const double half = std::round(2 * along) / 2;
        return std::abs(along - half) < 1e-10 ? half : along;
      };
      const Vec at = from.at + (to.at - from.at) * first;
      parts_.push_back({first == 0 ? from.at : Vec{snapped(at.x), snapped(at.y)}, cell});
      return true;
    });
    parts_.push_back(to);
    if (parts_.size() > 1) add_parts(0, parts_.size() - 1);
    move_to(to);
  }

  [[nodiscard]] Line take() { return std::move(line_); }

 private:
  /// Out of a pit, or up to a peak, switchbacks shrink without end. They stop at this many cells.
  static constexpr double kShortest = 0x1p-24;

  void move_to(Vertex vertex) {
    if (vertex.cell != line_.back().cell) line_.push_back({vertex.at, vertex.cell});
  }

  void add_parts(std::size_t first, std::size_t end) {
    move_to(parts_[first]);
    const Vertex to{parts_[end].at, parts_[end - 1].cell};
    if (end == first + 1) return add_in_patch(to);
    if (try_to_add(to)) return;
    const std::size_t middle = (first + end) / 2;
    if (only_last_) {
      line_ = {parts_[middle]};
    } else {
      add_parts(first, middle);
    }
    add_parts(middle, end);
  }

  void add_in_patch(Vertex to) {
    const Vertex from = line_.back();
    if (from.at == to.at || try_to_add(to)) return;
    // Between walls a disc may have no room for the switchbacks that would pay.
    if (ground_.disc && span(to.at - from.at) < 1.0 / 16 &&
        (to.price = ground_.price(from, to, Gait::straight)) < kInfinity) {
      return line_.push_back(to);
    }
    if (span(to.at - from.at) < kShortest || ground_.price(from, to) == kInfinity) {
      return line_.push_back({to.at, to.cell, mean_price_ * span(to.at - from.at)});
    }
    const Vertex middle{(from.at + to.at) * 0.5, to.cell};
    if (only_last_) {
      line_ = {middle};
    } else {
      add_in_patch(middle);
    }
    add_in_patch(to);
  }

  /// Adds the leg itself or one tooth, if that costs little more than endless small ones would.
  bool try_to_add(Vertex to) {
    const Vertex from = line_.back();
    const double ideal = ground_.price(from, to);
    if (ideal == kInfinity) return false;
    const Vec middle = (from.at + to.at) * 0.5;
    const CellSize size = ground_.size_at(middle.y);
    const Vec way = to.at - from.at;
    const Vec aside = Vec{-way.y, way.x} * (0x1p-28 / span(way));
    const double rise = dot(ground_.patch_at(middle).slope_at(middle), way);
    const double grade = ground_.pace.steepest(rise > 0);
    // A short tooth may waste a greater share, or rough ground would take very many.
    const double cells = std::max(span(way), rise / grade / std::max(size.x, size.y));
    const double waste = 0.001 + 0.002 / cells;
    const double most = ideal * (1 + waste);
    if ((to.price = ground_.price(from, to, Gait::straight, most)) < kInfinity) {
      line_.push_back(to);
      return true;
    }
    for (const double share : {1 - 1e-6, 0.999, 0.996, 0.99, 0.97, 0.9, 0.7, 0.4}) {
      if (1 - share > 2 * waste || std::abs(grade) == kInfinity) break;
      for (const double side : {-side_, side_}) {
        // The leg may run along a fold, with another slope on each side.
        const Vec beside = middle + aside * side;
        const Vec slope =
            ground_.patch_at(beside).slope_at(beside) * CellSize{1 / size.x, 1 / size.y};
        const auto apex = apex_of(way * size, slope, grade * share, side);
        if (apex && try_tooth(from.at + *apex * CellSize{1 / size.x, 1 / size.y}, to, most)) {
          side_ = side;
          return true;
        }
      }
    }
    return false;
  }

  /// On a plane, where two legs of one grade meet that together go `way`.
  static std::optional<Vec> apex_of(Vec way, Vec slope, double grade, double side) {
    const double steepness = norm(slope);
    if (steepness <= std::abs(grade)) return std::nullopt;
    const Vec up = slope * (1 / steepness);
    const Vec level{-up.y, up.x};
    const double cosine = grade / steepness;
    const double sine = std::sqrt(1 - cosine * cosine);
    const double sum = dot(way, up) / cosine;
    const double difference = dot(way, level) / sine;
    if (sum <= std::abs(difference)) return std::nullopt;
    const Vec apex = (up * cosine + level * sine) * ((sum + difference) / 2);
    return cross(way, apex) * side > 0 ? apex : way - apex;
  }

  bool try_tooth(Vec at, Vertex to, double most) {
    if (span(at - to.at) > kMaxSide) return false;
    Vertex apex{at, {int(std::round(at.x)), int(std::round(at.y))}};
    apex.price = ground_.price(line_.back(), apex, Gait::straight, most);
    if (apex.price == kInfinity || ground_.pinched(apex)) return false;
    to.price = ground_.price(apex, to, Gait::straight, most - apex.price);
    if (to.price == kInfinity) return false;
    line_.push_back(apex);
    line_.push_back(to);
    return true;
  }

  const Ground& ground_;
  Line line_;
  bool only_last_;
  Line parts_;             ///< Where each part of the leg begins, and then where the last one ends.
  double mean_price_ = 0;  ///< The leg's mean price for each cell that it spans.
  double side_ = 1;        ///< That of the last tooth.
};

}  // namespace

Line with_switchbacks(const Ground& ground, const Line& line) {
  Switchbacks switchbacks(ground, line.front(), false);
  for (std::size_t i = 1; i < line.size(); ++i) switchbacks.add_leg(line[i - 1], line[i]);
  Line laid = switchbacks.take();
  thin(ground, Gait::straight, laid);
  return laid;
}

Line last_switchback(const Ground& ground, Vertex from, Vertex to) {
  Switchbacks switchbacks(ground, from, true);
  switchbacks.add_leg(from, to);
  return switchbacks.take();
}

}  // namespace wayfield::detail::eikonal
