#include "search/link_bound.hpp"

#include <bit>
#include <limits>
#include <vector>

namespace wayfield::detail {
namespace {

constexpr float kNever = std::numeric_limits<float>::infinity();
constexpr std::size_t kVector = 8;

/// The least of `value(i)`, none of which is negative. Such floats sort as their bits do, and
/// unlike them, the bits vectorise.
float least_of(std::size_t count, const auto& value) {
  auto least = std::bit_cast<std::int32_t>(kNever);
  for (std::size_t i = 0; i < count; ++i) {
    least = std::min(least, std::bit_cast<std::int32_t>(value(i)));
  }
  return std::bit_cast<float>(least);
}

}  // namespace

LinkBound::LinkBound(std::span<const Shortcut> shortcuts, Metric metric, Cell period,
                     double horizon, double across_floor, Isa isa)
    : isa_(isa),
      unit_(std::max(metric.per_column, metric.per_row)),
      metric_{float(metric.per_column / unit_), float(metric.per_row / unit_),
              float(metric.diagonal_saving / unit_)},
      width_(float(period.x)),
      height_(float(period.y)),
      in_building_(across_floor > 0) {
  if (metric.euclidean) {  // Roots are slow. Steps of 8 moves are at most 1.42 times as long.
    const float diagonal = std::hypot(metric_.per_column, metric_.per_row);
    const float share = 0.7F;
    metric_ = {metric_.per_column * share, metric_.per_row * share,
               (metric_.per_column + metric_.per_row - diagonal) * share};
  }
  onward_.fill(kNever);
  with_isa(isa, [&] { settle(shortcuts, float(std::min(horizon / unit_, 1e30))); });
  // No way leads on from some floors, but a search needs a finite estimate there too.
  if (in_building_ && others_ == kNever) {
    others_ = (count_ == 0 ? 0 : onward_[count_ - 1]) + float(across_floor / unit_);
  }
}

float LinkBound::between(float x, float y, float other_x, float other_y) const {
  const float columns = std::abs(x - other_x);
  const float rows = std::abs(y - other_y);
  return metric_.by_steps(std::min(columns, width_ - columns), std::min(rows, height_ - rows));
}

float LinkBound::by_entries(Cell point, int floor) const {
  const std::size_t count = (count_ + kVector - 1) / kVector * kVector;
  const auto by_entry = [&](std::size_t i) {
    return between(float(point.x), float(point.y), xs_[i], ys_[i]) + onward_[i];
  };
  if (!in_building_) return least_of(count, by_entry);
  return least_of(count,
                  [&](std::size_t i) { return by_entry(i) + (floors_[i] == floor ? 0 : kNever); });
}

void LinkBound::settle(std::span<const Shortcut> shortcuts, float horizon) {
  const std::size_t count = shortcuts.size();
  std::vector<float> columns(4 * count);
  float* xs = columns.data();
  float* ys = xs + count;
  float* costs = ys + count;
  float* onward = costs + count;
  for (std::size_t i = 0; i < count; ++i) {
    const Shortcut& shortcut = shortcuts[i];
    xs[i] = float(shortcut.exit.x);
    ys[i] = float(shortcut.exit.y);
    costs[i] = float(shortcut.cost / unit_);
    onward[i] = float((shortcut.cost + shortcut.from_exit) / unit_);
  }
  // Each round passes over every shortcut, so very many get few rounds.
  for (std::size_t rounds = (1 << 16) / count + 4;; --rounds) {
    others_ = least_of(count, [&](std::size_t i) { return onward[i]; });
    if (others_ >= horizon || count_ == kMostEntries || rounds == 0) return;
    const auto next = std::size_t(std::find(onward, onward + count, others_) - onward);
    onward[next] = costs[next] = kNever;
    const Cell entry = shortcuts[next].entry;
    const int floor = shortcuts[next].entry_floor;
    if (others_ * unit_ >= shortcuts[next].from_entry || others_ >= by_entries(entry, floor))
      continue;
    floors_[count_] = floor;
    const float x = xs_[count_] = float(entry.x);
    const float y = ys_[count_] = float(entry.y);
    const float rest = onward_[count_++] = others_;
    const auto lower = [&](std::size_t i) {
      onward[i] = std::min(onward[i], costs[i] + between(xs[i], ys[i], x, y) + rest);
    };
    for (std::size_t i = 0; !in_building_ && i < count; ++i) lower(i);
    for (std::size_t i = 0; in_building_ && i < count; ++i) {
      if (shortcuts[i].exit_floor == floor) lower(i);
    }
  }
}

double LinkBound::operator()(Cell point, int floor) const {
  constexpr double kForRounding = 1 - 1e-4;
  return std::min(with_isa(isa_, [&] { return by_entries(point, floor); }), others_) * unit_ *
         kForRounding;
}

}  // namespace wayfield::detail
