#include "commands/commands.hpp"
#include "flags/map_flags.hpp"
#include "flags/place_flags.hpp"
#include "flags/rule_flags.hpp"
#include "output/map_facts.hpp"
#include "terminal/console.hpp"

namespace wayfield::cli {
namespace {

struct InfoCommand {
  MapFlags map_flags;
  CoordsFlag coords_flag;
  RuleFlags rule_flags;
  bool json = false;
  bool draw = false;

  void declare(const Flags& flags) {
    flags.toggle("--show", "Draw the map", draw);
    flags.toggle("--json", "Print the facts as one JSON object", json);
    map_flags.declare(flags);
    coords_flag.declare(flags.group("Places (in tables of fences and links)"));
    rule_flags.declare(flags);
  }

  [[nodiscard]] std::string map_name() const { return map_flags.name(); }

  [[nodiscard]] ExitStatus run() const {
    if (json && draw) throw Error("--json and --show both print the map; choose one");
    Map map = map_flags.load({}, coords_flag.given());
    rule_flags.apply(map);
    if (draw) print(sketch_of(map, {.starts = map.starts, .goals = map.goals}, screen()));
    print_facts(map, json);
    return kSuccess;
  }
};

}  // namespace

void add_info(const Flags& parent) {
  add_command<InfoCommand>(
      parent, {"info",
               "Say how a map was understood",
               {"wayfield info maze.txt", "wayfield info costs.csv --as costs --show"}});
}

}  // namespace wayfield::cli
