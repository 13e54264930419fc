// GDAL's warper cannot promise that a thin barrier survives, nor that it stays thin. So each of the
// map's cells is drawn on the layer, and looks at exactly the cells under it.

#include "io/gis/resample.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "io/gis/footprints.hpp"
#include "io/large_vector.hpp"

namespace wayfield::io {
namespace {

/// The first and one past the last of the cells, from `least` up to `most`, that a span overlaps.
std::pair<int, int> cells_under(double low, double high, double sliver, int least, int most) {
  const auto within = [&](double index) {
    return static_cast<int>(std::clamp<double>(index, least, most));
  };
  return {within(std::floor(low + sliver)), within(std::ceil(high - sliver))};
}

/// What one of the map's cells has met so far.
struct Overlap {
  double first = 0;  ///< The sum is of differences from this cost, so even ground stays exact.
  double sum = 0;
  double area = 0;
  std::uint16_t first_class = 0;
  bool mixes_classes = false;
  bool covered = false;
  bool blocked = false;
};

class Resampler {
 public:
  Resampler(const ForeignLayer& layer, const Frame& frame, Reading& onto)
      : layer_(layer), tracer_(layer, frame), onto_(onto) {
    rows_match_ = !layer.from_map && frame.column.y == 0 && layer.extent.frame->column.y == 0;
    onto_.layers.walls.assign(onto_.cells(), 1);
  }

  /// Works by parts, so that a fine layer is never in memory as a whole.
  std::size_t fill(Rect area) {
    constexpr int kMostSide = 256;
    constexpr double kMostCellsRead = 1 << 22;
    if (rows_match_ ? 1.0 * area.width * area.height > kMostSide * kMostSide
                    : std::max(area.width, area.height) > kMostSide) {
      return fill_halves(area);
    }
    const std::vector<Footprint> footprints = tracer_.footprints_of(area);
    std::vector<Overlap> overlaps(footprints.size());
    // A cell on the layer's seam overlaps both of its ends.
    for (const int turns : {0, -1, 1}) {
      if (turns != 0 && layer_.turn == 0) break;
      const Point shift{turns * tracer_.turn().x, turns * tracer_.turn().y};
      const Rect window = window_under(footprints, shift);
      if (window.width <= 0 || window.height <= 0) continue;
      if (1.0 * window.width * window.height > kMostCellsRead && footprints.size() > 1) {
        return fill_halves(area);
      }
      add_window(window, shift, footprints, overlaps);
    }
    return store(area, overlaps);
  }

  /// Under a legend, the cells keep their classes only if each has one.
  void keep_classes_or_costs() {
    if (onto_.layers.classes.empty()) return;
    if (mixes_classes_) {
      onto_.layers.classes = std::vector<std::uint16_t>();
      onto_.rules.class_costs.clear();
    } else {
      onto_.layers.costs = {};
    }
  }

 private:
  std::size_t fill_halves(Rect area) {
    const auto [x, y, width, height] = area;
    const bool by_rows = height >= width || (rows_match_ && height > 1);
    const std::size_t first =
        fill({x, y, by_rows ? width : width / 2, by_rows ? height / 2 : height});
    return first + fill(by_rows ? Rect{x, y + height / 2, width, height - height / 2}
                                : Rect{x + width / 2, y, width - width / 2, height});
  }

  [[nodiscard]] Rect window_under(const std::vector<Footprint>& footprints, Point shift) const {
    const auto& [width, height, frame] = layer_.extent;
    Bounds all;
    for (const Footprint& footprint : footprints) {
      const Point low{footprint.bounds.low.x + shift.x, footprint.bounds.low.y + shift.y};
      const Point high{footprint.bounds.high.x + shift.x, footprint.bounds.high.y + shift.y};
      if (high.x <= 0 || high.y <= 0 || low.x >= width || low.y >= height) continue;
      all.add(low);
      all.add(high);
    }
    const auto [left, right] = cells_under(all.low.x, all.high.x, 1e-9, 0, width);
    const auto [top, bottom] = cells_under(all.low.y, all.high.y, 1e-9, 0, height);
    return {left, top, right - left, bottom - top};
  }

  void add_window(Rect window, Point shift, const std::vector<Footprint>& footprints,
                  std::vector<Overlap>& overlaps) {
    Reading part = layer_.read(window);
    onto_.rules.class_costs = std::move(part.rules.class_costs);
    if (!part.layers.classes.empty()) onto_.layers.classes.resize(onto_.cells());
    const Point corner{window.x - shift.x, window.y - shift.y};
    const auto add_all = [&](const auto* costs) {
      for (std::size_t i = 0; i < footprints.size(); ++i) {
        add_cells(part.layers, costs, corner, footprints[i], overlaps[i]);
      }
    };
    const auto* floats = std::get_if<std::vector<float>>(&part.layers.costs);
    const auto* doubles = std::get_if<std::vector<double>>(&part.layers.costs);
    if (doubles != nullptr || !part.layers.classes.empty()) {
      keep_costs_as<double>();
      add_all(doubles != nullptr ? doubles->data() : nullptr);
    } else {
      if (floats != nullptr && onto_.layers.costs.index() == 0) keep_costs_as<float>();
      add_all(floats != nullptr ? floats->data() : nullptr);
    }
  }

  /// A layer of 32-bit whole numbers may need doubles only in a later part.
  template <class T>
  void keep_costs_as() {
    if (std::holds_alternative<std::vector<T>>(onto_.layers.costs)) return;
    std::vector<T> costs = large_vector<T>(onto_.cells());
    if (const auto* earlier = std::get_if<std::vector<float>>(&onto_.layers.costs)) {
      costs.assign(earlier->begin(), earlier->end());
    }
    costs.resize(onto_.cells(), std::numeric_limits<T>::quiet_NaN());
    onto_.layers.costs = std::move(costs);
  }

  /// `corner` is where the first cell of `part` lies. `costs` is null under a legend.
  template <class T>
  void add_cells(const Layers& part, const T* costs, Point corner, const Footprint& footprint,
                 Overlap& overlap) const {
    const auto [low, high] = footprint.bounds;
    if (!(low.x <= high.x)) return;
    const Point sliver{kSliver * std::min(1.0, high.x - low.x),
                       kSliver * std::min(1.0, high.y - low.y)};
    const auto [top, bottom] =
        cells_under(low.y - corner.y, high.y - corner.y, sliver.y, 0, part.height);
    for (int y = top; y < bottom; ++y) {
      const double edge = corner.y + y;
      const double depth = std::min(high.y, edge + 1) - std::max(low.y, edge);
      auto [left, right] = footprint.span_between(edge + sliver.y, edge + 1 - sliver.y);
      left -= corner.x;
      right -= corner.x;
      const auto [first, last] = cells_under(left, right, sliver.x, 0, part.width);
      for (int x = first; x < last; ++x) {
        const std::size_t at = std::size_t(y) * std::size_t(part.width) + std::size_t(x);
        double cost = costs != nullptr ? costs[at] : 1;
        if (!part.classes.empty()) {
          cost = onto_.rules.class_costs[part.classes[at]];
          if (overlap.area == 0) overlap.first_class = part.classes[at];
          overlap.mixes_classes |= part.classes[at] != overlap.first_class;
        }
        overlap.blocked |= !std::isfinite(cost) || (!part.walls.empty() && part.walls[at] != 0);
        const double area = depth * (std::min(right, x + 1.0) - std::max(left, 1.0 * x));
        if (overlap.area == 0) overlap.first = cost;
        overlap.sum += (cost - overlap.first) * area;
        overlap.area += area;
      }
    }
    const Cell centre = Frame{.origin = corner}.cell_at(footprint.centre());
    overlap.covered |=
        centre.x >= 0 && centre.y >= 0 && centre.x < part.width && centre.y < part.height;
  }

  std::size_t store(Rect area, const std::vector<Overlap>& overlaps) {
    Layers& layers = onto_.layers;
    auto* floats = std::get_if<std::vector<float>>(&layers.costs);
    auto* doubles = std::get_if<std::vector<double>>(&layers.costs);
    std::size_t uncovered = 0;
    auto overlap = overlaps.begin();
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x, ++overlap) {
        const std::size_t at = std::size_t(y) * std::size_t(layers.width) + std::size_t(x);
        uncovered += overlap->covered ? 0 : 1;
        if (!layers.classes.empty()) layers.classes[at] = overlap->first_class;
        if (!overlap->covered || overlap->blocked) continue;
        const double mean = std::max(overlap->first + overlap->sum / overlap->area, 0.0);
        layers.walls[at] = 0;
        mixes_classes_ |= overlap->mixes_classes;
        if (floats != nullptr) (*floats)[at] = static_cast<float>(mean);
        if (doubles != nullptr) (*doubles)[at] = mean;
      }
    }
    return uncovered;
  }

  const ForeignLayer& layer_;
  FootprintTracer tracer_;
  Reading& onto_;
  bool rows_match_ = false;  ///< The layer is then read by whole rows, the way that it is stored.
  bool mixes_classes_ = false;
};

}  // namespace

std::size_t resample(const ForeignLayer& layer, const Frame& frame, Reading& onto) {
  Resampler resampler(layer, frame, onto);
  const std::size_t uncovered = resampler.fill({0, 0, onto.layers.width, onto.layers.height});
  resampler.keep_classes_or_costs();
  return uncovered;
}

}  // namespace wayfield::io
