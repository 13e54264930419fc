#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "io/system/system.hpp"
#include "io/write/sink.hpp"

namespace wayfield::io {

/// Removes a file, if it is there.
void remove_outdated(const std::string& path);

/// A file that is written whole or not at all: as a draft, which `commit` puts in its target's
/// place and the destructor otherwise removes. Failures throw `Error`.
/// A device or a pipe cannot be replaced, and is written directly.
class OutputFile final : public Sink {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();

  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// What messages call it.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_stream() const { return target_.empty(); }
  /// For a library that writes by path. Empty for a stream.
  [[nodiscard]] const std::filesystem::path& draft() const;
  /// The draft's name beside its target, for a signal handler to remove. Empty while it has none.
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }

  void write(std::string_view bytes) override;

  // Each of these steps takes those before it. The first two can find a full disk, so take every
  // file of a set through them before committing any.

  /// Ends the writing, and waits for the disk or for a pipe's reader.
  void close();
  /// Gives the draft a name, and the access of the file that it replaces.
  void stage();
  void commit();

 private:
  void open(const std::filesystem::path& path);
  void name_draft(const std::function<std::error_code(const std::filesystem::path&)>& create);
  [[noreturn]] void fail(std::string_view reason) const;

  std::string name_;
  std::filesystem::path target_;
  std::optional<UnnamedFile> unnamed_;
  std::filesystem::path temporary_;
  std::FILE* file_ = nullptr;
  bool staged_ = false;
};

void save_whole(const std::filesystem::path& file, std::string_view content);

}  // namespace wayfield::io
