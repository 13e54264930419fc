#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "wayfield/cell.hpp"
#include "wayfield/error.hpp"

namespace wayfield::io {

/// One input: a file, standard input, or bytes in memory. Of a file it reads only what is asked
/// for, so a format may take the whole text, stream from it, or hand its path to a library.
class Source {
 public:
  /// "-" is standard input. Refuses what is missing or unreadable.
  explicit Source(const std::filesystem::path& file);
  /// `content` must outlive it.
  Source(std::string_view content, std::string_view name);

  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  /// What messages call it.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Empty unless it is a regular file, which can be opened again.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// In lower case, with its dot.
  [[nodiscard]] std::string extension() const;
  /// Where a file that this one names is.
  [[nodiscard]] std::filesystem::path beside(const std::filesystem::path& file) const;

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// The first few kilobytes, as they are.
  [[nodiscard]] std::string_view head() const;
  /// Refuses a file that ends before `part` is full.
  void read(std::uint64_t offset, std::span<char> part);
  /// Lets go of the file until it is next read, since a program may hold only so many.
  void close() { file_.reset(); }
  /// All of it, as it is.
  [[nodiscard]] std::string_view bytes();
  /// All of it as UTF-8 with no byte-order mark or Markdown fence; empty if it is not text.
  [[nodiscard]] std::string_view text();
  /// Makes `text` give this from now on: the same map, in the form that its format reads.
  void rewrite(std::string text);
  /// The headings of x, y and the value, where a table of points was rewritten as a grid.
  std::array<std::string, 3> point_headings{};
  std::string layer{};  ///< Of a file of features that was named as FILE:LAYER.

  /// Throws `Error` as "name: problem", or "name, line 3: problem". Line 0 is none.
  [[noreturn]] void fail(std::string_view problem) const;
  [[noreturn]] void fail(std::size_t line, std::string_view problem) const;
  /// The same, with "at cell x,y" before the problem.
  [[noreturn]] void fail(std::size_t line, Cell cell, std::string_view problem) const;

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void open(const std::filesystem::path& file);
  void read_stream(std::FILE* stream, bool is_device);

  std::string name_;
  std::filesystem::path path_;
  std::unique_ptr<std::FILE, Closer> file_;
  std::uint64_t size_ = 0;
  std::string start_;  // A file's head, or the whole of a stream.
  std::unique_ptr<char[]> whole_;
  std::string decoded_;
  std::optional<std::string_view> bytes_;
  std::optional<std::string_view> text_;
};

/// Runs `read`. If memory runs out meanwhile, it throws an `Error` that names the input.
template <class Read>
auto within_memory(std::string_view name, Read read) try {
  return read();
} catch (const std::bad_alloc&) {
  throw Error(std::string(name) + ": there is not enough memory to read it");
}

}  // namespace wayfield::io
