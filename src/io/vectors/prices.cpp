#include "io/vectors/prices.hpp"

#include <algorithm>
#include <cmath>

#include "io/legend.hpp"
#include "io/speeds.hpp"
#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield {

Burn parse_burn_price(Features features, std::string_view text) {
  Burn burn{std::move(features)};
  if (const std::optional<double> cost = io::parse_cost(io::trim(text))) {
    burn.cost = *cost;
    return burn;
  }
  // A field's name may hold colons, as those of OpenStreetMap do.
  const std::size_t equals = text.find('=');
  const std::size_t colon = equals == text.npos ? text.npos : text.rfind(':', equals);
  burn.field = text.substr(0, colon);
  if (burn.field.empty() || (equals != text.npos && colon == text.npos)) {
    throw Error(io::concat("`burn` takes a cost, a field, or a field with a legend such as ",
                           "class:primary=1,*=5, and not ", io::quote(text)));
  }
  try {
    if (colon != text.npos) burn.legend = parse_legend(text.substr(colon + 1));
  } catch (const Error& error) {
    std::string message = error.what();
    throw Error(message.replace(0, message.find(' '), "the legend of `burn`"));
  }
  return burn;
}

Burn parse_burn(std::string_view text) {
  // A folder's name may hold an equals sign too.
  std::size_t equals = text.find('=');
  for (std::size_t at = equals; at != text.npos; at = text.find('=', at + 1)) {
    if (!vector_file_in(std::string(text.substr(0, at)))) continue;
    equals = at;
    break;
  }
  if (equals == 0 || equals == text.npos) {
    throw Error(io::concat("`burn` takes FILE=COST, FILE=FIELD or FILE=FIELD:LEGEND, not ",
                           io::quote(text)));
  }
  return parse_burn_price(std::string(text.substr(0, equals)), text.substr(equals + 1));
}

namespace io {

FeaturePrices::FeaturePrices(const Burn& burn, const VectorLayer& layer, bool are_speeds)
    : burn_(burn), are_speeds_(are_speeds) {
  if (burn.field.empty()) {
    if (!burn.legend.empty()) throw Error("the legend of `burn` needs a field to read");
    std::ignore = checked(burn.cost, "`burn` gives it");
    return;
  }
  const std::optional<std::size_t> column = layer.column(burn.field);
  if (!column) {
    std::vector<std::string> names(layer.columns.size());
    std::ranges::transform(layer.columns, names.begin(), quote);
    throw Error(concat("has no field ", quote(burn.field), ". It has ",
                       names.empty() ? "none, so give `burn` a number" : list(names)));
  }
  column_ = *column;
  for (const LegendEntry& entry : burn.legend) {
    const std::string subject = "`burn` gives " + quote(entry.key);
    if (entry.one_way != OneWay::none) throw Error(subject + " a direction, and not a cost");
    by_text_[entry.key] = checked(entry.cost, subject);
    if (NumberRange<double>::parse(entry.key)) numeric_keys_.push_back(entry);
  }
  for (const LegendEntry& entry : burn.legend) {
    by_text_.emplace(lower_case(entry.key), by_text_[entry.key]);
  }
  by_number_.emplace(name_, numeric_keys_);
}

double FeaturePrices::checked(double number, std::string_view subject) const {
  const double price = are_speeds_ ? pace_at(number) : number;
  if (number >= 0 && (price <= kMaxAmount || price == kInfinity)) return price;
  throw Error(concat(subject, are_speeds_ ? " the speed " : " the cost ", number,
                     ", but it must be from 0 to ", kMaxAmount, ", or wall"));
}

std::optional<double> FeaturePrices::in_legend(const Attribute& value) const {
  std::optional<double> number;
  if (const auto* text = std::get_if<std::string>(&value)) {
    auto found = by_text_.find(*text);
    if (found == by_text_.end()) found = by_text_.find(lower_case(trim(*text)));
    if (found != by_text_.end()) return found->second;
    number = parse_number(trim(*text));
  } else if (const auto* own = std::get_if<double>(&value)) {
    number = *own;
  }
  if (const auto entry =
          number && !std::isnan(*number) ? by_number_->entry(*number) : std::nullopt) {
    return by_text_.at(numeric_keys_[*entry].key);
  }
  const auto others = by_text_.find(std::string(kAnyKey));
  return others != by_text_.end() ? std::optional(others->second) : std::nullopt;
}

double FeaturePrices::of(const VectorFeature& feature) const {
  if (burn_.field.empty()) return checked(burn_.cost, "has");
  const Attribute& value = feature.attributes.at(column_);
  const auto* text = std::get_if<std::string>(&value);
  const auto* number = std::get_if<double>(&value);
  if (!burn_.legend.empty()) {
    if (const std::optional<double> price = in_legend(value)) return *price;
  } else if (number != nullptr) {
    return checked(*number, "has");
  } else if (const auto written = text != nullptr ? parse_cost(trim(*text)) : std::nullopt) {
    return checked(*written, "has");
  }
  const std::string shown = text != nullptr     ? quote(*text)
                            : number != nullptr ? concat(*number)
                                                : "nothing";
  throw Error(concat("has ", shown, " in the field ", quote(burn_.field),
                     burn_.legend.empty()
                         ? concat(", and not a number. Price the field's values with a legend, ",
                                  "as in FILE=", printable(burn_.field), ":KEY=1,*=5")
                         : ", which the legend lacks. Add it, or price all the rest with *"));
}

}  // namespace io
}  // namespace wayfield
