#include "flags/time_flags.hpp"

#include <utility>

#include "flags/values.hpp"
#include "io/text/message.hpp"
#include "terminal/console.hpp"
#include "wayfield/error.hpp"
#include "wayfield/fleet_files.hpp"

namespace wayfield::cli {
namespace {

constexpr const char* kTimeHeading = "Time (each step or wait takes one tick)";

}  // namespace

void TimeFlags::declare_for_fleet(const Flags& command) {
  const Flags flags = command.group(kTimeHeading);
  flags.repeated(
      "--busy", "FILE",
      "Cells that are blocked at some ticks: a table of x,y,time,until. Repeat it for several",
      files_);
  flags.value("--period", "N", "With --busy: its rows repeat every N ticks",
              [this](const std::string& text) { period_ = io::to_count(text, 1); });
  flags.value("--start-time", "T", "With --busy: the tick at the start (0)",
              [this](const std::string& text) { start_time_ = io::to_count(text); });
}

void TimeFlags::declare(const Flags& command) {
  declare_for_fleet(command);
  const Flags flags = command.group(kTimeHeading);
  flags.value("--wait-cost", "C", "With --busy: what a wait of one tick costs (1)",
              [this](const std::string& text) { wait_cost_ = to_amount(text); });
  flags.value("--at-goal", form_of(kNames<AtGoal>),
              "With --busy: stay makes the route end only when the agent can stay at its goal for "
              "good (leave)",
              [this](const std::string& text) { at_goal_ = to_choice<AtGoal>(text); });
}

void TimeFlags::check() const {
  for (const auto& [given, flag] : {std::pair{period_.has_value(), "--period"},
                                    {start_time_.has_value(), "--start-time"},
                                    {wait_cost_.has_value(), "--wait-cost"},
                                    {at_goal_.has_value(), "--at-goal"}}) {
    if (!given || !files_.empty()) continue;
    throw Error(
        io::concat(flag, " has a meaning only among busy cells; add --busy FILE, or leave it out"));
  }
}

const Reservations* TimeFlags::load(Map& map, const Locator& locator) {
  if (files_.empty()) return nullptr;
  std::vector<Busy> rows;
  for (const std::string& file : files_) {
    const BusyTable table = load_busy(file, map, {&locator, period_});
    for (const std::string& warning : table.warnings) report_warning(warning);
    rows.insert(rows.end(), table.rows.begin(), table.rows.end());
    map.files.push_back(file);
  }
  return &busy_.emplace(rows, period_);
}

void TimeFlags::apply(Query& query, Map& map, const Locator& locator) {
  query.busy = load(map, locator);
  query.start_time = start_time_.value_or(query.start_time);
  query.wait_cost = wait_cost_.value_or(query.wait_cost);
  query.at_goal = at_goal_;
}

void TimeFlags::apply(FleetQuery& query, Map& map, const Locator& locator) {
  query.busy = load(map, locator);
  query.start_time = start_time_.value_or(query.start_time);
}

}  // namespace wayfield::cli
