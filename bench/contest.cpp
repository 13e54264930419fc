#include "contest.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "wayfield/cell.hpp"

namespace wayfield::bench {
namespace {

struct Records {
  std::vector<void (*)()> programmes;
  std::vector<Result> results;
  bool answers_differed = false;
};

Records& records() {
  static Records all;
  return all;
}

/// Runs for a twentieth of a second, or once, and lowers `best` to the quickest run.
double time_best(const std::function<double()>& run, double& best) {
  using Clock = std::chrono::steady_clock;
  const auto until = Clock::now() + std::chrono::milliseconds(50);
  while (true) {
    const auto began = Clock::now();
    const double total = run();
    const auto ended = Clock::now();
    best = std::min(best, std::chrono::duration<double>(ended - began).count());
    if (ended >= until) return total;
  }
}

void hold(benchmark::State& state, Result result, const Rivals& rivals) {
  for ([[maybe_unused]] const auto round : state) {
    const double expected = time_best(rivals.baseline, result.baseline_seconds);
    const double got = time_best(rivals.ours, result.our_seconds);
    if (rivals.same_answers && got != expected && !(std::abs(got - expected) <= 1e-7 * expected)) {
      records().answers_differed = true;
      state.SkipWithError("the answers differ");
      return;
    }
  }
  result.baseline_seconds /= double(rivals.queries);
  result.our_seconds /= double(rivals.queries);
  state.counters["baseline_us"] = result.baseline_seconds * 1e6;
  state.counters["ours_us"] = result.our_seconds * 1e6;
  state.counters["speed"] = result.baseline_seconds / result.our_seconds;
  records().results.push_back(std::move(result));
}

}  // namespace

void enter(const Event& event, const std::string& map, std::function<Rivals()> prepare) {
  constexpr int kRounds = 3;
  const auto run = [event, map, prepare = std::move(prepare)](benchmark::State& state) {
    hold(state, {event, map, kInfinity, kInfinity}, prepare());
  };
  benchmark::RegisterBenchmark((event.work + "/" + map).c_str(), run)
      ->Iterations(kRounds)
      ->Unit(benchmark::kMillisecond);
}

Programme::Programme(void (*enter_all)()) noexcept { records().programmes.push_back(enter_all); }

void enter_programmes() {
  for (const auto enter_all : records().programmes) enter_all();
}

const std::vector<Result>& results() { return records().results; }

bool any_answers_differed() { return records().answers_differed; }

}  // namespace wayfield::bench
