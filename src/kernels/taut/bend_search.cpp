#include "kernels/taut/bend_search.hpp"

#include "kernels/taut/kept_bends.hpp"

namespace wayfield::detail {

void cut_out(double from, double to, std::vector<Cone>& cones) {
  for (std::size_t i = cones.size(); i-- > 0;) {
    const Cone cone = cones[i];
    if (to <= cone.low || from >= cone.high) continue;
    if (from > cone.low) {
      cones[i].high = from;
      if (to < cone.high) cones.push_back({to, cone.high, cone.row});
    } else if (to < cone.high) {
      cones[i].low = to;
    } else {
      cones[i] = cones.back();
      cones.pop_back();
    }
  }
}

BendSearch::BendSearch(Model& model, CellLabels& labels)
    : model_(model), grid_(model.grid()), labels_(labels), traced_(model.shape()) {}

void BendSearch::begin(const Task& task) {
  task_ = task;
  gauge_ = gauge_of(model_);
  // Free cells are taken to cost a trifle, so that of the cheapest routes a shortest is found.
  per_unit_ = 1 / std::max(gauge_.unit, 1e-200);
  bound_ = past_ties(task.max_cost * per_unit_ + (gauge_.unit == 0 ? 0x1p60 : 0));
  estimate_.assign(grid_, for_route() ? task : Task{}, 1 / per_unit_);
  scene_.assign(model_, task.backward, task.obstacles);
  linked_ = model_.profile().has(kLinks);
  if (linked_) far_ = FarSteps(model_, task.backward, task.obstacles);
  priced_ = linked_ || !task.start_costs.empty();

  Task unlabelled = task;
  unlabelled.starts = {};
  labels_.begin(unlabelled, true);
  if (owners_.empty()) owners_ = Buffer<std::uint32_t>(grid_.shape.cells());
  bends_.assign(1, {});
  images_.clear();
  queue_.clear(0);
  box_ = {};
  goals_owned_ = 0;
  stage_ = Stage::spreading;

  const std::size_t starts = std::max(task.starts.size(), task.start_spots.size());
  for (std::size_t i = 0; i < starts; ++i) {
    const Spot spot = task.start_spots.empty() ? Spot{task.starts[i]} : task.start_spots[i];
    set_out_from({.at = spot.point(), .paid = task.start_cost(i), .start = std::uint32_t(i)});
  }
}

Progress BendSearch::advance(Budget& budget) {
  if (stage_ == Stage::spreading && spread(budget)) {
    stage_ = for_route() ? Stage::ended : task_.directed ? Stage::directing : Stage::pricing;
    row_ = box_.y;
    stranded_.clear();
    traced_.clear();
  }
  if (stage_ != Stage::spreading) finish(budget);
  return stage_ == Stage::ended ? Progress::ended : Progress::running;
}

// A bucket is not sorted, and a cone runs ahead of its turn. So a cell may change its owner many
// times, and the search ends when no bucket under the bound is left.
bool BendSearch::spread(Budget& budget) {
  for (Entry entry{}; budget > 0;) {
    if (!queue_.pop(bucket_of(bound_), entry)) return true;
    if (entry.total * kClearly >= bound_) continue;
    if (bends_[entry.bend].kind != Bend::Kind::corner) {
      const auto [cell, offset] = tree().arrival(bends_[entry.bend]);
      if (offset == Point{} && owners_[grid_.shape.id(cell)] != entry.bend) continue;
      if (linked_ && entry.note == 0) take_links(cell);
    }
    budget -= look(entry);
    if (task_.every_goal) bound_by_goals();
  }
  return false;
}

void BendSearch::bound_by_goals() {
  const std::span<const Cell> goals = task_.goals->cells();
  if (goals_owned_ == goals.size()) return;
  for (; goals_owned_ < goals.size(); ++goals_owned_) {
    if (length_of(grid_.shape.id(goals[goals_owned_])) == kInfinity) return;
  }
  double dearest = 0;
  for (const Cell goal : goals) dearest = std::max(dearest, rank_of(goal).first);
  bound_ = std::min(bound_, past_ties(dearest * (1 + kArcExcess)));
}

std::uint32_t BendSearch::add(const Bend& bend) {
  bends_.push_back(bend);
  return std::uint32_t(bends_.size() - 1);
}

void BendSearch::push(std::uint32_t bend, double ahead, std::uint32_t note) {
  const Entry entry{total(bends_[bend].paid, ahead), bend, note};
  if (entry.total >= bound_) return;
  const auto bucket = std::max(bucket_of(entry.total), queue_.current());
  // After so dear a link, lengths no longer show in the total.
  if (entry.total > 0x1p40) return queue_.push_in_order(bucket, entry, ahead);
  queue_.push(bucket, entry, entry.total);
}

void BendSearch::tell(SearchEvent::Kind kind, std::uint32_t bend, double sum) const {
  if (task_.watcher == nullptr) return;
  const double so_far = total(bends_[bend].paid, bends_[bend].length);
  (*task_.watcher)({kind, tree().arrival(bends_[bend]).cell, so_far / per_unit_,
                    std::max(0.0, sum - so_far) / per_unit_});
}

void BendSearch::set_out_from(const Bend& bend) {
  const std::uint32_t number = add(bend);
  const auto [cell, offset] = tree().arrival(bend);
  if (offset == Point{}) {
    if (!own(cell, number, bend.length)) return bends_.pop_back();
  } else if (gauge_.radius == 0) {
    own(cell, number, gauge_.length(offset));
  }
  const double ahead = bend.length + estimate_.from(Frame(), point_of({cell, offset}));
  push(number, ahead, 0);
  tell(SearchEvent::Kind::reached, number, total(bend.paid, ahead));
}

bool BendSearch::own(Cell cell, std::uint32_t bend, double length) {
  const CellId id = grid_.shape.id(cell);
  const double paid = bends_[bend].paid;
  if (!is_gain(lead_over(id, paid, length), length) || total(paid, length) >= bound_) return false;
  labels_.costs()[id] = length;
  owners_[id] = bend;
  box_ = including(box_, cell);
  return true;
}

void BendSearch::claim(Cell image, std::uint32_t bend, double length) {
  const Cell cell = grid_.wrapped(image);
  if (!own(cell, bend, length)) return;
  if (cell != image) owners_[grid_.shape.id(cell)] = image_of(bend, cell - image);
  if (linked_ && far_.may_leave(cell)) take_links(cell);
}

void BendSearch::claim_row(Frame frame, Cell first, int count, Point by, std::uint32_t bend) {
  const Gauge gauge = gauge_.in(frame);
  const double so_far = bends_[bend].length;
  if (priced_ || grid_.wraps()) {
    for (; count > 0; --count, ++first.x, ++by.x) {
      claim(frame.cell_to_map(first), bend, so_far + gauge.length(by));
    }
    return;
  }
  const Cell step = frame.to_map(Cell{1, 0});
  const Cell start = frame.cell_to_map(first);
  const CellId stride = CellId(step.x + step.y * grid_.shape.width);
  const double bound = bound_;
  const bool valid = labels_.all_valid();
  double* const lengths = labels_.costs();
  std::uint32_t* const owners = owners_.data();
  int done = 0;
  for (CellId id = grid_.shape.id(start); done < count; ++done, id += stride, ++by.x) {
    const double length = so_far + gauge.length(by);
    if (length >= bound) break;
    if (!valid) labels_.make_valid(id);
    if (length * kClearly >= lengths[id]) continue;
    lengths[id] = length;
    owners[id] = bend;
  }
  if (done == 0) return;
  box_ = including(including(box_, start), start + Cell{step.x * (done - 1), step.y * (done - 1)});
}

// A cell must know which image of its owner it sees.
std::uint32_t BendSearch::image_of(std::uint32_t bend, Cell shift) {
  const auto laps = [](int cells, int period) { return std::uint16_t(cells / period); };
  std::uint32_t& image =
      images_[std::uint64_t{bend} << 32 | std::uint64_t{laps(shift.x, grid_.shape.width)} << 16 |
              laps(shift.y, grid_.shape.height)];
  Bend moved = bends_[bend];
  moved.at = plus(moved.at, Spot{shift}.point());
  if (image == KnotLabels::kNone || bends_[image].at != moved.at) image = add(moved);
  return image;
}

void BendSearch::take_links(Cell cell) {
  const CellId id = grid_.shape.id(cell);
  const double length = length_of(id);
  if (length == kInfinity) return;
  const Bend entry = end_after(bends_[owners_[id]], owners_[id], Spot{cell}.point(), length);
  std::uint32_t number = 0;
  far_.for_each_link(cell, [&](Edge edge) {
    const double paid = entry.paid + grid_.links[edge.link].cost;
    if (!is_gain(lead_over(grid_.shape.id(edge.to), paid, length), length)) return;
    if (number == 0) number = add(entry);
    set_out_from({Spot{edge.to}.point(),
                  {},
                  length,
                  paid,
                  number,
                  entry.start,
                  edge.link,
                  Bend::Kind::link_exit});
  });
}

std::shared_ptr<const FieldLegs> BendSearch::legs(const FieldData& field) {
  const Rect area = field.bounds;
  const Shape kept{area.width, area.height};
  const bool whole = kept.cells() == grid_.shape.cells();
  Buffer<std::uint32_t> owners = whole ? std::move(owners_) : Buffer<std::uint32_t>(kept.cells());
  for (int y = 0; !whole && y < area.height; ++y) {
    std::copy_n(&owners_[grid_.shape.id({area.x, area.y + y})], area.width,
                &owners[kept.id({0, y})]);
  }
  return std::make_shared<KeptBends>(gauge_, bends_, std::move(owners));
}

}  // namespace wayfield::detail
