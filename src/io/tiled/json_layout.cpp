// Where Tiled's JSON is laid out differently from TMX.

#include "io/text/message.hpp"
#include "io/tiled/element.hpp"

namespace wayfield::io::tiled {
namespace {

/// Before Tiled 1.2 they were one object, not a list.
Element properties_of(Element properties) {
  Element list{.tag = "properties", .children = std::move(properties.children)};
  for (auto& [name, value] : properties.attributes) {
    list.children.push_back(
        {.attributes = {{"name", std::move(name)}, {"value", std::move(value)}}});
  }
  return list;
}

Element outline_of(const Element& corners) {
  std::string points;
  for (const Element& corner : corners.children)
    points += concat(corner["x"], ",", corner["y"], " ");
  return {.tag = corners.tag, .attributes = {{"points", std::move(points)}}};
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

/// Such as "objects", each of which becomes an "object".
void add_items(const Source& source, Element list, Element& owner) {
  if (!list.text.empty()) {
    owner.fail(source, concat("has ", quote(list.text.substr(0, list.text.find(','))),
                              " among its ", list.tag, ", not {...}"));
  }
  for (Element& item : list.children) {
    if (!item.tag.empty()) continue;  // Before Tiled 1.2, "tiles" held only pictures, by their ids.
    const std::string tag =
        list.tag == "layers" ? std::string(item["type"]) : list.tag.substr(0, list.tag.size() - 1);
    owner.children.push_back(as_tmx(source, std::move(item), tag));
  }
}

void add_member(const Source& source, Element member, Element& owner) {
  const std::string key = member.tag;
  if (key == "data") {
    if (!member.children.empty()) owner.fail(source, "has data that is not one list of numbers");
    owner.text = std::move(member.text);
  } else if (key == "properties") {
    owner.children.push_back(properties_of(std::move(member)));
  } else if (key == "tileproperties") {
    for (Element& tile : member.children) {
      owner.children.push_back({.tag = "tile", .attributes = {{"id", tile.tag}}});
      owner.children.back().children.push_back(properties_of(std::move(tile)));
    }
  } else if (key == "polygon" || key == "polyline") {
    owner.children.push_back(outline_of(member));
  } else if (key == "layers" || key == "tilesets" || key == "objects" || key == "chunks" ||
             key == "tiles") {
    add_items(source, std::move(member), owner);
  } else if (key == "object" || key == "tileset" || key == "tileoffset" || key == "text") {
    owner.children.push_back(as_tmx(source, std::move(member), key));
  }
}

}  // namespace

Element as_tmx(const Source& source, Element json, std::string_view tag) {
  Element element{.tag = std::string(tag == "tilelayer" ? "layer" : tag),
                  .attributes = std::move(json.attributes)};
  for (auto& [key, value] : element.attributes) {
    if (key == "data") {
      element.text = std::move(value);
    } else if ((key == "ellipse" || key == "capsule" || key == "point") && value == "true") {
      element.children.push_back({.tag = key});
    }
  }
  for (Element& member : json.children) add_member(source, std::move(member), element);
  if (element.tag == "layer") gather_data(element);
  return element;
}

}  // namespace wayfield::io::tiled
