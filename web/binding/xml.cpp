// Takes the place of the readers' xml.cpp, whose library cannot be linked into WebAssembly.
// The text is parsed by src/engine/xml.ts.

#include <string>

#include "io/tiled/element.hpp"
#include "values.hpp"

namespace wayfield::io::tiled {
namespace {

using emscripten::val;

Element to_element(const Source& source, const val& node, int depth) {
  Element element{.tag = node["tag"].as<std::string>(),
                  .line = node["line"].as<unsigned>(),
                  .text = node["text"].as<std::string>()};
  if (depth > kDeepest) element.fail(source, "lies too deep");
  for (const val& pair : node["attributes"]) {
    element.attributes.emplace_back(pair[0].as<std::string>(), pair[1].as<std::string>());
  }
  for (const val& child : node["children"]) {
    element.children.push_back(to_element(source, child, depth + 1));
  }
  return element;
}

}  // namespace

Element read_xml(Source& source) {
  const val root = val::module_property("readXml")(std::string(source.text()));
  if (const val problem = root["problem"]; !problem.isUndefined()) {
    source.fail(root["line"].as<unsigned>(), "is not valid XML: " + problem.as<std::string>());
  }
  return to_element(source, root, 0);
}

}  // namespace wayfield::io::tiled
