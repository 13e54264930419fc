#include "kernels/taut/disc_sweep.hpp"

#include "kernels/taut/bend_search.hpp"

namespace wayfield::detail {
namespace {

/// Rows and columns of a sweep stay under this.
constexpr double kFarthest = 1 << 28;

int whole(double value) { return int(std::clamp(std::floor(value), -kFarthest, kFarthest)); }

/// The slope of the ray that has a point so far to its right, were the ray to leave the eye itself.
/// Each steeper ray has the point further to the right.
double slope_passing(Point point, double right) {
  const double spare = point.x * point.x + point.y * point.y - right * right;
  if (spare <= 0) return right > 0 ? -kInfinity : kInfinity;
  const double along = std::sqrt(spare);
  const Point heading{along * point.x - right * point.y, along * point.y + right * point.x};
  return heading.y > 0 ? heading.x / heading.y : std::copysign(kInfinity, heading.x);
}

}  // namespace

void DiscSweep::aim(Eye eye, int side, Gauge gauge) {
  eye_ = eye;
  side_ = side;
  gauge_ = gauge;
  radius_rows_ = whole(gauge.radius / gauge.size.y) + 1;
  margin_rows_ = whole(2 * gauge.radius / gauge.size.y) + 2;
}

int DiscSweep::first_row() const {
  const Scene::Side& side = scene_.side(eye_.frame);
  const int first = 1 - margin_rows_;
  return side.period.y != 0 ? first : std::max(first, side.map.y - eye_.cell.y);
}

bool DiscSweep::is_on_map(int row) const {
  const Scene::Side& side = scene_.side(eye_.frame);
  return side.period.y != 0 || unsigned(eye_.cell.y + row - side.map.y) < unsigned(side.map.height);
}

bool DiscSweep::is_on_map(Point by) const {
  const Scene::Side& side = scene_.side(eye_.frame);
  const auto within = [](double at, int first, int size, int period) {
    return period != 0 || (at >= first - 0x1p-34 && at <= first + size + 0x1p-34);
  };
  return within(eye_.inset.x + by.x, side.map.x - eye_.cell.x, side.map.width, side.period.x) &&
         within(eye_.inset.y + by.y, side.map.y - eye_.cell.y, side.map.height, side.period.y);
}

DiscSweep::Columns DiscSweep::columns(Cone cone, int row, double margin) const {
  if (!is_on_map(row)) return {0, -1};
  const double top = row - eye_.inset.y;
  const double shift = side_ * gauge_.radius;
  double least = kInfinity;
  double most = -kInfinity;
  for (const double slope : {cone.low, cone.high}) {
    least = std::min({least, slope * top, slope * (top + 1)});
    most = std::max({most, slope * top, slope * (top + 1)});
  }
  // A slanting ray is wider along a row, by this much at most.
  const double widening = gauge_.length({cone.high, 1}) / gauge_.size.y;
  least += std::min(shift - margin, (shift - margin) * widening) / gauge_.size.x;
  most += std::max(shift + margin, (shift + margin) * widening) / gauge_.size.x;
  Columns all{whole(least + eye_.inset.x - 1e-5), whole(most + eye_.inset.x + 1e-5)};
  const Scene::Side& side = scene_.side(eye_.frame);
  if (side.period.x != 0) return all;
  return {std::max(all.first, side.map.x - eye_.cell.x),
          std::min(all.last, right(side.map) - 1 - eye_.cell.x)};
}

void DiscSweep::begin(Cone cone) {
  near_.clear();
  beside_.clear();
  const int first = first_row() - 1;
  next_row_ = std::max(first, cone.row - margin_rows_);
  // From this row on, no ray is so far to the left that a box by it is not ahead.
  const int ahead = whole((3 * gauge_.radius + 1.5 * gauge_.size.x) / gauge_.size.y) + 2;
  for (int row = first; row < std::min(ahead, next_row_); ++row) read_row(cone, row, false);
}

void DiscSweep::read_row(Cone cone, int row, bool all) {
  const auto add = [&](Cell from, Cell to) {
    const auto lengths = [&](Cell at) {
      return gauge_.scaled(minus(Spot{at}.point(), eye_.inset));
    };
    const Box box{lengths(from), lengths(to), row};
    if (all) near_.push_back(box);
    if (!box.is_ahead()) beside_.push_back(box);
  };
  const auto [first, last] = columns(cone, row, gauge_.radius);
  for (int column = first; column <= last;) {
    const Word bits = clear({column, row}) & ((Word{1} << Sheet::kSpan) - 1);
    const Cell at{column, row};
    if ((bits & 1) != 0) {
      column += std::countr_one(bits);
    } else if (!scene_.fenced()) {
      column = std::min(last + 1, column + std::countr_zero(bits | Word{1} << Sheet::kSpan));
      add(at, {column, row + 1});
    } else {
      const Cell cell = eye_.cell + at;
      ++column;
      if (solids_.is_wall(eye_.frame, cell)) {
        add(at, at + Cell{1, 1});
        continue;
      }
      if (solids_.is_fenced(eye_.frame, cell, {0, -1})) add(at, at + Cell{1, 0});
      if (solids_.is_fenced(eye_.frame, cell, {-1, 0})) add(at, at + Cell{0, 1});
    }
  }
}

bool DiscSweep::come_to(Cone cone, std::vector<Cone>& pieces) {
  const Scene::Side& side = scene_.side(eye_.frame);
  // Round a map that wraps, no leg of a shortest route passes more cells than there are.
  const double most_rows =
      side.period.y == 0
          ? bottom(side.map) - 1 - eye_.cell.y
          : std::min(kFarthest / 2, 2.0 * side.map.width * side.map.height + margin_rows_);
  const double left = cone.low * (cone.row - 1) - 3 * gauge_.radius / gauge_.size.x;
  const double most_columns = side.period.x == 0 ? right(side.map) - eye_.cell.x : kFarthest / 2;
  if (cone.row > most_rows || left > most_columns) return false;

  const int end = int(std::min(most_rows + (side.period.y == 0 ? 0 : margin_rows_),
                               double(cone.row + margin_rows_)));
  for (; next_row_ <= end; ++next_row_) read_row(cone, next_row_, true);
  auto behind = near_.begin();
  for (; behind != near_.end() && behind->row <= cone.row - margin_rows_; ++behind) {
    cut_by(*behind, pieces);
  }
  near_.erase(near_.begin(), behind);
  return true;
}

void DiscSweep::cut_by(Box box, std::vector<Cone>& pieces) const {
  box.least.y = std::max(box.least.y, 0.0);
  box.least.x = std::max(box.least.x, -box.least.y);
  if (box.least.x > box.most.x || box.least.y > box.most.y) return;
  const double shift = side_ * gauge_.radius;
  const double reach = gauge_.radius - gauge_.slack();
  const double aspect = gauge_.size.y / gauge_.size.x;
  const double from = aspect * slope_passing({box.least.x, box.most.y}, shift + reach);
  const double to = aspect * slope_passing({box.most.x, box.least.y}, shift - reach);
  if (from < to) cut_out(from, to, pieces);
}

std::optional<Tangent> DiscSweep::ray_to(Cone cone, Point by, int side) const {
  if (side != side_ && !gauge_.has_tangent(by, side_, side)) return std::nullopt;
  Tangent leg = gauge_.tangent(by, side_, side);
  if (leg.heading.y <= 0 || leg.heading.x < -1e-12) return std::nullopt;
  leg.heading.x = std::max(leg.heading.x, 0.0);
  const double slope = (leg.heading.x * gauge_.size.y) / (leg.heading.y * gauge_.size.x);
  return slope >= cone.low && slope <= cone.high ? std::optional(leg) : std::nullopt;
}

bool DiscSweep::clears(Tangent leg) const {
  const Point from = gauge_.beside(leg.heading, side_);
  const Point to =
      plus(from, gauge_.in_cells({leg.heading.x * leg.length, leg.heading.y * leg.length}));
  const auto in_the_way = [&](const Box& box) { return meets(box, leg); };
  return std::ranges::none_of(near_, in_the_way) && std::ranges::none_of(beside_, in_the_way) &&
         is_on_map(from) && is_on_map(to);
}

// The disc sweeps a rectangle and two round ends. The rectangle misses a box if an axis of either
// separates them.
bool DiscSweep::meets(const Box& box, Tangent leg) const {
  const auto [x, y] = leg.heading;
  const double shift = side_ * gauge_.radius;
  const double reach = gauge_.radius - gauge_.slack();
  if (y * box.least.x - x * box.most.y >= shift + reach ||
      y * box.most.x - x * box.least.y <= shift - reach) {
    return false;
  }
  const Point from{shift * y, -shift * x};
  const Point to{from.x + x * leg.length, from.y + y * leg.length};
  const auto overlaps = [&](Point centre) {
    const double across = std::max({box.least.x - centre.x, centre.x - box.most.x, 0.0});
    const double down = std::max({box.least.y - centre.y, centre.y - box.most.y, 0.0});
    return across * across + down * down < reach * reach;
  };
  return (x * box.most.x + y * box.most.y > 0 && x * box.least.x + y * box.least.y < leg.length &&
          box.most.x > from.x - reach * y && box.least.x < to.x + reach * y &&
          box.most.y > from.y - reach * x && box.least.y < to.y + reach * x) ||
         overlaps(from) || overlaps(to);
}

}  // namespace wayfield::detail
