#include "io/source.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "io/large_vector.hpp"
#include "io/system/system.hpp"
#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr std::size_t kHeadSize = 4096;

std::string unreadable(std::error_code error = {errno, std::generic_category()}) {
  return concat("cannot be read: ", error.message());
}

}  // namespace

Source::Source(const std::filesystem::path& file) : name_(file.string()) {
  if (name_ == "-") {
    name_ = "standard input";
    read_stream(standard_input(), false);
    return;
  }
  std::error_code error;
  if (std::filesystem::is_directory(file, error)) fail("is a folder, not a file");
  open(file);
  size_ = std::filesystem::file_size(file, error);
  if (error) {  // A pipe, which can be read only once.
    read_stream(file_.get(), is_character_file(status_of(file, error)));
    return;
  }
  path_ = file;
  start_.resize(std::min<std::uint64_t>(size_, kHeadSize));
  read(0, start_);
  if (start_.size() == size_) bytes_ = start_;
}

Source::Source(std::string_view content, std::string_view name)
    : name_(name), size_(content.size()), bytes_(content) {}

void Source::open(const std::filesystem::path& file) {
  std::error_code error;
  file_.reset(open_file(file, Opening::read, error));
  if (error) fail(unreadable(error));
}

void Source::read_stream(std::FILE* stream, bool is_device) {
  constexpr std::size_t kBlock = 1 << 16;
  for (size_ = 0; size_ == start_.size();) {
    // A terminal is a device too, but nobody types a whole block.
    if (is_device && size_ > 0) fail("is a device that may never end, not a file");
    within_memory(name_, [&] { start_.resize(size_ + kBlock); });
    size_ += std::fread(start_.data() + size_, 1, kBlock, stream);
  }
  if (std::ferror(stream) != 0) fail(unreadable());
  start_.resize(size_);
  bytes_ = start_;
}

std::string Source::extension() const {
  const std::size_t dot = name_.rfind('.');
  const bool is_last = dot != name_.npos && name_.find_first_of(kFolderEnds, dot) == name_.npos;
  return is_last ? lower_case(name_.substr(dot)) : "";
}

std::filesystem::path Source::beside(const std::filesystem::path& file) const {
  return path_.parent_path() / file;
}

std::string_view Source::head() const { return bytes_.value_or(start_).substr(0, kHeadSize); }

void Source::read(std::uint64_t offset, std::span<char> part) {
  if (offset > size_ || part.size() > size_ - offset) fail("is cut off");
  if (bytes_) {
    std::copy_n(bytes_->data() + offset, part.size(), part.data());
    return;
  }
  if (!file_) open(path_);
  if (!seek(file_.get(), offset) ||
      std::fread(part.data(), 1, part.size(), file_.get()) != part.size()) {
    fail(std::feof(file_.get()) != 0 ? "is cut off" : unreadable());
  }
}

std::string_view Source::bytes() {
  if (!bytes_) {
    const auto size = static_cast<std::size_t>(size_);
    if (size != size_) fail("is too large for a 32-bit program");
    within_memory(name_, [&] { whole_ = std::make_unique_for_overwrite<char[]>(size); });
    prefer_large_pages(whole_.get(), size);
    read(0, {whole_.get(), size});
    bytes_ = {whole_.get(), size};
  }
  return *bytes_;
}

std::string_view Source::text() {
  if (text_) return *text_;
  const auto text = looks_like_text(head()) ? to_utf8(bytes(), decoded_) : "";
  if (!text) fail("is UTF-16 text that is cut off or damaged");
  return *(text_ = without_fence(*text));
}

void Source::rewrite(std::string text) { text_ = decoded_ = std::move(text); }

void Source::fail(std::string_view problem) const { throw Error(concat(name_, ": ", problem)); }

void Source::fail(std::size_t line, std::string_view problem) const {
  if (line == 0) fail(problem);
  throw Error(concat(name_, ", line ", line, ": ", problem));
}

void Source::fail(std::size_t line, Cell cell, std::string_view problem) const {
  fail(line, concat("at cell ", cell.x, ",", cell.y, ", ", problem));
}

}  // namespace wayfield::io
