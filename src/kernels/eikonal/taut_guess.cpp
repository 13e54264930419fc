#include "kernels/eikonal/taut_guess.hpp"

#include <algorithm>

#include "kernels/kernels.hpp"

namespace wayfield::detail::eikonal {
namespace {

/// The share by which a guess may be dearer than its bound.
constexpr double kTolerance = 5e-4;

/// Each point belongs to the first cell of the path, from that of the last, that touches it.
Line line_of(const Way& way) {
  Line line;
  auto cell = way.path.begin();
  for (const Point point : way.points) {
    while (span(vec(point) - vec(*cell)) > 0.5 && cell + 1 != way.path.end()) ++cell;
    line.push_back({vec(point), *cell});
  }
  return line;
}

}  // namespace

bool TautGuess::is_worthwhile() {
  const Profile& profile = model_.profile();
  return only(profile.features, (kTautGround & ~kThroughGates) | kCosts) &&
         model_.rules().radius == 0 && profile.charges.least > 0 &&
         model_.common_charge() == profile.charges.least;
}

void TautGuess::begin(const Task& task, const Ground& ground) {
  task_ = task;
  ground_ = &ground;
  stage_ = Stage::searching;
  least_ = model_.profile().charges.least;
  line_.clear();
  // The search among walls takes every charge to be 1.
  Task on_walls = task;
  on_walls.max_cost /= least_;
  if (task.watcher != nullptr) {
    watcher_ = [this](const SearchEvent& event) {
      (*task_.watcher)({event.kind, event.cell, event.cost * least_, event.estimate * least_});
    };
    on_walls.watcher = &watcher_;
  }
  if (!taut_) taut_ = kTautSearch.make(model_, labels_, nullptr);
  taut_->begin(on_walls);
}

Progress TautGuess::advance(Budget& budget) {
  if (stage_ == Stage::tightening) {
    budget -= tightener_.advance();
    return tightener_.ended() ? end_tightening() : Progress::running;
  }
  const bool searching = stage_ == Stage::searching;
  const Progress progress = (searching ? taut_ : knights_)->advance(budget);
  if (progress != Progress::ended) return progress;
  return searching ? end_search() : end_stepping();
}

Course TautGuess::course() const { return line_.empty() ? Course{} : Course{{line_}, {}}; }

Progress TautGuess::end_search() {
  if (taut_->arrivals() == 0) return Progress::ended;
  way_.clear();
  taut_->trace(0, way_);
  line_ = line_of(way_);
  bound_ = way_.arrival.cost * least_ + toll_at_ends();
  price_ = price_legs(*ground_, line_);
  if (price_ <= bound_ * (1 + 1e-11)) return Progress::ended;

  // No way round a wider patch would be within the tolerance.
  const auto is_dear = [&](Cell cell) { return ground_->charge(cell) > least_ * ground_->scale; };
  if (price_ == kInfinity || task_.goals->size() != 1 ||
      !only(model_.profile().features, kLegs | kCountedSteps | kCosts) ||
      std::ranges::count_if(way_.path, is_dear) > 2 + std::ssize(way_.path) / 32) {
    return Progress::gave_up;
  }
  const double per_cell = model_.grid().cell_size(0).x * least_ * ground_->scale;
  auto first = line_.end();
  auto last = line_.begin();
  for (auto to = line_.begin() + 1; to != line_.end(); ++to) {
    if (to->price <= norm(to->at - to[-1].at) * per_cell * (1 + 1e-12)) continue;
    first = std::min(first, to - 1);
    last = to + 1;
  }
  if (first >= last) return Progress::gave_up;
  tightener_ = Tightener(*ground_, {{Line(first, last)}, {}});
  gap_ = first - line_.begin();
  line_.erase(first, last);
  stage_ = Stage::tightening;
  return Progress::running;
}

Progress TautGuess::end_tightening() {
  const Line& part = tightener_.course().lines.front();
  line_.insert(line_.begin() + gap_, part.begin(), part.end());
  price_legs(*ground_, line_);
  thin(*ground_, Gait::zigzag, line_);
  price_ = course().price();
  if (!(price_ <= bound_ * (1 + kTolerance))) return Progress::gave_up;

  if (!knights_) {
    Rules rules = model_.rules();
    rules.moves = 16;
    // The first model keeps the grid alive.
    in_steps_ = std::make_unique<Model>(
        std::shared_ptr<const GridData>(std::shared_ptr<void>(), &model_.grid()), std::move(rules));
    knights_ = kKnightSearch.make(*in_steps_, labels_, nullptr);
  }
  // It is still a bound without the query's blocked cells.
  knights_->begin({.starts = task_.starts, .goals = task_.goals});
  stage_ = Stage::stepping;
  return Progress::running;
}

Progress TautGuess::end_stepping() {
  if (knights_->arrivals() == 0) return Progress::gave_up;
  way_.clear();
  knights_->trace(0, way_);
  double cells = 0;
  for (std::size_t i = 1; i < way_.path.size(); ++i)
    cells += norm(vec(way_.path[i] - way_.path[i - 1]));
  const double bound = cells * model_.grid().cell_size(0).x * least_ * ground_->scale;
  // That search rounds the lengths of its steps.
  return price_ <= bound * (1 - 1e-6) + toll_at_ends() ? Progress::ended : Progress::gave_up;
}

double TautGuess::toll_at_ends() const {
  if (std::ranges::any_of(task_.starts, [&](Cell start) { return task_.goals->contains(start); }))
    return 0;
  const CellSize size = model_.grid().cell_size(0);
  const auto least_toll = [&](std::span<const Cell> cells, std::span<const Spot> spots) {
    double toll = kInfinity;
    const auto consider = [&](Spot spot) {
      const double to_border = (0.5 - span(vec(spot.offset))) * std::min(size.x, size.y);
      toll = std::min(toll, (ground_->charge(spot.cell) - least_ * ground_->scale) * to_border);
    };
    std::ranges::for_each(spots, consider);
    for (const Cell cell : spots.empty() ? cells : std::span<const Cell>()) consider({cell});
    return toll;
  };
  return least_toll(task_.starts, task_.start_spots) +
         least_toll(task_.goals->cells(), task_.goal_spots);
}

}  // namespace wayfield::detail::eikonal
