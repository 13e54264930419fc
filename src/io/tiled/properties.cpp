#include "io/tiled/properties.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include "io/legend.hpp"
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

/// Those in the nearest folder that has any, from the map's own upward.
std::vector<std::filesystem::path> project_files(const Source& map) {
  namespace fs = std::filesystem;
  std::vector<fs::path> files;
  if (map.path().empty()) return files;
  std::error_code error;
  fs::path folder = fs::weakly_canonical(fs::absolute(map.path(), error), error);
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
  for (const auto& [key, cost] : legend_) {
    if (key.find_first_of("<>") != 0 && key.find("..") == std::string::npos) continue;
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
  if (!defaults_) read_projects();
  if (const auto found = defaults_->find(kind); found != defaults_->end()) return found->second;
  if (!undefined_classes_.contains(kind)) undefined_classes_.emplace(kind);
  return std::nullopt;
}

std::optional<double> CostProperty::find(const Source& source, const Element& owner,
                                         const Element* properties) {
  if (name_.empty() || properties == nullptr) return std::nullopt;
  for (const Element& property : properties->children) {
    if (property["name"] != name_) {
      other_properties_.insert(quote(property["name"]));
      continue;
    }
    found_ = true;
    const std::string_view value =
        trim(property["value"].empty() ? property.text : property["value"]);
    for (const std::string_view key : {value, kAnyKey}) {
      const auto entry = std::ranges::find(legend_, key, &LegendEntry::key);
      if (entry != legend_.end()) return legend_costs_[entry - legend_.begin()];
    }
    if (const std::string word = lower_case(value); word == "true" || word == "false") {
      return of_truth(source, owner, word == "true");
    }
    const auto cost = parse_cost(value);
    if (!cost || *cost < 0 || (std::isfinite(*cost) && *cost > kMaxAmount)) {
      owner.fail(source, concat(cost && *cost < 0 ? "has the negative cost " : "has the cost ",
                                quote(value), " in its property ", quote(name_),
                                ". Give it a number from 0 to 1e50 or the word wall, or price it ",
                                "with `legend`"));
    }
    return std::isfinite(*cost) ? *cost : kInfinity;
  }
  return std::nullopt;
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
  defaults_.emplace();
  for (const std::filesystem::path& path : project_files(map_)) {
    Source file(path);
    files_.push_back(path.string());
    if (opening_mark(file) != '{') file.fail("is not a Tiled project, which is JSON");
    const Element project = read_json(file);
    const Element* const types = project.child("propertyTypes");
    if (types == nullptr) continue;
    for (Element type : types->children) {
      if (type["type"] != "class") continue;
      type.tag = "class";
      const std::optional<double> cost = find(file, type, type.child("members"));
      if (defaults_->emplace(type["name"], cost).first->second == cost) continue;
      type.fail(file, "has another default in a second project in that folder. Move one away");
    }
  }
}

void CostProperty::refuse_if_unknown() const {
  if (name_.empty()) return;
  std::vector<std::string> classes;
  for (const std::string& kind : undefined_classes_) {
    if (!found_ || priced_classes_.contains(kind)) classes.push_back(quote(kind));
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
