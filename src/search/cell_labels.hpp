#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "base/buffer.hpp"
#include "search/field_data.hpp"
#include "search/kernel.hpp"

namespace wayfield::detail {

/// The direction that leads back from a cell that was reached by a move.
[[nodiscard]] constexpr std::uint8_t direction_back(Move move) {
  return direction_of(reversed(move));
}

/// The number of the `Edge` that reached each label by a link or a high step. Other entries mean
/// nothing.
using LinksBack = std::unordered_map<std::size_t, std::uint32_t>;

/// The cell to which a label's direction, which is not 0, leads back.
[[nodiscard]] Cell cell_before(const Model& model, Cell cell, std::uint8_t direction,
                               const LinksBack& links, std::size_t label);

/// Writes the cells from a start to `goal`, given `back(cell)`: the offset to the cell before,
/// which is 0,0 at a start. It walks twice, so that the path is allocated once.
void trace_path(Cell goal, std::vector<Cell>& path, const auto& back) {
  std::size_t cells = 1;
  for (Cell cell = goal; back(cell) != Cell{}; cell = cell + back(cell)) ++cells;
  path.resize(cells);
  for (Cell cell = goal; cells != 0; cell = cell + back(cell)) path[--cells] = cell;
}

/// The cost so far to each cell, and the direction that it came from, laid out as a field is.
/// Cells are cleared in small chunks, each with a generation stamp, as a search comes near them. So
/// a search pays only for where it goes, and tests one stamp for a cell and all its neighbours.
class CellLabels {
 public:
  /// A move spans at most `reach` rows or columns. `generation` is even; each search adds 2.
  CellLabels(Shape shape, int reach, std::uint32_t generation = 0)
      : shape_(shape), reach_(reach), generation_(generation) {}
  explicit CellLabels(const Model& model) : CellLabels(model.shape(), reach_of(model.rules())) {
    pages_ = model.pages();
    fills_grid_ = pages_ == Pages::huge || model.flies();
  }

  /// Forgets every label, and labels the starts. Without costs, only directions may be used.
  void begin(const Task& task, bool with_costs);

  /// Makes the labels of the cell's neighbours valid.
  void surround(CellId id) {
    if (stamps_[id / kChunk] != generation_ + 1) clear_around(id / kChunk);
  }

  void make_valid(CellId id) { clear_chunk(id / kChunk); }
  /// Makes the labels of an area inside the grid valid.
  void make_valid(Rect area);

  [[nodiscard]] bool all_valid() const { return all_cleared_; }

  /// For any cell, valid or not.
  [[nodiscard]] bool reached(CellId id) const {
    return stamps_[id / kChunk] >= generation_ && directions_[id] != kNoDirection;
  }

  [[nodiscard]] double cost_if_reached(CellId id) const {
    return reached(id) ? costs_[id] : kInfinity;
  }

  /// For `Task::every_goal`: a cost that none of them exceeds, or infinity until all are reached.
  /// With `Task::slack`, one that the nearest does not exceed with that slack.
  [[nodiscard]] double past_every(const Places& goals);

  /// How many cells the search has come near.
  [[nodiscard]] std::size_t extent() const {
    return all_cleared_ ? shape_.cells() : cleared_.size() * kChunk;
  }

  /// For a cell that was reached; the last only if that was by a link.
  [[nodiscard]] double cost(CellId id) const { return costs_[id]; }
  [[nodiscard]] std::uint8_t direction(CellId id) const { return directions_[id]; }
  [[nodiscard]] std::uint32_t link(CellId id) const { return links_.at(id); }

  [[nodiscard]] double* costs() { return costs_.data(); }
  [[nodiscard]] std::uint8_t* directions() { return directions_.data(); }

  /// Notes the edge that reached the cell with this id.
  void came_by(CellId id, Edge edge) {
    directions_[id] = direction_back(edge.move);
    if (edge.move >= kFirstHighMove) note_link(id, edge.link);
  }
  [[nodiscard]] bool did_come_by(CellId id, Edge edge) const {
    return directions_[id] == direction_back(edge.move) &&
           (edge.move < kFirstHighMove || links_.at(id) == edge.link);
  }

  /// The cell to which a label leads back. It is no start's.
  [[nodiscard]] Cell before(const Model& model, Cell cell) const {
    return cell_before(model, cell, directions_[shape_.id(cell)], links_, shape_.id(cell));
  }
  /// Fills the way, from a start to a cell that was reached.
  void trace(const Model& model, Cell goal, Way& way) const;

  template <class Visit>
  void for_each_reached(const Visit& visit) const {
    if (all_cleared_) visit_reached(0, shape_.cells(), visit);
    for (const std::size_t chunk : cleared_) {
      visit_reached(chunk * kChunk, (chunk + 1) * kChunk, visit);
    }
  }

  /// Gives each cell that was reached the cost `revised(id, cost)`. Infinity forgets the cell.
  void revise(const auto& revised) {
    const auto revise_ids = [&, costs = costs(), ways = directions()](std::size_t first,
                                                                      std::size_t end) {
      for (std::size_t id = first; id < std::min(end, shape_.cells()); ++id) {
        if (ways[id] == kNoDirection) continue;
        costs[id] = revised(CellId(id), costs[id]);
        if (costs[id] == kInfinity) ways[id] = kNoDirection;
      }
    };
    if (all_cleared_) revise_ids(0, shape_.cells());
    for (const std::size_t chunk : cleared_) revise_ids(chunk * kChunk, (chunk + 1) * kChunk);
  }

  /// A rectangle that holds all those cells.
  [[nodiscard]] Rect bounds_of_reached() const;

  /// After a search with costs and no goals. A large field takes this memory with it.
  void fill(const Model& model, FieldData& field);

 private:
  static constexpr std::size_t kChunk = 16;

  template <class Visit>
  void visit_reached(std::size_t first, std::size_t end, const Visit& visit) const {
    Cell cell = shape_.cell(CellId(first));
    for (std::size_t id = first; id < std::min(end, shape_.cells()); ++id) {
      if (directions_[id] != kNoDirection) visit(cell);
      if (++cell.x == shape_.width) cell = {0, cell.y + 1};
    }
  }
  [[nodiscard]] double past_nearest(const Places& goals);

  WAYFIELD_NOINLINE void note_link(CellId id, std::uint32_t link);
  void clear_all(unsigned threads);
  void clear_chunk(std::size_t chunk);
  WAYFIELD_NOINLINE void clear_around(std::size_t chunk);

  Shape shape_;
  int reach_;
  Pages pages_ = Pages::huge;
  bool fills_grid_ = true;  ///< A field with no limit is likely to reach much of it.
  bool with_costs_ = false;
  bool all_cleared_ = false;
  Buffer<double> costs_;
  Buffer<std::uint8_t> directions_;
  /// `generation_` once a chunk is cleared; one more once those around it are too.
  Buffer<std::uint32_t> stamps_;
  std::uint32_t generation_;
  std::vector<std::uint32_t> cleared_;
  LinksBack links_;
  std::size_t goals_reached_ = 0;  ///< The first so many are known to be.
  double past_goals_ = 0;
  const Slack* slack_ = nullptr;
  std::size_t next_goal_ = 0;  ///< With that, where `past_nearest` looks next.
};

/// Whether `Task::rest` shows that no wanted route goes on from a cell at this cost.
[[nodiscard]] inline bool strays(const Task& task, CellId id, double cost) {
  return task.rest != nullptr && cost + task.rest->cost_if_reached(id) > task.max_cost;
}

}  // namespace wayfield::detail
