// Heights at another resolution. A plain mean by overlap would turn an even slope into terraces
// wherever the cells do not nest, and a limit on grades would then bar some of them. These weights
// keep every plane as it is, and are the plain mean where the cells do nest.

#include "io/gis/surface.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/gis/footprints.hpp"
#include "io/large_vector.hpp"

namespace wayfield::io {
namespace {

/// What one of the layer's columns, or rows, adds to one of the map's.
struct Tap {
  std::int32_t from = 0;
  std::int32_t to = 0;
  double weight = 0;
  bool overlaps = true;  ///< If not, it only lends its slope, and blocks nothing.
};

/// For the cell `to`, which spans from `low` to `high` of the layer's `size` cells.
void add_taps(std::int32_t to, double low, double high, int size, std::vector<Tap>& taps) {
  const double sliver = kSliver * std::min(1.0, high - low);
  const int first = std::max(int(std::floor(low + sliver)), 0);
  const int end = std::min(int(std::ceil(high - sliver)), size);
  const double centre = (low + high) / 2 - 0.5;
  if (size == 1) return taps.push_back({0, to, 1});
  if (end - first <= 2) {
    const int before = std::clamp(end - first == 2 ? first : int(std::floor(centre)), 0, size - 2);
    taps.push_back({before, to, before + 1 - centre, before >= first});
    taps.push_back({before + 1, to, centre - before, before + 1 < end});
    return;
  }
  const double length = std::min<double>(high, end) - std::max<double>(low, first);
  double centroid = 0;
  for (int from = first; from < end; ++from) {
    const double weight = (std::min(high, from + 1.0) - std::max<double>(low, from)) / length;
    taps.push_back({from, to, weight});
    centroid += weight * from;
  }
  // The slope from the first to the last carries the mean from their centroid to the cell's centre.
  const double lean = (centre - centroid) / (end - 1 - first);
  taps.back().weight += lean;
  taps[taps.size() - std::size_t(end - first)].weight -= lean;
}

std::vector<Tap> taps_along(double start, double step, int count, int size) {
  std::vector<Tap> taps;
  for (int i = 0; i < count; ++i) add_taps(i, start + i * step, start + (i + 1) * step, size, taps);
  std::ranges::sort(taps, {}, &Tap::from);
  return taps;
}

struct WeightedHeight {
  double sum = 0;
  float lost = 0;  ///< The weight of the missing cells that it does not overlap.
  bool is_void = false;
};

template <class T>
void sum_row(const T* heights, const std::vector<Tap>& taps, std::vector<WeightedHeight>& row) {
  std::ranges::fill(row, WeightedHeight());
  for (const auto& [from, to, weight, overlaps] : taps) {
    if (std::isfinite(heights[from])) {
      row[to].sum += weight * heights[from];
    } else {
      row[to].lost += float(weight);
      row[to].is_void |= overlaps;
    }
  }
}

}  // namespace

void resample_heights(const ForeignLayer& layer, const Frame& frame, Reading& onto) {
  constexpr int kMostCellsRead = 1 << 22;
  const auto& [width, height, own] = layer.extent;
  const Point start = own->in_cells(frame.origin);
  const Point end = own->in_cells(frame.at({1.0 * onto.layers.width, 1.0 * onto.layers.height}));
  const std::vector<Tap> across =
      taps_along(start.x, (end.x - start.x) / onto.layers.width, onto.layers.width, width);
  const std::vector<Tap> down =
      taps_along(start.y, (end.y - start.y) / onto.layers.height, onto.layers.height, height);

  std::vector<double> heights = large_vector<double>(onto.cells());
  heights.resize(onto.cells());
  std::vector<float> lost(onto.cells());
  std::vector<WeightedHeight> row(onto.layers.width);
  Rect strip;
  Values values;
  for (int summed = -1; const auto& [from, to, weight, overlaps] : down) {
    if (from >= strip.y + strip.height) {
      const int rows = std::min(std::max(kMostCellsRead / width, 1), down.back().from + 1 - from);
      strip = {0, from, width, rows};
      values = layer.read(strip).layers.heights;
    }
    if (std::exchange(summed, from) != from) {
      const std::size_t offset = std::size_t(from - strip.y) * std::size_t(width);
      if (const auto* floats = std::get_if<std::vector<float>>(&values)) {
        sum_row(floats->data() + offset, across, row);
      } else {
        sum_row(std::get<std::vector<double>>(values).data() + offset, across, row);
      }
    }
    for (std::size_t at = std::size_t(to) * row.size(); const WeightedHeight& part : row) {
      heights[at] += overlaps && part.is_void ? std::nan("") : weight * part.sum;
      lost[at++] += float(weight) * part.lost;
    }
  }
  for (std::size_t i = 0; i < heights.size(); ++i) heights[i] /= 1.0 - lost[i];
  onto.layers.heights = std::move(heights);
}

}  // namespace wayfield::io
