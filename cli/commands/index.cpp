#include "commands/commands.hpp"
#include "flags/query_flags.hpp"
#include "io/index_file.hpp"
#include "output/outputs.hpp"
#include "terminal/progress.hpp"

namespace wayfield::cli {
namespace {

struct IndexCommand {
  MapFlags map_flags;
  RuleFlags rule_flags;
  std::string output;
  unsigned threads = 0;

  void declare(const Flags& flags) {
    flags.text("--output", "FILE", "Write the index here, for --index to read", output);
    declare_threads(flags, threads);
    map_flags.declare(flags);
    rule_flags.declare(flags);
  }

  [[nodiscard]] ExitStatus run() const {
    if (output.empty()) throw Error("say where to write the index, with --output FILE");
    Map map = map_flags.load({});
    rule_flags.apply(map);
    Outputs outputs(map.files);
    io::OutputFile& file = outputs.open("--output", output);
    const auto index = Index::build(map.grid, map.rules, Progress("indexing").work(threads));
    io::write_index(index.value(), file);
    outputs.commit();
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
