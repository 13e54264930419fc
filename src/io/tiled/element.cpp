#include "io/tiled/element.hpp"

#include <algorithm>
#include <cmath>

#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield::io::tiled {

std::string_view Element::operator[](std::string_view name) const {
  for (const auto& [key, value] : attributes) {
    if (key == name) return value;
  }
  return {};
}

const Element* Element::child(std::string_view child_tag) const {
  const auto found = std::ranges::find(children, child_tag, &Element::tag);
  return found == children.end() ? nullptr : &*found;
}

void Element::fail(const Source& source, std::string_view problem) const {
  const std::string_view label = (*this)["name"].empty() ? (*this)["id"] : (*this)["name"];
  const std::string which = label.empty() ? concat("the ", tag) : concat(tag, " ", quote(label));
  source.fail(line, concat(which, " ", problem));
}

double Element::number(const Source& source, std::string_view name) const {
  const std::string_view written = trim((*this)[name]);
  const auto value = written.empty() ? 0 : parse_number(written);
  if (!value || !std::isfinite(*value)) {
    fail(source, concat("has the ", name, " ", quote(written), ", which is not a number"));
  }
  return *value;
}

std::int64_t Element::whole(const Source& source, std::string_view name) const {
  const double value = number(source, name);
  if (!is_whole(value) || value < INT32_MIN || value > UINT32_MAX) {
    fail(source, concat("has the ", name, " ", value, ", which is not a whole number of 32 bits"));
  }
  return static_cast<std::int64_t>(value);
}

char opening_mark(Source& source) {
  Lines lines(source.text());
  auto line = lines.next_filled();
  while (line && line->text.starts_with("//")) line = lines.next_filled();
  return line ? line->text[0] : '\0';
}

Element read_document(Source& source, std::string_view tag) {
  const char mark = opening_mark(source);
  if (mark != '<' && mark != '{') {
    source.fail(source.size() == 0 ? "is empty" : "is neither XML nor JSON");
  }
  Element root = mark == '<' ? read_xml(source) : read_json(source);
  if (mark == '{') {  // JSON need not say what it holds.
    const std::string type(root["type"].empty() ? tag : root["type"]);
    root = as_tmx(source, std::move(root), type);
  }
  if (root.tag != tag) source.fail(concat("holds a ", quote(root.tag), ", not a Tiled ", tag));
  return root;
}

}  // namespace wayfield::io::tiled
