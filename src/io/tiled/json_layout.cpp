// Where Tiled's JSON is laid out differently from TMX.

#include "io/text/message.hpp"
#include "io/tiled/element.hpp"

namespace wayfield::io::tiled {
namespace {

/// Before Tiled 1.2, properties and tiles were objects with a key for each, and not lists.
void refuse_old_json(const Source& source, const Element& member) {
  if (member.tag != "properties" && member.tag != "tiles" && member.tag != "tileproperties") return;
  if (member.attributes.empty() && (member.children.empty() || member.children[0].tag.empty())) {
    return;
  }
  source.fail("is JSON from before Tiled 1.2. Open it in a newer Tiled, and save it again");
}

Element points_of_corners(const Element& corners) {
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
               .text = std::exchange(layer.text, {})};
  for (Element& child : std::exchange(layer.children, {})) {
    (child.tag == "chunk" ? data : layer).children.push_back(std::move(child));
  }
  layer.children.push_back(std::move(data));
}

/// Such as "objects", each of which becomes an "object".
void add_items(const Source& source, Element list, Element& owner) {
  if (!list.text.empty()) {
    owner.fail(source, concat("has ", quote(list.text.substr(0, list.text.find(','))),
                              " among its ", list.tag, ", not {...}"));
  }
  for (Element& item : list.children) {
    const std::string tag =
        list.tag == "layers" ? std::string(item["type"]) : list.tag.substr(0, list.tag.size() - 1);
    owner.children.push_back(as_tmx(source, std::move(item), tag));
  }
}

void add_member(const Source& source, Element member, Element& owner) {
  refuse_old_json(source, member);
  const std::string key = member.tag;
  if (key == "data") {
    if (!member.children.empty()) owner.fail(source, "has data that is not one list of numbers");
    owner.text = std::move(member.text);
  } else if (key == "properties") {
    owner.children.push_back(std::move(member));
  } else if (key == "polygon" || key == "polyline") {
    owner.children.push_back(points_of_corners(member));
  } else if (key == "layers" || key == "tilesets" || key == "objects" || key == "chunks" ||
             key == "tiles") {
    add_items(source, std::move(member), owner);
  } else if (key == "object" || key == "tileset" || key == "tileoffset" || key == "text" ||
             key == "objectgroup" || key == "grid") {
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
