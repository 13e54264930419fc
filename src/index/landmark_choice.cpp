// A landmark gives the best bounds on routes that head toward it or away from it, so the landmarks
// stand at the rim, in all directions.

#include <algorithm>

#include "index/landmarks.hpp"
#include "model/step_graph.hpp"

namespace wayfield::detail {
namespace {

constexpr std::uint8_t kFromSeed = 1;
constexpr std::uint8_t kToSeed = 2;
constexpr std::uint8_t kTried = 4;

/// Adds `mark` to the cells that can be reached through those whose marks are just `through`.
std::vector<CellId> flood(const StepGraph& graph, Shape shape, CellId seed, std::uint8_t through,
                          std::uint8_t mark, std::vector<std::uint8_t>& marks, Effort& effort) {
  std::vector<CellId> cells{seed};
  marks[seed] |= mark;
  for (std::size_t at = 0; at < cells.size() && effort.goes_on(); ++at) {
    graph.for_each_edge(shape.cell(cells[at]), [&](Edge edge) {
      const CellId id = shape.id(edge.to);
      if (marks[id] != through) return;
      marks[id] |= mark;
      cells.push_back(id);
    });
  }
  return cells;
}

/// With one-way steps a try can flood the whole map and find little, so their effort is limited.
std::vector<CellId> mainland(Model& model, Effort& effort) {
  constexpr std::size_t kMostFloods = 16;
  constexpr std::uint64_t kScatter = 2'654'435'761;  // A prime, so that every cell has its turn.
  const Shape shape = model.shape();
  std::vector<std::uint8_t> marks(shape.cells());
  std::vector<CellId> largest;
  for (std::size_t turn = 0, flooded = 0;
       turn < shape.cells() && flooded < kMostFloods * shape.cells() &&
       largest.size() * 2 < shape.cells() && effort.goes_on();
       ++turn) {
    const auto seed = CellId((turn + 1) * kScatter % shape.cells());
    if (marks[seed] != 0 || !model.footing().test(shape.cell(seed))) continue;
    const auto reached = flood({model, false}, shape, seed, 0, kFromSeed, marks, effort);
    auto part = flood({model, true}, shape, seed, kFromSeed, kToSeed, marks, effort);
    for (const CellId id : reached) marks[id] = (marks[id] & kToSeed) != 0 ? kTried : 0;
    flooded += reached.size();
    if (part.size() > largest.size()) largest = std::move(part);
  }
  return largest;
}

}  // namespace

std::vector<Cell> choose_landmarks(Model& model, std::size_t count, Effort& effort) {
  const Shape shape = model.shape();
  const std::vector<CellId> cells = mainland(model, effort);
  if (cells.empty()) return {};
  Rect box;
  for (const CellId id : cells) box = including(box, shape.cell(id));

  // How far across the box a point is, after so many of the `count` parts of the way round it.
  const auto side = std::int64_t(count / 4);
  const auto across_after = [&](std::int64_t parts, int length) {
    const std::int64_t round = parts % (4 * side);
    const std::int64_t share = std::clamp<std::int64_t>(std::min(round, 3 * side - round), 0, side);
    return int((length - 1) * share / side);
  };
  std::vector<Cell> landmarks;
  for (std::int64_t i = 0; i < 4 * side; ++i) {
    if (!effort.report(0)) return {};
    const Cell place{box.x + across_after(i, box.width),
                     box.y + across_after(i + 3 * side, box.height)};
    landmarks.push_back(shape.cell(std::ranges::min(cells, {}, [&](CellId id) {
      const Cell cell = shape.cell(id);
      const std::int64_t across = cell.x - place.x;
      const std::int64_t down = cell.y - place.y;
      return across * across + down * down;
    })));
  }
  return landmarks;
}

}  // namespace wayfield::detail
