#pragma once

// What the readers of places have in common: names, values, and places that are off the map.

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "wayfield/place_layers.hpp"

namespace wayfield::io {

/// Takes a layer's places in order, and accounts for those that have no cell on the map.
class Roll {
 public:
  explicit Roll(const PlaceOptions& options)
      : skips_(options.skip_off_map), exact_names_(options.exact_names) {}

  void add(Place place) { found_.places.push_back(std::move(place)); }
  /// It has at least one cell. They are counted within its floor, which has so many rows.
  void add(Place place, std::vector<Cell> cells, std::int32_t rows);
  /// False if that is not allowed. A place that is `cut` lies beyond a cut edge.
  /// The caller then refuses the place, with the text of `refusal`.
  [[nodiscard]] bool leave_out(const std::string& label, bool cut);
  [[nodiscard]] static std::string refusal(const std::string& problem, std::size_t places);
  void warn(std::string warning) { found_.warnings.push_back(std::move(warning)); }

  /// Refuses a layer of which no place is left, and checks the names of the others.
  [[nodiscard]] FoundPlaces finish();

 private:
  bool skips_;
  bool exact_names_;
  bool list_cut_ = false;
  FoundPlaces found_;
  std::vector<std::string> labels_;  ///< Of those that were left out.
};

/// Such as "feature 3, 'Hut',". The number is as the user counts.
[[nodiscard]] std::string numbered(std::string_view noun, double number, const std::string& name);

/// The problem and the way out, for a name that is not UTF-8. `owner` is such as "feature 3".
[[nodiscard]] std::string why_not_utf8(const std::string& owner, const std::string& name);

/// The columns of a layer that give its places their names and their values.
class PlaceColumns {
 public:
  PlaceColumns(const VectorLayer& layer, const PlaceReader& reader, Roll& roll);

  [[nodiscard]] std::string name_of(const VectorFeature& feature) const;
  /// A place with no cells yet. `number` is its `feature`, and follows `noun` in a message.
  [[nodiscard]] Place place_of(const VectorFeature& feature, std::string_view noun,
                               double number) const;

 private:
  std::vector<std::size_t> names_;  ///< The first that a feature has filled in counts.
  std::string heading_;             ///< Of the values; empty if none are wanted.
  std::optional<std::size_t> values_;
};

/// The floor of each feature, from a column such as z or floor. It is NaN where one has none.
[[nodiscard]] std::vector<double> floors_in(const VectorLayer& layer);
/// Whether a column of floors, other than z, holds differing values.
[[nodiscard]] bool is_on_several_floors(const VectorLayer& layer);

/// The warning for a layer that lacks the columns of `PlaceOptions::name_column`.
[[nodiscard]] std::string lacks_name_column(const PlaceOptions& options,
                                            std::span<const std::string> headings);

}  // namespace wayfield::io
