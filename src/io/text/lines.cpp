#include "io/text/lines.hpp"

#include <algorithm>

namespace wayfield::io {
namespace {

constexpr std::string_view kNoBreakSpace = "\xc2\xa0";

}  // namespace

std::optional<Line> Lines::next() {
  constexpr std::size_t kNoFeed = std::string_view::npos;
  while (!rest_.empty()) {
    if (to_line_feed_ == kNoFeed) to_line_feed_ = std::min(rest_.find('\n'), rest_.size());
    const std::string_view text =
        rest_.substr(0, rest_.substr(0, to_line_feed_).find('\r')).substr(0, to_line_feed_);
    // CR CR LF is one line end: it is what CRLF becomes in a file opened as text on Windows.
    std::size_t taken = text.size() + 1;
    if (to_line_feed_ < rest_.size() && to_line_feed_ - text.size() <= 2 &&
        (to_line_feed_ == text.size() || rest_[to_line_feed_ - 1] == '\r')) {
      taken = to_line_feed_ + 1;
    }
    to_line_feed_ = taken > to_line_feed_ ? kNoFeed : to_line_feed_ - taken;
    rest_.remove_prefix(std::min(taken, rest_.size()));
    ++number_;
    if (!text.empty()) return Line{text, number_};
  }
  return std::nullopt;
}

std::optional<Line> Lines::next_filled() {
  while (auto line = next()) {
    line->text = trim(line->text);
    if (!line->text.empty()) return line;
  }
  return std::nullopt;
}

std::size_t LineCounter::at(std::size_t offset) {
  for (; counted_ < std::min(offset, text_.size()); ++counted_) {
    if (ends_line(text_.substr(counted_))) ++line_;
  }
  return line_;
}

std::string_view without_fence(std::string_view text) {
  constexpr std::string_view kFence = "```";
  if (!text.starts_with(kFence)) return text;
  const std::size_t first = text.find_first_of("\r\n");
  const std::string_view to_last = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  if (first >= to_last.size() || !to_last.ends_with(kFence)) return text;
  return to_last.substr(first, to_last.size() - first - kFence.size());
}

std::string_view trim_end(std::string_view text) {
  while (true) {
    if (text.ends_with(' ') || text.ends_with('\t')) {
      text.remove_suffix(1);
    } else if (text.ends_with(kNoBreakSpace)) {
      text.remove_suffix(kNoBreakSpace.size());
    } else {
      return text;
    }
  }
}

std::string_view trim(std::string_view text) {
  while (true) {
    if (text.starts_with(' ') || text.starts_with('\t')) {
      text.remove_prefix(1);
    } else if (text.starts_with(kNoBreakSpace)) {
      text.remove_prefix(kNoBreakSpace.size());
    } else {
      return trim_end(text);
    }
  }
}

std::string_view opening(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

}  // namespace wayfield::io
