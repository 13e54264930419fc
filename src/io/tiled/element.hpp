#pragma once

// Tiled's two syntaxes are read into one tree, shaped as TMX is, so that one reader serves both.

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/source.hpp"

namespace wayfield::io::tiled {

/// Elements may lie no deeper, which keeps every walk of the tree off the end of the stack.
inline constexpr int kDeepest = 200;

struct Element {
  std::string tag{};
  std::size_t line = 0;  ///< 0 where it is not known.
  std::vector<std::pair<std::string, std::string>> attributes{};
  std::string text{};
  std::vector<Element> children{};

  /// Empty if there is no such attribute.
  [[nodiscard]] std::string_view operator[](std::string_view name) const;
  /// The first with this tag, or null.
  [[nodiscard]] const Element* child(std::string_view child_tag) const;

  /// Names the element and its line.
  [[noreturn]] void fail(const Source& source, std::string_view problem) const;
  /// 0 if there is no such attribute. Refuses one that is not a finite number.
  [[nodiscard]] double number(const Source& source, std::string_view name) const;
  /// The same for a whole number that fits in 32 bits, with or without a sign.
  [[nodiscard]] std::int64_t whole(const Source& source, std::string_view name) const;
};

/// The first character after blanks and // comments, which tells XML from JSON.
[[nodiscard]] char opening_mark(Source& source);

/// A map, a tileset or a template in either syntax. Refuses a file whose root is not `tag`.
[[nodiscard]] Element read_document(Source& source, std::string_view tag);

[[nodiscard]] Element read_xml(Source& source);
/// The tree as JSON lays it out, for a text that opens with a brace.
[[nodiscard]] Element read_json(Source& source);
/// Lays out an object of such a tree as the TMX element `tag`.
[[nodiscard]] Element as_tmx(const Source& source, Element json, std::string_view tag);

}  // namespace wayfield::io::tiled
