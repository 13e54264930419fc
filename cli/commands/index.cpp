#include "commands/commands.hpp"
#include "flags/query_flags.hpp"
#include "io/answers/floors.hpp"
#include "io/index_file.hpp"
#include "io/text/message.hpp"
#include "output/outputs.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"

namespace wayfield::cli {
namespace {

struct IndexCommand {
  MapFlags map_flags;
  CoordsFlag coords_flag;
  RuleFlags rule_flags;
  std::string output;
  unsigned threads = 0;

  void declare(const Flags& flags) {
    flags.text("--output", "FILE", "Write the index here, for --index to read", output);
    declare_threads(flags, threads);
    map_flags.declare(flags);
    coords_flag.declare(flags.group("Places (in tables of fences and links)"));
    rule_flags.declare(flags);
  }

  [[nodiscard]] std::string map_name() const { return map_flags.name(); }

  [[nodiscard]] ExitStatus run() const {
    if (output.empty()) throw Error("say where to write the index, with --output FILE");
    Map map = map_flags.load({}, coords_flag.given());
    rule_flags.apply(map);
    Outputs outputs(map.files);
    io::OutputFile& file = outputs.open("--output", output);
    const auto index = Index::build(map.grid, map.rules, Progress("indexing").work(threads));
    io::write_index(index.value(), file);
    outputs.commit();
    // A pipe may be standard output, where words would spoil the index.
    if (file.is_stream()) return kSuccess;
    print(io::concat("indexed ", io::size_text(map.grid), " cells in ", io::printable(output),
                     "; use it with --index, under the same rules\n"));
    return kSuccess;
  }
};

}  // namespace

void add_index(const Flags& parent) {
  add_command<IndexCommand>(parent, {"index",
                                     "Prepare a map, so that its routes come faster",
                                     {"wayfield index maze.txt --output maze.index",
                                      "wayfield batch maze.txt queries.csv --index maze.index"}});
}

}  // namespace wayfield::cli
