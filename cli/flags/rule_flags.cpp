#include "flags/rule_flags.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>
#include <vector>

#include "io/answers/floors.hpp"
#include "io/formats/npy_header.hpp"
#include "io/rule_reader.hpp"
#include "io/stored_rules.hpp"
#include "io/system/system.hpp"
#include "io/text/encoding.hpp"
#include "io/text/flags.hpp"
#include "io/text/message.hpp"
#include "terminal/console.hpp"
#include "wayfield/error.hpp"
#include "wayfield/explain.hpp"
#include "wayfield/fleet_files.hpp"
#include "wayfield/io.hpp"

namespace wayfield::cli {
namespace {

/// The flags of the rules on heights that are not at their defaults.
std::vector<std::string> height_flags(const Rules& rules) {
  std::vector<std::string> flags;
  for (const io::RuleText& rule : io::rule_texts(rules)) {
    if (!rule.is_default && std::string_view(rule.info.group) == "Heights") {
      flags.push_back(io::flag_for(rule.info.name));
    }
  }
  return flags;
}

/// Whether a value of --walk is meant as a file, rather than as a name or a misspelt one.
bool names_walk_table(const std::string& text) {
  if (std::ranges::count(kNames<Walk>, io::lower_case(text)) != 0) return false;
  std::error_code ignored;
  return text.find('.') != text.npos || text.find_first_of(io::kFolderEnds) != text.npos ||
         std::filesystem::exists(text, ignored);
}

}  // namespace

void RuleFlags::declare(const Flags& command) {
  for (const io::RuleText& rule : io::rule_texts({})) {
    const RuleInfo& info = rule.info;
    if (*info.group == '\0') continue;
    const bool is_walk = std::string_view(info.name) == "walk";
    const auto take = [this, is_walk, name = info.name](std::string text) {
      if (is_walk) walk_file_ = names_walk_table(text) ? std::exchange(text, "distance") : "";
      Rules trial;  // A bad value is refused before the map is read.
      try {
        io::read_rule(name, text, trial);
      } catch (const Error& wanted) {
        throw Error(io::concat(is_walk ? "a table's file, " : "", wanted.what()));
      }
      given_.emplace(name, text);
    };
    std::string help = info.help;
    if (is_walk) help += ", or by a table of grade,cost";
    if (std::string_view(info.name) == "moves")
      help += ". A fleet has 4, or 6 on hexagons and in a volume";
    command.group(info.group)
        .value(io::flag_for(info.name), rule.form + (is_walk ? "|FILE" : ""), help, take);
  }
}

void RuleFlags::declare_for_fleet(const Flags& command) {
  for_fleet_ = true;
  declare(command);
}

/// The engine refuses the rules for steps that would change a vehicle's answer.
void RuleFlags::warn_of_steps(const Map& map) const {
  if (map.grid.has_heights() && !given_.contains("walk")) {
    report_warning(
        "a vehicle reads no heights, so the cost is that of level ground. Make the steep "
        "cells walls, or say so with --walk distance");
  }
  // The engine lets these two pass, since a map's format may bring either.
  if (given_.contains("moves") && (map.rules.moves == 4 || map.rules.moves == 8)) {
    report_warning("a vehicle drives curves and takes no steps, so nothing comes of --moves");
  }
  if (given_.contains("charge")) {
    report_warning("a vehicle pays for its length in each cell, so nothing comes of --charge");
  }
}

void RuleFlags::check_dimensions(const Map& map) const {
  const Rules& rules = map.rules;
  const bool flies =
      rules.moves == 18 || rules.moves == 26 || (rules.moves == 6 && map.grid.hex() == Hex::none);
  if (!map.grid.is_volume() && (rules.headroom || flies)) {
    const auto refusal = Pathfinder::refusal(map.grid, rules);
    if (refusal) throw Error(io::concat(*refusal, ". ", io::way_to_a_volume(map)));
  }
  if (flies && !given_.contains("moves") && io::has_stairs(map.grid)) {
    report_warning(
        "links join the floors, but the agent flies between them wherever two cells are open. To "
        "keep it to a floor, add --moves " +
        std::string(for_fleet_ ? "4" : "8") + "; or say that it flies with --moves " +
        (for_fleet_ ? "6" : "26"));
  }
  const auto may_mean_z = [](const Leap& leap) {
    return leap.length && io::is_whole(*leap.length);
  };
  if (map.grid.is_volume() && std::ranges::any_of(rules.leaps, may_mean_z)) {
    report_warning(
        "the third number of --leap is its length, and no z. A leap keeps to its floor, and "
        "--links lead to others");
  }
}

void RuleFlags::apply(Map& map, bool smoothed) const {
  for (const auto& [name, text] : given_) io::read_rule(name, text, map.rules);
  if (given_.contains("headroom") && map.rules.headroom && !given_.contains("moves"))
    map.rules.moves = 8;
  if (for_fleet_) {
    std::vector<std::string> named;
    named.reserve(given_.size());
    for (const auto& rule : given_) named.push_back(rule.first);
    map.rules = fleet_rules(map, named);
    if (given_.contains("charge"))
      report_warning("a fleet's cost counts ticks, so nothing comes of --charge");
  }
  if (!walk_file_.empty()) {
    map.rules.walk_table = load_walk_table(walk_file_);
    map.files.push_back(walk_file_);
  }
  if (std::isnan(map.rules.z_scale) && !map.z_scale_needed.empty()) throw Error(map.z_scale_needed);
  check_dimensions(map);
  if (!Pathfinder::refusal(map.grid, map.rules)) {
    for (const std::string& warning : unit_warnings(map.grid, map.rules)) {
      report_warning(io::in_flags(warning));
    }
  }

  const bool any_angle = map.rules.moves == kAnyAngle;
  std::vector<std::string> on_heights = height_flags(map.rules);
  // A walk has a speed on the level too, and a scale alone reads no height.
  std::erase(on_heights, map.grid.has_heights() ? "--z-scale" : "--walk");
  // The steps between floors have heights of their own, which `--cell-size` scales.
  if (io::steps_between_floors(map))
    std::erase_if(on_heights, [](const std::string& flag) { return flag != "--z-scale"; });
  if (!map.grid.has_heights() && !on_heights.empty()) {
    // Its user counts on such a limit, and has most likely had heights read as something else.
    throw Error(io::concat(
        "the map has no heights, so nothing would come of ", io::list(on_heights),
        !map.grid.is_volume()  ? ". If its numbers are heights, add --as heights"
        : keeps_to_floors(map) ? ". To climb from floor to floor, add --moves 26 or --headroom"
                               : ". For the distance between floors, give --cell-size SX,SY,SZ"));
  }
  if (map.rules.turn_radius) return warn_of_steps(map);
  if (map.grid.has_heights() && on_heights.empty() && !given_.contains("walk")) {
    report_warning(
        io::concat("no rule reads the heights, so the cost is that of level ground. Add ",
                   for_fleet_ ? "" : "--walk tobler or ", "a limit such as ",
                   any_angle ? "--max-uphill" : "--max-climb", ", or say so with --walk distance"));
  }
  if (any_angle && given_.contains("charge")) {
    report_warning("a leg pays for its length in each cell, so nothing comes of --charge");
  }
  if (map.rules.cut_corners == CutCorners::never) return;
  if (map.grid.hex() != Hex::none) {
    report_warning("hexagons have no diagonals, so nothing comes of --cut-corners");
  } else if (map.rules.moves <= 6 && !smoothed) {
    report_warning(io::concat(map.rules.moves, " moves have no diagonals, so nothing comes of ",
                              "--cut-corners. Add --moves ", map.rules.moves == 6 ? 26 : 8));
  }
}

}  // namespace wayfield::cli
