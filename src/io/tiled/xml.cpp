#include "io/formats.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"
#include "io/tiled/element.hpp"

#ifdef WAYFIELD_HAS_XML
#include <pugixml.hpp>
#endif

namespace wayfield::io::tiled {

#ifdef WAYFIELD_HAS_XML

namespace {

Element to_element(const Source& source, const pugi::xml_node& node, LineCounter& lines,
                   int depth) {
  Element element{.tag = node.name(), .line = lines.at(node.offset_debug())};
  if (depth > kDeepest) element.fail(source, concat("lies more than ", kDeepest, " deep"));
  for (const pugi::xml_attribute& attribute : node.attributes()) {
    element.attributes.emplace_back(attribute.name(), attribute.value());
  }
  const bool holds_tiles = element.tag == "data" || element.tag == "chunk";
  for (const pugi::xml_node& child : node.children()) {
    if (child.type() != pugi::node_element) {
      element.text += child.value();
    } else if (holds_tiles && child.name() == std::string_view("tile")) {
      // An element for each cell would take far more memory than a list does.
      element.text.append(child.attribute("gid").as_string("0")) += ',';
    } else {
      element.children.push_back(to_element(source, child, lines, depth + 1));
    }
  }
  return element;
}

}  // namespace

Element read_xml(Source& source) {
  const std::string_view text = source.text();
  LineCounter lines(text);
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!parsed) {
    source.fail(lines.at(parsed.offset), concat("is not valid XML: ", parsed.description()));
  }
  return to_element(source, document.document_element(), lines, 0);
}

#else

Element read_xml(Source& source) { fail_for_want_of(source, kTiledXml.package, "Tiled's XML"); }

#endif

}  // namespace wayfield::io::tiled
