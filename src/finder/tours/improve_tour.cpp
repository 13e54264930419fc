// Iterated local search, as in Martin, Otto and Felten's "Large-Step Markov Chains for the
// Traveling Salesman Problem" (1991): a random kick, and then 3-opt moves among near neighbours
// until none helps. Those include Or-opt's. Running sums of the legs in both directions give the
// true price of reversing a stretch, so every move is right where costs differ by direction.

#include <algorithm>
#include <array>
#include <deque>
#include <random>
#include <utility>

#include "finder/tours/tour.hpp"

namespace wayfield::detail {
namespace {

/// Cut i lies between the stops at positions i and i + 1.
using CutNumber = std::size_t;

class TourSearch {
 public:
  /// The tour costs more than 0.
  TourSearch(TourCosts costs, const Tour& tour)
      : costs_(std::move(costs)),
        stops_(costs_.stops()),
        mean_leg_(costs_.of(tour) / stops_),
        least_gain_(1e-9 * costs_.of(tour)),
        tour_(tour),
        position_(stops_),
        ahead_(tour.size()),
        back_(tour.size()),
        is_waiting_(stops_) {
    level(2 * costs_.of(tour));
    neighbours_.reserve(stops_);
    for (Stop stop = 0; stop < stops_; ++stop) neighbours_.push_back(neighbours_of(stop));
    renumber(0);
    for (const Stop stop : tour) wake(stop);
  }

  [[nodiscard]] bool run(Tour& best, std::size_t kicks, const Work& work) {
    descend();
    Tour kept = best = tour_;
    double kept_cost = ahead_.back();
    double least = kept_cost;
    for (std::size_t done = 0; done < kicks && stops_ > 4; ++done) {
      if (done % 1024 == 0 && !carries_on(work, done, kicks)) return false;
      kick();
      descend();
      if (ahead_.back() < least - least_gain_) {
        least = ahead_.back();
        best = tour_;
      }
      // A kick that costs up to one leg more may be kept, though ever more seldom.
      const double allowed = mean_leg_ * double(random_() % (kicks - done)) / double(kicks);
      if (ahead_.back() <= kept_cost + allowed + least_gain_) {
        kept = tour_;
        kept_cost = ahead_.back();
      } else {
        tour_ = kept;
        renumber(0);
      }
    }
    return true;
  }

 private:
  struct Neighbour {
    double gap;
    Stop stop;
    friend auto operator<=>(const Neighbour&, const Neighbour&) = default;
  };

  /// Takes out of the costs what every tour pays alike, such as the climb to a high place, so that
  /// they tell which places are near. No leg is left dearer than `barred`, which keeps sums exact
  /// enough.
  void level(double barred) {
    std::vector<double> height(stops_);
    for (Stop to = 1; to < stops_; ++to) {
      double pairs = 1;
      for (Stop from = 1; from < stops_; ++from) {
        if (from == to || std::max(costs_(from, to), costs_(to, from)) >= barred) continue;
        height[to] += (costs_(from, to) - costs_(to, from)) / 2;
        ++pairs;
      }
      height[to] /= pairs;
    }
    double first = kInfinity;
    double last = kInfinity;
    for (Stop from = 0; from < stops_; ++from) {
      for (Stop to = 0; to < stops_; ++to) {
        costs_(from, to) = std::min(costs_(from, to), barred) + height[from] - height[to];
      }
      if (from == 0) continue;
      first = std::min(first, costs_(0, from));
      last = std::min(last, costs_(from, 0));
    }
    for (Stop place = 1; place < stops_; ++place) {
      costs_(0, place) -= first;
      costs_(place, 0) -= last;
    }
  }

  [[nodiscard]] double gap_between(Stop one, Stop other) const {
    return std::min(costs_(one, other), costs_(other, one));
  }

  /// The nearest few, and then some that lie behind none of those, which lead out of a cluster.
  [[nodiscard]] std::vector<Neighbour> neighbours_of(Stop stop) const {
    constexpr std::size_t kNearest = 6;
    constexpr std::size_t kMost = 10;
    std::vector<Neighbour> others;
    for (Stop other = 0; other < stops_; ++other) {
      if (other != stop) others.push_back({gap_between(stop, other), other});
    }
    std::vector<Neighbour> near(std::min(kNearest, others.size()));
    std::partial_sort_copy(others.begin(), others.end(), near.begin(), near.end());
    for (std::size_t i = 0; i < near.size() && near.size() < kMost; ++i) {
      const Stop front = near[i].stop;
      std::erase_if(others, [&](Neighbour other) {
        return other.stop == front || (front != 0 && gap_between(front, other.stop) < other.gap);
      });
      if (i + 1 == near.size() && !others.empty()) near.push_back(std::ranges::min(others));
    }
    return near;
  }

  /// After a change to the stops that follow a cut.
  void renumber(CutNumber first) {
    for (std::size_t i = first + 1; i < tour_.size(); ++i) {
      position_[tour_[i]] = i;
      ahead_[i] = ahead_[i - 1] + leg(i - 1, i);
      back_[i] = back_[i - 1] + leg(i, i - 1);
    }
  }

  [[nodiscard]] double leg(std::size_t from, std::size_t to) const {
    return costs_(tour_[from], tour_[to]);
  }
  /// How much more the stretch between two cuts costs backward.
  [[nodiscard]] double reversal(CutNumber first, CutNumber last) const {
    return (back_[last] - back_[first + 1]) - (ahead_[last] - ahead_[first + 1]);
  }
  [[nodiscard]] Tour::iterator after(CutNumber cut) {
    return tour_.begin() + std::ptrdiff_t(cut) + 1;
  }

  /// The cuts before and after a stop, each with the stop on its other side.
  [[nodiscard]] std::array<std::pair<CutNumber, Stop>, 2> cuts_at(Stop stop) const {
    const CutNumber before = position_[stop] - 1;
    const CutNumber behind = stop == 0 ? 0 : before + 1;
    return {{{before, tour_[before]}, {behind, tour_[behind + 1]}}};
  }

  void wake(Stop stop) {
    if (is_waiting_[stop] == 0) waiting_.push_back(stop);
    is_waiting_[stop] = 1;
  }
  void wake_at(std::initializer_list<CutNumber> cuts) {
    for (const CutNumber cut : cuts) {
      wake(tour_[cut]);
      wake(tour_[cut + 1]);
    }
  }

  bool try_two(CutNumber one, CutNumber other) {
    const auto [i, j] = std::minmax(one, other);
    const double added = leg(i, j) + leg(i + 1, j + 1) + reversal(i, j);
    if (added >= leg(i, i + 1) + leg(j, j + 1) - least_gain_) return false;
    wake_at({i, j});
    std::reverse(after(i), after(j));
    renumber(i);
    return true;
  }

  /// The two stretches between the cuts change places, with one or neither reversed; or they stay
  /// and both are.
  bool try_three(CutNumber one, CutNumber other, CutNumber third) {
    const auto [i, k] = std::minmax({one, other, third});
    const CutNumber j = one + other + third - i - k;
    const double first = reversal(i, j);
    const double second = reversal(j, k);
    const std::array added{leg(i, j + 1) + leg(k, i + 1) + leg(j, k + 1),
                           leg(i, j + 1) + leg(k, j) + leg(i + 1, k + 1) + first,
                           leg(i, k) + leg(j + 1, i + 1) + leg(j, k + 1) + second,
                           leg(i, j) + leg(i + 1, k) + leg(j + 1, k + 1) + first + second};
    const auto way = std::size_t(std::ranges::min_element(added) - added.begin());
    if (added[way] >= leg(i, i + 1) + leg(j, j + 1) + leg(k, k + 1) - least_gain_) return false;
    wake_at({i, j, k});
    if (way % 2 == 1) std::reverse(after(i), after(j));
    if (way >= 2) std::reverse(after(j), after(k));
    if (way != 3) std::rotate(after(i), after(j), after(k));
    renumber(i);
    return true;
  }

  /// Calls `visit(cut, loose stop, gain)` for each cut beside a neighbour that it pays to join
  /// `stop` to, until that returns true.
  bool any_cut_near(Stop stop, double gain, const auto& visit) {
    for (const auto [gap, near] : neighbours_[stop]) {
      if (gap >= gain) break;
      for (const auto& [cut, loose] : cuts_at(near)) {
        if (visit(cut, loose, gain - gap + leg(cut, cut + 1))) return true;
      }
    }
    return false;
  }

  bool improve_at(Stop stop, CutNumber first) {
    return any_cut_near(
        stop, leg(first, first + 1), [&](CutNumber second, Stop loose, double gain) {
          if (second == first) return false;
          return try_two(first, second) ||
                 any_cut_near(loose, gain, [&](CutNumber third, Stop, double) {
                   return third != first && third != second && try_three(first, second, third);
                 });
        });
  }

  void descend() {
    while (!waiting_.empty()) {
      const Stop stop = waiting_.front();
      waiting_.pop_front();
      is_waiting_[stop] = 0;
      for (const auto& side : cuts_at(stop)) {
        if (improve_at(stop, side.first)) break;
      }
    }
  }

  /// A double bridge, which no one move undoes: three stretches in a row take the opposite order.
  void kick() {
    constexpr std::size_t kLongest = 50;
    const std::size_t longest = std::min<std::size_t>(kLongest, (stops_ - 1) / 3);
    std::array<CutNumber, 4> cuts{random_() % stops_};
    for (std::size_t i = 1; i < cuts.size(); ++i) {
      cuts[i] = (cuts[i - 1] + 1 + random_() % longest) % stops_;
    }
    std::ranges::sort(cuts);
    wake_at({cuts[0], cuts[1], cuts[2], cuts[3]});
    for (std::size_t i = 1; i < cuts.size(); ++i) std::reverse(after(cuts[i - 1]), after(cuts[i]));
    std::reverse(after(cuts[0]), after(cuts[3]));
    renumber(cuts[0]);
  }

  TourCosts costs_;
  Stop stops_;
  double mean_leg_;
  double least_gain_;
  Tour tour_;
  std::vector<std::size_t> position_;  ///< The depot's is the last.
  std::vector<double> ahead_;          ///< The cost up to each position.
  std::vector<double> back_;           ///< The same with each leg reversed.
  std::vector<std::vector<Neighbour>> neighbours_;
  std::deque<Stop> waiting_;  ///< Those beside a change, where a move may now help.
  std::vector<std::uint8_t> is_waiting_;
  std::mt19937 random_{stops_};  ///< The standard fixes its numbers.
};

}  // namespace

bool improve_tour(TourCosts costs, Tour& tour, std::size_t kicks, const Work& work) {
  return costs.of(tour) == 0 || TourSearch(std::move(costs), tour).run(tour, kicks, work);
}

}  // namespace wayfield::detail
