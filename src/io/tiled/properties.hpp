#pragma once

#include <filesystem>
#include <list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/tiled/element.hpp"
#include "wayfield/io.hpp"

namespace wayfield::io::tiled {

/// The class of a tile or an object, which Tiled has also called its type.
[[nodiscard]] std::string_view class_name(const Element& element);

/// The property that `LoadOptions::cost_property` names. With no such option, nothing has a cost.
class CostProperty {
 public:
  /// If it opens Tiled's project file, it adds that to `files`.
  CostProperty(const Source& map, const LoadOptions& options, std::vector<std::string>& files);

  /// The cost that a tile, a tileset, an object or a layer sets itself. `source` holds the element.
  [[nodiscard]] std::optional<double> own(const Source& source, const Element& element);
  /// The cost that the project gives to those of a class that set none.
  [[nodiscard]] std::optional<double> inherited(std::string_view kind);

  /// These two are for when the whole map has been read. The first refuses a property that nothing
  /// has, that the map inherits from a project that is missing, or that may be a flag.
  void refuse_if_unknown() const;
  /// The cost of a tile that lacks the property.
  [[nodiscard]] double of_the_rest() const;

 private:
  [[nodiscard]] std::optional<double> find(const Source& source, const Element& owner,
                                           const Element* properties);
  [[nodiscard]] std::optional<double> find_within(const Source& source, const Element& owner,
                                                  const Element& property);
  [[nodiscard]] double price(const Source& source, const Element& owner, std::string_view value);
  [[nodiscard]] double of_truth(const Source& source, const Element& owner, bool value);
  void read_projects();

  struct Project {
    explicit Project(const std::filesystem::path& path) : file(path) {}
    Source file;
    std::vector<Element> classes;
  };

  const Source& map_;
  std::string_view name_;
  const Legend& legend_;
  std::vector<double> legend_costs_;
  std::vector<std::string>& files_;

  std::optional<std::list<Project>> projects_;
  std::map<std::string, std::optional<double>, std::less<>> defaults_;  // By class.
  int depth_ = 0;                                         // Of classes within classes.
  std::set<std::string, std::less<>> priced_classes_;     // Some member sets the property.
  std::set<std::string, std::less<>> undefined_classes_;  // Some member needs the missing default.
  std::set<std::string> other_properties_;
  bool found_ = false;
  bool needs_project_ = false;  // Some property has a type that only a project can define.
  bool has_amounts_ = false;    // Some value is neither 0 nor 1.
  bool marks_floor_ = false;    // As walkable = true does.
  bool marks_walls_ = false;
};

}  // namespace wayfield::io::tiled
