// A town's game loop. 400 workers run errands of their own and 100 guards rally to the keep, over
// roads, fields and swamps, while a building goes up in every frame. Finding their ways takes 2 ms
// of each frame. docs/tutorials/games.md walks through it.

#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>
#include <map>
#include <optional>
#include <random>
#include <vector>
#include <wayfield/wayfield.hpp>

using namespace std::chrono_literals;
using namespace wayfield;

namespace {

constexpr int kSide = 256;
constexpr int kPlot = 8;  // A building takes 6 x 6 cells of a plot, and leaves the rest as street.
constexpr Cell kKeep{kSide / 2, kSide / 2};

struct Worker {
  Cell cell;
  Cell goal;
  std::optional<LivePath> path{};  // None while it waits for a plan.
  std::size_t step = 0;            // Its position on the path.
};

class Town {
 public:
  Town() {
    for (int patch = 0; patch < 250; ++patch) {
      const Cell corner = street_corner();
      grid_.set_cost({corner.x, corner.y, 20, 20}, 1 + below(5));
    }
    guards_.resize(100);
    for (Cell& guard : guards_) guard = street_corner();
    workers_.resize(400);
    for (Worker& worker : workers_) {
      worker = {street_corner(), street_corner()};
      ask_the_way(worker, 0);
    }
  }

  void play_frame() {
    build();
    rally_.run(500us);
    planner_.run(1500us);
    for (Plan& plan : planner_.collect()) {
      Worker& worker = *waiting_.extract(plan.ticket).mapped();
      worker.path.emplace(finder_, std::move(plan.route.path));
      worker.step = 0;
    }
    for (Worker& worker : workers_) walk(worker);
    for (Cell& guard : guards_) {
      // While the field is being mended, its next cell may be under a new building.
      const std::optional<Cell> next = rally_.next(guard);
      if (next && !finder_.first_blocked(std::array{guard, *next})) guard = *next;
    }
  }

  [[nodiscard]] auto arrived() const {
    const auto at_goal = [](const Worker& worker) { return worker.cell == worker.goal; };
    return std::ranges::count(guards_, kKeep) + std::ranges::count_if(workers_, at_goal);
  }
  [[nodiscard]] bool anyone_in_a_wall() const {
    return any_unit([&](Cell cell) { return grid_.blocked(cell); });
  }

 private:
  void build() {
    const Cell corner = street_corner();
    const Rect site{corner.x + 1, corner.y + 1, 6, 6};
    if (!any_unit([&](Cell cell) { return site.contains(cell); })) grid_.set_blocked(site, true);
  }

  void ask_the_way(Worker& worker, double priority) {
    worker.path.reset();
    waiting_[planner_.request({.starts = {worker.cell}, .goals = {worker.goal}}, priority)] =
        &worker;
  }

  void walk(Worker& worker) {
    if (!worker.path || worker.cell == worker.goal) return;
    // A worker that stops in its tracks is noticed sooner than one that has yet to set out.
    if (worker.path->first_blocked(worker.step)) return ask_the_way(worker, 1);
    worker.cell = worker.path->cells()[++worker.step];
  }

  [[nodiscard]] bool any_unit(const auto& is_at) const {
    return std::ranges::any_of(guards_, is_at) ||
           std::ranges::any_of(workers_, is_at, &Worker::cell);
  }
  int below(int limit) { return int(random_() % unsigned(limit)); }
  /// Streets are never built on, so there is always a way from one to another.
  Cell street_corner() { return {below(kSide / kPlot) * kPlot, below(kSide / kPlot) * kPlot}; }

  std::mt19937 random_{1};
  Grid grid_{kSide, kSide};
  Pathfinder finder_{grid_};
  Planner planner_{finder_};
  LiveField rally_ = LiveField::to(finder_, {.places = {kKeep}});
  std::vector<Worker> workers_;
  std::vector<Cell> guards_;
  std::map<Ticket, Worker*> waiting_;
};

}  // namespace

int main() {
  Town town;
  int frames = 0;
  for (; town.arrived() < 500; ++frames) {
    town.play_frame();
    if (town.anyone_in_a_wall()) return 1;
  }
  std::cout << town.arrived() << " units arrived in " << frames << " frames\n";
}
