#include "io/tiled/canvas.hpp"

#include <array>
#include <utility>

namespace wayfield::io::tiled {
namespace {

class FenceBuilder {
 public:
  explicit FenceBuilder(const Canvas& canvas) : canvas_(canvas), tiling_(canvas.tiling) {}

  std::vector<Fence> build() && {
    for (Cell cell; cell.y < tiling_.height; ++cell.y) {
      for (cell.x = 0; cell.x < tiling_.width; ++cell.x) {
        const unsigned bits = canvas_.crossed[tiling_.index_of(cell)];
        for (int step = 0; bits >> step != 0; ++step) {
          if ((bits >> step & 1) != 0) add_crossing(cell, step);
        }
      }
    }
    return std::move(fences_);
  }

 private:
  /// The two halves of each diagonal, by their places in `kNodeSteps`.
  struct Diagonal {
    int whole, across, down;
  };
  static constexpr std::array<Diagonal, 4> kDiagonals = {
      {{3, 0, 1}, {2, 4, 1}, {7, 4, 5}, {6, 0, 5}}};

  [[nodiscard]] bool is_open(Cell cell) const { return canvas_.walls[tiling_.index_of(cell)] == 0; }
  /// The step must stay on the map.
  [[nodiscard]] bool is_crossed(Cell from, int step) const {
    const auto has = [&](Cell cell, int bit) {
      return (canvas_.crossed[tiling_.index_of(cell)] >> bit & 1) != 0;
    };
    return has(from, step) || has(*tiling_.after(from, step), step ^ 4);
  }

  void add_crossing(Cell from, int step) {
    const std::optional<Cell> to = tiling_.after(from, step);
    if (!to) return;
    if (step % 4 < tiling_.sides() && is_open(from) && is_open(*to)) fences_.push_back({from, *to});
    if (tiling_.hex != Hex::none) return;
    for (const Diagonal& diagonal : kDiagonals) {
      seal(from, diagonal);
      seal(*to, diagonal);
    }
  }

  /// A diagonal may cut past blocked cells, but never between two fences. So where a thin wall
  /// meets a blocked cell, or passes through it, that cell gets a fence too.
  void seal(Cell from, Diagonal diagonal) {
    const auto [whole, across, down] = diagonal;
    const std::array sides = {tiling_.after(from, across), tiling_.after(from, down)};
    if (!sides[0] || !sides[1]) return;
    const Cell to = *tiling_.after(from, whole);
    if (!is_open(from) || !is_open(to)) return;
    const std::array leaving = {is_crossed(*sides[0], down), is_crossed(*sides[1], across)};
    const std::array fenced = {leaving[0] || is_crossed(from, across),
                               leaving[1] || is_crossed(from, down)};
    if (!fenced[0] && !fenced[1] && !is_crossed(from, whole)) return;
    if ((!fenced[0] && is_open(*sides[0])) || (!fenced[1] && is_open(*sides[1]))) return;
    for (const std::size_t way : {0, 1}) {
      if (!is_open(*sides[way])) fences_.push_back({leaving[way] ? to : from, *sides[way]});
    }
  }

  const Canvas& canvas_;
  const Tiling& tiling_;
  std::vector<Fence> fences_;
};

}  // namespace

std::vector<Fence> fences_of(const Canvas& canvas) { return FenceBuilder(canvas).build(); }

}  // namespace wayfield::io::tiled
