#include "io/places/roll.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/lists.hpp"
#include "io/text/columns.hpp"
#include "io/text/encoding.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

std::string quoted_list(std::span<const std::string> words, std::string_view last) {
  std::vector<std::string> quoted(words.size());
  std::ranges::transform(words, quoted.begin(), quote);
  return list(quoted, last);
}

std::string text_in(const VectorFeature& feature, std::size_t column) {
  if (column >= feature.attributes.size()) return "";
  const Attribute& attribute = feature.attributes[column];
  if (const double* number = std::get_if<double>(&attribute)) return concat(*number);
  return std::holds_alternative<std::string>(attribute) ? std::get<std::string>(attribute) : "";
}

}  // namespace

void Roll::add(Place place, std::vector<Cell> cells, std::int32_t rows) {
  const Cell middle = cells[cells.size() / 2];
  place.written = {1.0 * middle.x, 1.0 * middle.y};
  for (Cell& cell : cells) cell.y += place.floor.value_or(0) * rows;
  place.cell = cells[cells.size() / 2];
  place.is_point = false;
  if (cells.size() > 1) place.cells = std::move(cells);
  add(std::move(place));
}

bool Roll::leave_out(const std::string& label, bool cut) {
  list_cut_ = list_cut_ || cut;
  found_.left_out.push_back(found_.places.size() + labels_.size());
  labels_.push_back(label.substr(0, label.size() - (label.ends_with(',') ? 1 : 0)));
  return skips_;
}

std::string Roll::refusal(const std::string& problem, std::size_t places) {
  return places == 1 ? problem : problem + ". To leave out such places, add `skip_off_map`";
}

FoundPlaces Roll::finish() {
  if (found_.places.empty()) {
    throw Error(labels_.empty() ? "is empty: it lists no places" : "has no place on the map");
  }
  if (!labels_.empty()) {
    warn(concat("left out ", count_of(labels_.size(), "place"),
                " with no cell on the map: ", list(labels_)));
  }
  const auto misread = std::ranges::find_if_not(found_.places, is_utf8, &Place::name);
  if (misread != found_.places.end()) {
    const std::string problem = why_not_utf8(concat("feature ", misread->feature), misread->name);
    if (exact_names_) throw Error(problem);
    warn(problem);
  }
  for (Place& place : found_.places) place.list_cut = list_cut_;
  return std::move(found_);
}

std::string numbered(std::string_view noun, double number, const std::string& name) {
  const bool named = !name.empty() && name != concat(number);
  return concat(noun, " ", number, named ? ", " + quote(name) + "," : "");
}

std::string why_not_utf8(const std::string& owner, const std::string& name) {
  return concat("the name of ", owner, ", ", quote(name),
                ", is not UTF-8. Save the file as UTF-8; ",
                "or beside a shapefile, put a .cpg file that names its encoding, such as CP1252");
}

std::string lacks_name_column(const PlaceOptions& options, std::span<const std::string> headings) {
  return concat("has no column ", quoted_list(options.name_column, "or"), " for `name_column`",
                headings.empty() ? "" : ". It has " + quoted_list(headings, "and"));
}

bool is_on_several_floors(const VectorLayer& layer) {
  const std::vector<std::size_t> found =
      positions_of(kPlaceFloor, Fields(layer.columns.begin(), layer.columns.end()));
  return !found.empty() && std::ranges::any_of(layer.features, [&](const VectorFeature& feature) {
    return text_in(feature, found[0]) != text_in(layer.features[0], found[0]);
  });
}

std::vector<double> floors_in(const VectorLayer& layer) {
  const std::vector<std::size_t> found =
      positions_of(kPlaceZ, Fields(layer.columns.begin(), layer.columns.end()));
  if (found.empty())
    throw Error("has no column z, floor or level, which the places of a volume need");
  std::vector<std::string> others = layer.columns;
  others.erase(others.begin() + std::ptrdiff_t(found[0]));
  if (const auto problem = second_floor_column(kPlaceZ, others)) throw Error(*problem);
  std::vector<double> floors(layer.features.size());
  std::ranges::transform(layer.features, floors.begin(), [&](const VectorFeature& feature) {
    return parse_number(text_in(feature, found[0])).value_or(NAN);
  });
  return floors;
}

PlaceColumns::PlaceColumns(const VectorLayer& layer, const PlaceReader& reader, Roll& roll)
    : heading_(reader.column), values_(layer.column(reader.column)) {
  for (const std::string& heading : reader.options.name_column) {
    if (const auto found = layer.column(heading); found && names_.empty()) names_ = {*found};
  }
  if (!names_.empty()) return;
  if (!reader.options.name_column.empty() && !layer.columns.empty()) {
    roll.warn(lacks_name_column(reader.options, layer.columns));
  }
  for (const char* heading : {"name", "label", "title", "id"}) {
    if (const auto found = layer.column(heading)) names_.push_back(*found);
  }
}

std::string PlaceColumns::name_of(const VectorFeature& feature) const {
  for (const std::size_t column : names_) {
    if (std::string name = text_in(feature, column); !name.empty()) return name;
  }
  return "";
}

Place PlaceColumns::place_of(const VectorFeature& feature, std::string_view noun,
                             double number) const {
  constexpr double kMost = 0x1p62;  // A zone's number may be any float.
  Place place{.name = name_of(feature), .feature = std::int64_t(std::min(number, kMost))};
  if (heading_.empty()) return place;
  // The number may be written as text, as it is in a KML file.
  const std::optional<double> value =
      values_ ? parse_number(text_in(feature, *values_)) : std::nullopt;
  if (!value) {
    throw Error(concat(numbered(noun, number, place.name), " has no number for ", quote(heading_)));
  }
  place.value = *value;
  return place;
}

}  // namespace wayfield::io
