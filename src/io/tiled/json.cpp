#include "io/formats.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"
#include "io/tiled/element.hpp"

#ifdef WAYFIELD_HAS_JSON
#include <nlohmann/json.hpp>
#endif

namespace wayfield::io::tiled {

#ifdef WAYFIELD_HAS_JSON

namespace {

using Json = nlohmann::json;

/// Empty for an array or an object.
std::string text_of(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_unsigned()) return concat(value.get<std::uint64_t>());
  if (value.is_number()) return concat(value.get<double>());
  if (value.is_boolean()) return value.get<bool>() ? "true" : "false";
  return "";
}

std::string member(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() ? "" : text_of(*found);
}

std::string tiles_of(const Json& data) {
  if (!data.is_array()) return text_of(data);
  std::string text;
  for (const Json& tile : data)
    text.append(tile.is_number() ? text_of(tile) : tile.type_name()) += ',';
  return text;
}

/// Before Tiled 1.2 they were one object, not a list.
Element properties_of(const Json& properties) {
  Element list{.tag = "properties"};
  for (const auto& [key, value] : properties.items()) {
    const bool listed = properties.is_array();
    list.children.push_back(
        {.tag = "property",
         .attributes = {{"name", listed ? member(value, "name") : key},
                        {"value", listed ? member(value, "value") : text_of(value)}}});
  }
  return list;
}

Element outline_of(const std::string& tag, const Json& corners) {
  std::string points;
  for (const Json& corner : corners) {
    points += concat(member(corner, "x"), ",", member(corner, "y"), " ");
  }
  return {.tag = tag, .attributes = {{"points", points}}};
}

/// TMX keeps a layer's tiles, its chunks and their encoding in an element of their own.
void gather_data(Element& layer) {
  Element data{.tag = "data",
               .attributes = {{"encoding", std::string(layer["encoding"])},
                              {"compression", std::string(layer["compression"])}},
               .text = std::exchange(layer.text, {}),
               .children = std::exchange(layer.children, {})};
  layer.children.push_back(std::move(data));
}

Element to_element(const Source& source, const Json& object, std::string_view tag, int depth) {
  Element element{.tag = std::string(tag == "tilelayer" ? "layer" : tag)};
  if (depth > kDeepest) element.fail(source, concat("lies more than ", kDeepest, " deep"));
  if (!object.is_object()) element.fail(source, concat("is a ", object.type_name(), ", not {...}"));
  const auto add = [&](const Json& child, std::string_view child_tag) {
    element.children.push_back(to_element(source, child, child_tag, depth + 1));
  };
  for (const auto& [key, value] : object.items()) {
    if (key == "data") {
      element.text = tiles_of(value);
    } else if (key == "properties") {
      element.children.push_back(properties_of(value));
    } else if (key == "tileproperties") {
      for (const auto& [id, properties] : value.items()) {
        element.children.push_back(
            {.tag = "tile", .attributes = {{"id", id}}, .children = {properties_of(properties)}});
      }
    } else if (key == "polygon" || key == "polyline") {
      element.children.push_back(outline_of(key, value));
    } else if (key == "ellipse" || key == "capsule" || key == "point" || key == "text") {
      if (value != false) element.children.push_back({.tag = key});
    } else if (key == "layers") {
      for (const Json& layer : value) add(layer, member(layer, "type"));
    } else if (key == "tilesets" || key == "objects" || key == "chunks" ||
               (key == "tiles" && value.is_array())) {
      for (const Json& child : value) add(child, key.substr(0, key.size() - 1));
    } else if (value.is_object() && (key == "object" || key == "tileset" || key == "tileoffset")) {
      add(value, key);
    } else {
      element.attributes.emplace_back(key, text_of(value));
    }
  }
  if (element.tag == "layer") gather_data(element);
  return element;
}

}  // namespace

Element read_json(Source& source, std::string_view tag) try {
  const Json root = Json::parse(source.text(), nullptr, true, /*ignore_comments=*/true);
  const std::string type = member(root, "type");
  return to_element(source, root, type.empty() ? tag : type, 0);
} catch (const Json::exception& error) {
  const auto* placed = dynamic_cast<const Json::parse_error*>(&error);
  std::string_view reason = error.what();  // "[its id] its place: the reason; what was read"
  reason.remove_prefix(reason.find(placed != nullptr ? ": " : "] ") + 2);
  source.fail(placed != nullptr ? LineCounter(source.text()).at(placed->byte - 1) : 0,
              concat("is not valid JSON: ",
                     printable(reason.substr(0, reason.find("; last")).substr(0, 200))));
}

#else

Element read_json(Source& source, std::string_view /*tag*/) {
  fail_for_want_of(source, kTiledJson.package, "Tiled's JSON");
}

#endif

}  // namespace wayfield::io::tiled
