#include "flags/rule_flags.hpp"

#include <algorithm>
#include <cmath>

#include "flags/values.hpp"
#include "io/text/message.hpp"
#include "terminal/console.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {
namespace {

constexpr std::array<std::string_view, 3> kMoves = {"4", "8", "16"};

int to_moves(std::string_view text) { return 4 << position_among(text, kMoves); }
int to_side(std::string_view text) { return to_whole(text, 1, kMaxSide); }
CutCorners to_corners(std::string_view text) { return to_choice<CutCorners>(text); }
Charge to_charge(std::string_view text) { return to_choice<Charge>(text); }
Walk to_walk(std::string_view text) { return to_choice<Walk>(text); }
double to_radius(std::string_view text) { return text == "none" ? 0 : to_amount(text); }

KeepAway to_keep_away(std::string_view text) {
  const auto pair = text == "none" ? Point{} : as_pair(text);
  if (!pair || pair->x < 0 || pair->y < 0) throw Error("R,W: two numbers of 0 or more");
  return {pair->x, pair->y};
}

/// Its user counts on such a limit, and has most likely had heights read as something else.
void refuse_idle_height_rules(const Rules& rules) {
  std::vector<std::string> idle;
  if (rules.max_climb < kInfinity) idle.emplace_back("--max-climb");
  if (rules.max_drop < kInfinity) idle.emplace_back("--max-drop");
  if (rules.max_uphill < kInfinity) idle.emplace_back("--max-uphill");
  if (rules.max_downhill < kInfinity) idle.emplace_back("--max-downhill");
  if (rules.z_scale != 1) idle.emplace_back("--z-scale");
  if (idle.empty()) return;
  throw Error(io::concat("the map has no heights, so nothing would come of ", io::list(idle),
                         ". If its numbers are heights, add --as heights"));
}

bool reads_heights(const Rules& rules) {
  return rules.walk != Walk::distance ||
         std::min({rules.max_climb, rules.max_drop, rules.max_uphill, rules.max_downhill}) <
             kInfinity;
}

}  // namespace

void RuleFlags::declare(const Flags& command) {
  Flags flags = command.group("Moves");
  const auto rule = [&](const char* name, const std::string& form, const char* help, auto member,
                        auto read) {
    flags.value(name, form, help, [this, name, member, read](const std::string& text) {
      walk_given_ |= std::string_view(name) == "--walk";
      changes_.emplace_back([member, value = read(text)](Rules& rules) { rules.*member = value; });
    });
  };
  rule("--moves", form_of(kMoves), "16 adds knight's moves (8; 4 on mazes, letters and digits)",
       &Rules::moves, to_moves);
  rule("--cut-corners", form_of(io::kNames<CutCorners>),
       "Blocked cells that a diagonal may pass (never)", &Rules::cut_corners, to_corners);
  rule("--diagonal-cost", "L", "A diagonal's length in cells, from 1 to 2 (its true length)",
       &Rules::diagonal_cost, to_number);
  rule("--charge", form_of(io::kNames<Charge>),
       "Pay for the cell entered, or the mean of both ends", &Rules::charge, to_charge);
  rule("--turn-cost", "C", "Added at each change of direction (0)", &Rules::turn_cost, to_amount);

  flags = command.group("Heights");
  rule("--walk", form_of(io::kNames<Walk>), "What a step costs: its length, or seconds on foot",
       &Rules::walk, to_walk);
  rule("--max-climb", "H|none", "The most height that a step may gain (none; 1 on letters)",
       &Rules::max_climb, to_limit);
  rule("--max-drop", "H|none", "The most height that a step may lose", &Rules::max_drop, to_limit);
  rule("--max-uphill", "PERCENT|none", "The steepest grade up", &Rules::max_uphill, to_limit);
  rule("--max-downhill", "PERCENT|none", "The steepest grade down", &Rules::max_downhill, to_limit);
  rule("--z-scale", "K", "Multiplies heights: 0.3048 for feet (1)", &Rules::z_scale, to_number);

  flags = command.group("The agent's body");
  rule("--agent-size", "N", "A square of N x N cells, placed by its top-left one (1)",
       &Rules::agent_size, to_side);
  rule("--radius", "R", "A disc, which may touch a blocked cell but not overlap it (0)",
       &Rules::radius, to_radius);
  rule("--keep-away", "R,W", "Cells within R of a blocked cell cost up to 1 + W times as much",
       &Rules::keep_away, to_keep_away);
}

void RuleFlags::apply(Map& map, bool smoothed) const {
  for (const auto& change : changes_) change(map.rules);
  if (std::isnan(map.rules.z_scale) && !map.z_scale_needed.empty()) throw Error(map.z_scale_needed);
  if (!map.grid.has_heights()) {
    refuse_idle_height_rules(map.rules);
  } else if (!walk_given_ && !reads_heights(map.rules)) {
    report_warning(
        "no rule reads the heights, so the cost is that of level ground. Add --walk tobler or a "
        "limit such as --max-climb, or say so with --walk distance");
  }
  if (map.rules.moves == 4 && map.rules.cut_corners != CutCorners::never && !smoothed) {
    report_warning("4 moves have no diagonals, so nothing comes of --cut-corners. Add --moves 8");
  }
}

}  // namespace wayfield::cli
