#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wayfield::io {

/// A file that is written whole or not at all: under a temporary name beside its target, which
/// `commit` renames and the destructor otherwise removes. Failures throw `Error`.
/// A device or a pipe cannot be replaced, and is written directly.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& target);
  ~OutputFile();

  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// What messages call it.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// For a signal handler to remove, or for a library that writes by path. Empty for a device.
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }

  /// Side files that describe the old content, each by what it adds to this file's name.
  void remove_on_commit(std::vector<std::string> suffixes) { outdated_ = std::move(suffixes); }

  void write(std::string_view bytes);
  /// Ends the writing, and finds a full disk. Close all of a set of files before committing any.
  void close();
  void commit();

 private:
  [[noreturn]] void fail(std::string_view reason) const;
  [[noreturn]] void fail_with_errno() const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  std::vector<std::string> outdated_;
  std::FILE* file_ = nullptr;
  bool committed_ = false;
};

}  // namespace wayfield::io
