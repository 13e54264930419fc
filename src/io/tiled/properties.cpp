#include "io/tiled/properties.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <utility>

#include "io/legend.hpp"
#include "io/system/system.hpp"
#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield::io::tiled {
namespace {

/// Whether true is a wall in a bool of this name, such as "isSolid"; none if the name does not say.
std::optional<bool> true_is_wall(std::string_view name) {
  constexpr std::array kWallWords = {
      "block",    "blocked",   "blocking",   "blocks",   "collidable", "collide",    "collider",
      "collides", "collision", "impassable", "obstacle", "solid",      "unwalkable", "wall"};
  constexpr std::array kFloorWords = {"navigable",   "pass", "passable",
                                      "traversable", "walk", "walkable"};
  std::string word = lower_case(name);
  std::erase_if(word, [](char c) { return c == '_' || c == '-' || c == ' '; });
  for (const std::string_view verb : {"is", "has", "can"}) {
    if (word.starts_with(verb)) word.erase(0, verb.size());
  }
  if (std::ranges::count(kWallWords, word) > 0) return true;
  if (std::ranges::count(kFloorWords, word) > 0) return false;
  return std::nullopt;
}

bool names_an_amount(std::string_view name) {
  constexpr std::array kWords = {"cost", "penalty", "price", "weight"};
  return std::ranges::any_of(kWords, [lower = lower_case(name)](const char* word) {
    return lower.find(word) != std::string::npos;
  });
}

/// The members of a class's value, which JSON gives as one object, as a list of properties.
Element members_of_json(const Element& value) {
  Element members;
  for (const auto& [name, text] : value.attributes) {
    members.children.push_back({.attributes = {{"name", name}, {"value", text}}});
  }
  for (const Element& inner : value.children) {
    Element& member = members.children.emplace_back();
    member.attributes = {{"name", inner.tag}, {"type", "class"}};
    member.children.emplace_back(inner).tag = "value";
  }
  return members;
}

/// Those in the nearest folder that has any, from the map's own upward.
std::vector<std::filesystem::path> project_files(const Source& map) {
  namespace fs = std::filesystem;
  std::vector<fs::path> files;
  if (map.path().empty()) return files;
  std::error_code error;
  fs::path folder = target_of(map.path());
  while (files.empty() && folder.has_relative_path()) {
    folder = folder.parent_path();
    for (fs::directory_iterator at(folder, error); at != fs::end(at); at.increment(error)) {
      if (at->path().extension() == ".tiled-project" && at->is_regular_file(error)) {
        files.push_back(at->path());
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::string_view class_name(const Element& element) {
  return element["class"].empty() ? element["type"] : element["class"];
}

CostProperty::CostProperty(const Source& map, const LoadOptions& options,
                           std::vector<std::string>& files)
    : map_(map),
      name_(options.cost_property),
      legend_(options.legend),
      legend_costs_(class_costs(options.legend)),
      files_(files) {
  for (const auto& [key, cost, one_way] : legend_) {
    if (one_way != OneWay::none) {
      map.fail(concat("`legend` cannot give ", quote(key), " a direction on a Tiled map. List ",
                      "one-way steps in a table for `fences`"));
    }
    const bool opens_range = key.size() > 1 && key.find_first_of("<>") == 0;
    if (!opens_range && key.find("..") == std::string::npos) continue;
    map.fail(concat("`legend` takes a property's values one by one, not the range ", quote(key)));
  }
}

std::optional<double> CostProperty::own(const Source& source, const Element& element) {
  const std::optional<double> cost = find(source, element, element.child("properties"));
  if (cost) priced_classes_.emplace(class_name(element));
  return cost;
}

std::optional<double> CostProperty::inherited(std::string_view kind) {
  if (name_.empty() || kind.empty()) return std::nullopt;
  if (const auto known = defaults_.find(kind); known != defaults_.end()) return known->second;
  if (!projects_) read_projects();
  if (++depth_ > kDeepest)
    map_.fail(concat("its project has classes more than ", kDeepest, " deep"));
  std::optional<double>& cost = defaults_[std::string(kind)];  // A class may hold itself.
  bool defined = false;
  for (const Project& project : *projects_) {
    for (const Element& type : project.classes) {
      if (type["name"] != kind) continue;
      const std::optional<double> other = find(project.file, type, type.child("members"));
      if (std::exchange(defined, true) && other != cost) {
        type.fail(project.file,
                  "has another default in a second project in that folder. Move one away");
      }
      cost = other;
    }
  }
  --depth_;
  if (!defined) undefined_classes_.emplace(kind);
  return cost;
}

std::optional<double> CostProperty::find(const Source& source, const Element& owner,
                                         const Element* properties) {
  if (name_.empty() || properties == nullptr) return std::nullopt;
  const auto of_value = [&](const Element& property) {
    return price(source, owner,
                 trim(property["value"].empty() ? property.text : property["value"]));
  };
  for (const Element& property : properties->children) {
    needs_project_ |= !property["propertytype"].empty();
  }
  for (const Element& property : properties->children) {
    if (property["name"] == name_) return of_value(property);
  }
  std::optional<double> cost;
  for (const Element& property : properties->children) {
    const std::optional<double> other = lower_case(trim(property["name"])) == lower_case(name_)
                                            ? of_value(property)
                                            : find_within(source, owner, property);
    if (cost && other && cost != other) {
      owner.fail(source, concat("has two values for ", quote(name_),
                                ". Give it one property of exactly that name"));
    }
    if (other) cost = other;
  }
  return cost;
}

// A property whose type is a class holds only the members that differ from the class's defaults.
std::optional<double> CostProperty::find_within(const Source& source, const Element& owner,
                                                const Element& property) {
  other_properties_.insert(quote(property["name"]));
  if (property["type"] != "class") return std::nullopt;
  const Element* const json = property.child("value");
  const Element members = json != nullptr ? members_of_json(*json) : Element{};
  const auto cost = find(source, owner, json != nullptr ? &members : property.child("properties"));
  // A project spells it with a capital.
  return cost ? cost : inherited(concat(property["propertytype"], property["propertyType"]));
}

double CostProperty::price(const Source& source, const Element& owner, std::string_view value) {
  found_ = true;
  const std::string word = lower_case(value);
  const auto cost = parse_cost(value);
  const bool is_true = word == "true" || cost == 1;
  const bool is_flag = is_true || word == "false" || cost == 0;
  const std::string_view truth = !is_flag ? value : is_true ? "true" : "false";
  const std::string_view digit = !is_flag ? value : is_true ? "1" : "0";
  for (const std::string_view key : {value, truth, digit, kAnyKey}) {
    const auto entry = std::ranges::find(legend_, key, &LegendEntry::key);
    if (entry != legend_.end()) return legend_costs_[entry - legend_.begin()];
  }
  const bool names_flag = true_is_wall(name_).has_value();
  if (is_flag && (names_flag || !cost)) return of_truth(source, owner, is_true);
  if (!cost || *cost < 0 || (std::isfinite(*cost) && *cost > kMaxAmount)) {
    owner.fail(source, concat(cost && *cost < 0 ? "has the negative cost " : "has the cost ",
                              quote(value), " in its property ", quote(name_),
                              ". Give it a number from 0 to 1e50 or the word wall, or price it ",
                              "with `legend`"));
  }
  if (names_flag && std::isfinite(*cost)) {
    owner.fail(source,
               concat("has ", value, " in ", quote(name_), ", which is named like a flag. Say ",
                      "what each value means with `legend`, such as '", value, "=wall,*=1'"));
  }
  has_amounts_ |= !is_flag;
  return std::isfinite(*cost) ? *cost : kInfinity;
}

double CostProperty::of_truth(const Source& source, const Element& owner, bool value) {
  const std::optional<bool> sense = true_is_wall(name_);
  if (!sense) {
    owner.fail(source, concat("has the bool ", quote(name_), ", whose name does not say whether ",
                              "true or false is the wall. Say which with `legend`, such as ",
                              "'true=wall,false=1'"));
  }
  marks_floor_ |= value && !*sense;
  marks_walls_ |= value == *sense;
  return value == *sense ? kInfinity : 1;
}

void CostProperty::read_projects() {
  projects_.emplace();
  for (const std::filesystem::path& path : project_files(map_)) {
    auto& [file, classes] = projects_->emplace_back(path);
    files_.push_back(path.string());
    if (opening_mark(file) != '{') file.fail("is not a Tiled project, which is JSON");
    const Element project = read_json(file);
    const Element* const types = project.child("propertyTypes");
    if (types == nullptr) continue;
    for (const Element& type : types->children) {
      if (type["type"] == "class") classes.emplace_back(type).tag = "class";
    }
  }
}

void CostProperty::refuse_if_unknown() const {
  if (name_.empty()) return;
  std::vector<std::string> classes;
  for (const std::string& kind : undefined_classes_) {
    const bool lacks_project = needs_project_ && projects_->empty();
    if (!found_ || lacks_project || priced_classes_.contains(kind)) classes.push_back(quote(kind));
  }
  const std::string advice =
      concat("Put the .tiled-project file that defines the class ", list(classes, "or"),
             " in the map's folder or one above it, or set the property on each tile");
  if (!found_) {
    const std::vector others(other_properties_.begin(), other_properties_.end());
    map_.fail(concat(
        "no tile has the property ", quote(name_), " for `cost_property`. ",
        others.empty() ? "Its tiles have no properties" : concat("Its tiles have ", list(others)),
        classes.empty() ? "" : ". " + advice));
  }
  if (!has_amounts_ && legend_.empty() && !true_is_wall(name_) && !names_an_amount(name_)) {
    map_.fail(concat("its property ", quote(name_),
                     " is only ever 0 or 1, so it may be a flag. Say what ",
                     "they mean with `legend`, such as '1=wall,*=1', or '0=0,*=1' for costs"));
  }
  if (classes.empty()) return;
  map_.fail(concat("some of its tiles or objects leave ", quote(name_),
                   " to the default of their class, which is not known. ", advice));
}

double CostProperty::of_the_rest() const {
  const auto any = std::ranges::find(legend_, kAnyKey, &LegendEntry::key);
  if (any != legend_.end()) return legend_costs_[any - legend_.begin()];
  // Where only the floor is marked as walkable, the mark would mean nothing if the rest were too.
  return marks_floor_ && !marks_walls_ ? kInfinity : 1;
}

}  // namespace wayfield::io::tiled
