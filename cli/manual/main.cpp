// Usage: wayfield_manual TEMPLATE OUTPUT
// Fills in a template of this folder. It runs during the build, and is not installed.

#include <fstream>
#include <iostream>
#include <sstream>

#include "commands/commands.hpp"
#include "io/write/output_file.hpp"
#include "manual/manual.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {

std::vector<const Outline*> all_commands(const Outline& command) {
  std::vector<const Outline*> all = {&command};
  for (const Outline& child : command.commands) {
    for (const Outline* below : all_commands(child)) all.push_back(below);
  }
  return all;
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
    text.replace(at, old.size(), with);
  }
  return text;
}

namespace {

void fill_in(const std::string& pattern, const std::string& output) {
  std::ostringstream content;
  if (!(content << std::ifstream(pattern).rdbuf())) throw Error(pattern + ": cannot be read");
  const Outline outline = Flags::outline(program());
  Blanks blanks = man_page_blanks(outline);
  blanks.merge(completion_blanks(outline));
  std::string text = content.str();
  for (auto& [name, value] : blanks) {
    if (value.ends_with('\n')) value.pop_back();
    text = replaced(std::move(text), "@" + name + "@", value);
  }
  io::OutputFile file(output);
  file.write(text);
  file.commit();
}

}  // namespace
}  // namespace wayfield::cli

int main(int argc, char** argv) {
  try {
    if (argc != 3) throw wayfield::Error("name a template and an output");
    wayfield::cli::fill_in(argv[1], argv[2]);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "wayfield_manual: " << error.what() << '\n';
    return 1;
  }
}
