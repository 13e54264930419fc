#include "output/outputs.hpp"

#include <algorithm>

#include "io/text/message.hpp"
#include "terminal/interrupt.hpp"
#include "terminal/system.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {

namespace fs = std::filesystem;

Outputs::Outputs(std::vector<std::string> inputs) : inputs_(std::move(inputs)) {
  hold_closed_streams();
  inputs_.push_back(file_behind(stdin).string());
}

void Outputs::claim(const std::string& flag, const std::string& path, std::string_view deed) {
  std::error_code ignored;
  const fs::path target = io::target_of(path);
  const bool is_there = fs::is_regular_file(path, ignored);
  const auto is_target = [&](const fs::path& file) {
    return is_there ? fs::equivalent(path, file, ignored) : io::is_same_name(file, target);
  };
  if (is_there && std::ranges::any_of(inputs_, is_target)) {
    throw Error(
        io::concat(path, ": is an input, which ", flag, " would ", deed, ". Give it another file"));
  }
  if (is_there && is_target(file_behind(stdout))) {
    throw Error(io::concat(path, ": is standard output too; give ", flag, " another file"));
  }
  if (std::ranges::any_of(targets_, is_target)) {
    throw Error(io::concat(path, ": is named for two outputs; give ", flag, " another file"));
  }
  targets_.push_back(target);
}

io::OutputFile& Outputs::open(const std::string& flag, const std::string& path) {
  claim(flag, path, "overwrite");
  std::error_code ignored;
  if (fs::is_fifo(path, ignored)) return files_.emplace_back(path);  // It waits for its reader.
  const Uninterrupted until_noted;
  io::OutputFile& file = files_.emplace_back(path);
  if (!file.temporary().empty()) remove_on_interrupt(file.temporary());
  return file;
}

void Outputs::remove(const std::string& flag, const std::string& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return;
  claim(flag, path, "remove as outdated");
  outdated_.push_back(path);
}

void Outputs::commit() {
  for (io::OutputFile& file : files_) file.close();
  const Uninterrupted until_all_in_place;
  for (io::OutputFile& file : files_) {
    file.stage();
    remove_on_interrupt(file.temporary());
  }
  for (io::OutputFile& file : files_) file.commit();
  for (const std::string& path : outdated_) io::remove_outdated(path);
}

void Outputs::commit(io::OutputFile& file) {
  file.close();
  const Uninterrupted until_in_place;
  file.commit();
}

}  // namespace wayfield::cli
