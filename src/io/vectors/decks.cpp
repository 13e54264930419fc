// The heights of bridges along lines.

#include <algorithm>
#include <utility>

#include "io/vectors/bridges.hpp"
#include "io/vectors/paths.hpp"

namespace wayfield::io {
namespace {

/// A road is taken to follow any valley whose sides are gentler than this.
constexpr double kGorgeGrade = 0.1;

/// A cell of a line.
struct Pier {
  double distance;  ///< Along the line, in cells.
  Point centre;
  std::size_t cell;
  std::size_t edge;  ///< The vertex at which its edge begins.
  double ground;
  bool is_reopened;
};

using CellHeights = std::vector<std::pair<std::size_t, double>>;

class Crossings {
 public:
  Crossings(const Polyline& line, double z_scale, const BurntCells& cells);

  void add_decks(CellHeights& heights) const;

 private:
  // Stations are named by position, and `way` is -1 or 1.
  [[nodiscard]] bool has_next(int station, int way) const;
  [[nodiscard]] int end_of_straight(int bank, int way, std::size_t edge) const;
  [[nodiscard]] int rim_between(int bank, int last, int way) const;
  [[nodiscard]] std::pair<int, int> ends_of_deck(int before, int after) const;
  [[nodiscard]] double deck_at(double distance, int from, int to) const;

  const Polyline& line_;
  double z_scale_;
  double cell_length_ = 1;
  bool ends_on_map_;
  std::vector<Pier> stations_;
};

Crossings::Crossings(const Polyline& line, double z_scale, const BurntCells& cells)
    : line_(line),
      z_scale_(z_scale),
      ends_on_map_(cells.contains(cells.cell_at(line.front())) &&
                   cells.contains(cells.cell_at(line.back()))) {
  double start = 0;
  for (std::size_t edge = 0; edge + 1 < line.size(); ++edge) {
    const Point from = line[edge];
    const Point to = line[edge + 1];
    const double length = distance_between(from, to);
    if (length == 0) continue;
    std::vector<RowSpan> spans;
    trace_edge(from, to, cells.frame(), spans);
    for (const Cell cell : cells_in(std::move(spans))) {
      const Point centre = cells.frame().centre_in_cells(cell);
      const double ahead =
          (centre.x - from.x) * (to.x - from.x) + (centre.y - from.y) * (to.y - from.y);
      const std::size_t index = cells.index_of(cell);
      stations_.push_back({start + ahead / length, centre, index, edge, cells.height(index),
                           cells.is_reopened(index)});
    }
    start += length;
  }
  std::ranges::sort(stations_, {},
                    [](const Pier& own) { return std::pair(own.distance, own.cell); });
  if (const std::vector<CellSize>& sizes = cells.layers().cell_sizes; !sizes.empty()) {
    cell_length_ = (sizes[sizes.size() / 2].x + sizes[sizes.size() / 2].y) / 2;
  }
}

/// False at the line's end, and where it leaves the map.
bool Crossings::has_next(int station, int way) const {
  const int next = station + way;
  return next >= 0 && next < std::ssize(stations_) &&
         std::abs(stations_[next].distance - stations_[station].distance) < 2;
}

int Crossings::end_of_straight(int bank, int way, std::size_t edge) const {
  const double length = distance_between(line_[edge], line_[edge + 1]);
  int last = bank;
  for (; has_next(last, way); last += way) {
    const Pier& next = stations_[last + way];
    const double aside = std::abs(turning(line_[edge], line_[edge + 1], next.centre)) / length;
    const double reach = std::abs(next.distance - stations_[bank].distance) * cell_length_;
    if (aside > 1 || reach > kLongestApproach) break;
  }
  return last;
}

/// The station that stands highest over a slope of `kGorgeGrade` that rises from the bank.
int Crossings::rim_between(int bank, int last, int way) const {
  const auto excess = [&](int station) {
    const Pier& own = stations_[station];
    return own.ground * z_scale_ - way * own.distance * cell_length_ * kGorgeGrade;
  };
  int rim = bank;
  for (int station = bank; station != last + way; station += way) {
    if (!stations_[station].is_reopened && excess(station) > excess(rim)) rim = station;
  }
  return rim;
}

/// The deck rests on the ground as a plank would, as far out as the line may be a bridge.
std::pair<int, int> Crossings::ends_of_deck(int before, int after) const {
  const Pier& middle = stations_[(before + after) / 2];
  int first = end_of_straight(before, -1, middle.edge);
  int last = end_of_straight(after, 1, middle.edge);
  if (!ends_on_map_ || first > 0 || last + 1 < std::ssize(stations_)) {
    first = rim_between(before, first, -1);
    last = rim_between(after, last, 1);
    if (first == before || last == after) return {before, after};
  }
  std::pair ends(before, after);
  const auto lift = [&](int from, int to) {
    if (stations_[from].is_reopened || stations_[to].is_reopened) return;
    const double gain =
        deck_at(middle.distance, from, to) - deck_at(middle.distance, ends.first, ends.second);
    if (gain * z_scale_ > 1e-6) ends = {from, to};
  };
  for (std::pair<int, int> earlier; std::exchange(earlier, ends) != ends;) {
    for (int from = before; from >= first; --from) lift(from, ends.second);
    for (int to = after; to <= last; ++to) lift(ends.first, to);
  }
  return ends;
}

double Crossings::deck_at(double distance, int from, int to) const {
  const double span = stations_[to].distance - stations_[from].distance;
  const double share = span > 0 ? (distance - stations_[from].distance) / span : 0.5;
  return stations_[from].ground + share * (stations_[to].ground - stations_[from].ground);
}

void Crossings::add_decks(CellHeights& heights) const {
  for (int first = 0, last = 0; first < std::ssize(stations_); first = ++last) {
    if (!stations_[first].is_reopened) continue;
    while (has_next(last, 1) && stations_[last + 1].is_reopened) ++last;
    if (!has_next(first, -1) || !has_next(last, 1)) continue;
    const auto [from, to] = ends_of_deck(first - 1, last + 1);
    // A road that shares the cells of a fence for miles still climbs the hills on its way.
    const bool is_long = (stations_[last].distance - stations_[first].distance) * cell_length_ >
                         2 * kLongestApproach;
    for (int station = from + 1; station < to; ++station) {
      const Pier& own = stations_[station];
      const double deck = deck_at(own.distance, from, to);
      const bool is_above = std::isfinite(own.ground) && (own.ground - deck) * z_scale_ > 0;
      heights.emplace_back(own.cell, is_long && is_above ? own.ground : deck);
    }
  }
}

}  // namespace

void lay_decks(std::span<const Polyline* const> lines, double z_scale, BurntCells& cells) {
  // Every deck is measured on the bare ground, and the highest counts, so that order does not.
  CellHeights heights;
  for (const Polyline* line : lines) Crossings(*line, z_scale, cells).add_decks(heights);
  std::ranges::sort(heights, {}, [&](const auto& own) { return own.second * z_scale; });
  for (const auto& [cell, height] : heights) cells.set_height(cell, height);
}

}  // namespace wayfield::io
