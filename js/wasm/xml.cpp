// Takes the place of the readers' xml.cpp, whose library cannot be linked into WebAssembly. The
// package parses the text, and lays out the tree as fields that each end in a zero byte:
//
//   an element:  tag, line, text, number of attributes, (name, value)..., number of children, ...
//   a failure:   an empty tag, line, problem

#include <cstdlib>
#include <memory>
#include <new>
#include <string>

#include "io/tiled/element.hpp"

/// The fields come from `malloc`, and are null if that failed.
extern "C" [[clang::import_module("host"), clang::import_name("read_xml")]] char* host_read_xml(
    const char* text, std::size_t size);

namespace wayfield::io::tiled {
namespace {

std::string take_text(const char*& fields) {
  std::string text(fields);
  fields += text.size() + 1;
  return text;
}

std::size_t take_number(const char*& fields) { return std::stoul(take_text(fields)); }

Element take_element(const Source& source, const char*& fields, int depth) {
  Element element{.tag = take_text(fields), .line = take_number(fields), .text = take_text(fields)};
  if (element.tag.empty()) source.fail(element.line, "is not valid XML: " + element.text);
  if (depth > kDeepest) element.fail(source, "lies too deep");
  for (std::size_t left = take_number(fields); left != 0; --left) {
    element.attributes.push_back({take_text(fields), take_text(fields)});
  }
  for (std::size_t left = take_number(fields); left != 0; --left) {
    element.children.push_back(take_element(source, fields, depth + 1));
  }
  return element;
}

}  // namespace

Element read_xml(Source& source) {
  const std::string_view text = source.text();
  const std::unique_ptr<char, decltype(&std::free)> tree(host_read_xml(text.data(), text.size()),
                                                         std::free);
  if (!tree) throw std::bad_alloc();
  const char* fields = tree.get();
  return take_element(source, fields, 0);
}

}  // namespace wayfield::io::tiled
