#include "search/cell_labels.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <ranges>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/sort.hpp"

namespace wayfield::detail {

Cell cell_before(const Model& model, Cell cell, std::uint8_t direction, const LinksBack& links,
                 std::size_t label) {
  if (const Move move = move_toward(direction); is_high(move)) {
    const auto [across, floors] = Stair::of(move, links.at(label));
    return model.grid().raised(model.grid().wrapped(moved(cell, across)), floors);
  }
  if (direction != kByLink)
    return model.grid().wrapped(cell + model.moves().offset(move_toward(direction)));
  const Link& link = model.grid().links[links.at(label)];
  return link.from == cell ? link.to : link.from;
}

void CellLabels::note_link(CellId id, std::uint32_t link) { links_[id] = link; }

void CellLabels::begin(const Task& task, bool with_costs) {
  const std::size_t chunks = (shape_.cells() + kChunk - 1) / kChunk;
  const bool wraps = generation_ > std::numeric_limits<std::uint32_t>::max() - 4;
  all_cleared_ = fills_grid_ && task.goals == nullptr && task.max_cost == kInfinity && !task.sliced;
  const Pages pages = all_cleared_ ? Pages::huge : pages_;
  if (stamps_.empty() || wraps) stamps_ = Buffer<std::uint32_t>(chunks, pages);
  if (wraps) generation_ = 0;
  if (directions_.empty()) directions_ = Buffer<std::uint8_t>(chunks * kChunk, pages);
  if (with_costs && costs_.empty()) costs_ = Buffer<double>(chunks * kChunk, pages);
  generation_ += 2;
  with_costs_ = with_costs;
  cleared_.clear();
  goals_reached_ = 0;
  slack_ = task.slack;
  next_goal_ = 0;
  past_goals_ = slack_ == nullptr ? 0 : kInfinity;
  if (!links_.empty()) links_.clear();

  if (all_cleared_) clear_all(task.threads);
  // A corridor that spans the map is much quicker to clear, and to add up, in the order of memory.
  if (task.rest != nullptr ? task.rest->extent() >= shape_.cells()
                           : slack_ != nullptr && !task.estimating) {
    make_valid(shape_.whole());
  }
  for (std::size_t start = 0; start < task.starts.size(); ++start) {
    const CellId id = shape_.id(task.starts[start]);
    clear_chunk(id / kChunk);
    directions_[id] = 0;
    if (with_costs) costs_[id] = std::min(costs_[id], task.start_cost(start));
  }
}

double CellLabels::past_nearest(const Places& goals) {
  // Any goal's cost is a bound. Kernels ask often, so of many goals each call looks at just a few.
  constexpr std::size_t kMostAtOnce = 256;
  for (std::size_t left = std::min(goals.size(), kMostAtOnce); left != 0; --left) {
    const double cost = cost_if_reached(shape_.id(goals.cells()[next_goal_]));
    if (++next_goal_ == goals.size()) next_goal_ = 0;
    if (cost < kInfinity) past_goals_ = std::min(past_goals_, past_rounding(slack_->limit(cost)));
  }
  return past_goals_;
}

double CellLabels::past_every(const Places& goals) {
  if (slack_ != nullptr) return past_nearest(goals);
  for (; goals_reached_ < goals.size(); ++goals_reached_) {
    if (!reached(shape_.id(goals.cells()[goals_reached_]))) return kInfinity;
  }
  // Labels only fall, so the first answer holds; but for a few goals it pays to look again.
  if (past_goals_ != 0 && goals.size() > 64) return past_goals_;
  double dearest = 0;
  for (const Cell goal : goals.cells()) dearest = std::max(dearest, costs_[shape_.id(goal)]);
  return past_goals_ = past_ties(dearest);
}

void CellLabels::clear_all(unsigned threads) {
  static constexpr std::size_t kShare = (std::size_t{2} << 20) / kChunk;  // Whole huge pages.
  const std::size_t shares = (stamps_.size() + kShare - 1) / kShare;
  const Status status =
      in_parallel(shares, {.threads = threads}, [this](unsigned, std::size_t share) {
        const std::size_t first = share * kShare;
        const std::size_t chunks = std::min(kShare, stamps_.size() - first);
        std::fill_n(&stamps_[first], chunks, generation_ + 1);
        std::fill_n(&directions_[first * kChunk], chunks * kChunk, kNoDirection);
        if (with_costs_) std::fill_n(&costs_[first * kChunk], chunks * kChunk, kInfinity);
      });
  if (status != Status::found) fail_for_memory();
}

void CellLabels::make_valid(Rect area) {
  for (int y = area.y; !all_cleared_ && y < bottom(area); ++y) {
    const std::size_t first = shape_.id({area.x, y});
    const std::size_t end = first + std::size_t(area.width);
    for (std::size_t chunk = first / kChunk; chunk * kChunk < end; ++chunk) clear_chunk(chunk);
  }
}

void CellLabels::clear_chunk(std::size_t chunk) {
  if (stamps_[chunk] >= generation_) return;
  stamps_[chunk] = generation_;
  cleared_.push_back(std::uint32_t(chunk));
  std::fill_n(&directions_[chunk * kChunk], kChunk, kNoDirection);
  if (with_costs_) std::fill_n(&costs_[chunk * kChunk], kChunk, kInfinity);
}

void CellLabels::clear_around(std::size_t chunk) {
  constexpr auto kCells = std::ptrdiff_t(kChunk);
  const auto last_id = std::ptrdiff_t(shape_.cells()) - 1;
  for (std::ptrdiff_t dy = -reach_; dy <= reach_; ++dy) {
    const std::ptrdiff_t level = std::ptrdiff_t(chunk) * kCells + dy * shape_.width;
    const std::ptrdiff_t first = std::clamp<std::ptrdiff_t>(level - reach_, 0, last_id);
    const std::ptrdiff_t last = std::clamp<std::ptrdiff_t>(level + kCells - 1 + reach_, 0, last_id);
    for (std::size_t near = std::size_t(first) / kChunk; near <= std::size_t(last) / kChunk;
         ++near) {
      clear_chunk(near);
    }
  }
  stamps_[chunk] = generation_ + 1;
}

void CellLabels::trace(const Model& model, Cell goal, Way& way) const {
  const bool wraps = model.grid().wraps();
  trace_path(goal, way.path, [&](Cell cell) {
    const CellId id = shape_.id(cell);
    const std::uint8_t direction = directions_[id];
    if (direction < (wraps ? 1 : kFirstLeap)) return kDirections[direction];
    return cell_before(model, cell, direction, links_, id) - cell;
  });
  for (std::size_t step = 0; !links_.empty() && step + 1 < way.path.size(); ++step) {
    const CellId id = shape_.id(way.path[step + 1]);
    if (directions_[id] == kByLink) way.links.push_back({step, links_.at(id)});
  }
}

Rect CellLabels::bounds_of_reached() const {
  if (all_cleared_) return shape_.whole();
  Rect bounds{};
  // The last chunks lie furthest out, so that most of the others need no look.
  for (const std::uint32_t chunk : std::views::reverse(cleared_)) {
    const std::size_t first = chunk * kChunk;
    const Cell left = shape_.cell(CellId(first));
    if (bounds.contains(left) && left.x + int(kChunk) <= right(bounds)) continue;
    visit_reached(first, first + kChunk, [&](Cell cell) { bounds = including(bounds, cell); });
  }
  return bounds;
}

void CellLabels::fill(const Model& model, FieldData& field) {
  const auto note_offset = [&](Move move) {
    const std::size_t direction = direction_of(move);
    field.offsets.resize(std::max(field.offsets.size(), direction));
    field.offsets[direction - 1] = model.moves().offset(move);
  };
  for (Move move = 0; move < model.moves().end(); ++move) {
    if (move < kFirstLong || is_leap(move) || holds(model.moves().moves, move)) note_offset(move);
  }
  for (Move i = 0; model.spans_floors() && i < kVerticalMoves.size(); ++i) {
    note_offset(kFirstVertical + i);
  }
  for (const auto& [id, link] : links_) {
    const Cell cell = shape_.cell(CellId(id));
    if (directions_[id] == kByLink) field.links.push_back({cell, before(model, cell), link});
    if (is_high(move_toward(directions_[id])))
      field.high_steps.push_back({cell, before(model, cell)});
  }
  for (std::vector<FieldLink>* listed : {&field.links, &field.high_steps}) {
    sort_by(*listed, [&](const FieldLink& link) { return shape_.id(link.cell); });
  }

  field.bounds = bounds_of_reached();
  const Rect bounds = field.bounds;
  const auto width = std::size_t(bounds.width);
  const std::size_t cells = width * std::size_t(bounds.height);
  const bool in_place = cells > shape_.cells() / 2;
  if (!in_place) {
    field.costs = Buffer<double>(cells);
    field.directions = Buffer<std::uint8_t>(cells);
  }
  double* costs = (in_place ? costs_ : field.costs).data();
  std::uint8_t* directions = (in_place ? directions_ : field.directions).data();
  if (!in_place && pages_ == Pages::small) {
    // The bounds hold every row between two floors, and few of those have been touched.
    std::fill_n(costs, cells, kInfinity);
    std::fill_n(directions, cells, kNoDirection);
    return for_each_reached([&](Cell cell) {
      costs[position_in(bounds, cell)] = costs_[shape_.id(cell)];
      directions[position_in(bounds, cell)] = directions_[shape_.id(cell)];
    });
  }
  make_valid(bounds);
  for (std::size_t row = 0; !all_cleared_ && row < std::size_t(bounds.height); ++row) {
    const std::size_t first = shape_.id({bounds.x, bounds.y + int(row)});
    std::memmove(costs + row * width, &costs_[first], width * sizeof(double));
    std::memmove(directions + row * width, &directions_[first], width);
  }
  if (in_place) {
    field.costs = std::move(costs_);
    field.directions = std::move(directions_);
  }
}

}  // namespace wayfield::detail
