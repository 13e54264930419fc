#include "io/vectors/prices.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "io/gis/units.hpp"
#include "io/legend.hpp"
#include "io/speeds.hpp"
#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield {
namespace {

/// What follows a numeric field, before its default. It is also the key under which a `Burn` keeps
/// that, as the one entry of its legend, since no written legend can have such a key.
constexpr std::string_view kFieldDefault = ",default=";

std::string shown_value(const Attribute& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return io::quote(*text);
  const auto* number = std::get_if<double>(&value);
  return number != nullptr ? io::concat(*number) : "nothing";
}

/// In km/h, of a text such as "30 mph".
std::optional<double> speed_with_unit(std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<double> number = io::parse_number(text.substr(0, end));
  const std::optional<double> unit = number ? io::km_per_hour_in(text.substr(end)) : std::nullopt;
  return unit ? std::optional(*number * *unit) : std::nullopt;
}

}  // namespace

Burn parse_burn_price(Features features, std::string_view text) {
  Burn burn{std::move(features)};
  if (const std::optional<double> cost = io::parse_cost(io::trim(text))) {
    burn.cost = *cost;
    return burn;
  }
  // A field's name may hold colons, as those of OpenStreetMap do.
  const std::size_t equals = text.find('=');
  if (equals != text.npos && equals >= kFieldDefault.size() &&
      text.substr(0, equals + 1).ends_with(kFieldDefault)) {
    burn.field = text.substr(0, equals + 1 - kFieldDefault.size());
    const std::optional<double> cost = io::parse_feature_cost(io::trim(text.substr(equals + 1)));
    if (!cost) {
      throw Error(io::concat("the default of `burn` is a number, wall or skip, and not ",
                             io::quote(text.substr(equals + 1))));
    }
    burn.legend = {{std::string(kFieldDefault), *cost}};
    return burn;
  }
  const std::size_t colon = equals == text.npos ? text.npos : text.rfind(':', equals);
  burn.field = text.substr(0, colon);
  if (burn.field.empty() || (equals != text.npos && colon == text.npos)) {
    throw Error(io::concat("`burn` takes a cost, a field, or a field with a legend such as ",
                           "class:primary=1,*=5, and not ", io::quote(text)));
  }
  try {
    if (colon != text.npos) burn.legend = io::read_legend(text.substr(colon + 1), true);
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
  const auto price_of = [&](double cost, std::string_view subject) {
    return cost == kSkipped ? cost : checked(cost, subject);
  };
  if (burn.legend.size() == 1 && burn.legend[0].key == kFieldDefault) {
    default_ = price_of(burn.legend[0].cost, "the default of `burn` gives it");
    return;
  }
  for (const LegendEntry& entry : burn.legend) {
    const std::string subject = "`burn` gives " + quote(entry.key);
    if (entry.one_way != OneWay::none) throw Error(subject + " a direction, and not a cost");
    by_text_[entry.key] = prices_.size();
    prices_.push_back(price_of(entry.cost, subject));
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

std::optional<std::size_t> FeaturePrices::in_legend(const Attribute& value) const {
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

std::optional<double> FeaturePrices::number_in(const Attribute& value) const {
  if (const auto* number = std::get_if<double>(&value)) return *number;
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr) return std::nullopt;
  const std::optional<double> cost = parse_cost(trim(*text));
  return cost || !are_speeds_ ? cost : speed_with_unit(trim(*text));
}

double FeaturePrices::of(const VectorFeature& feature) const {
  if (burn_.field.empty()) return checked(burn_.cost, "has");
  const Attribute& value = feature.attributes.at(column_);
  const auto fault = [&](std::string_view rest) {
    return Error(concat("has ", shown_value(value), " in the field ", quote(burn_.field), rest));
  };
  if (!prices_.empty()) {
    if (const std::optional<std::size_t> entry = in_legend(value)) return prices_[*entry];
    throw fault(", which the legend lacks. Add it, or price all the rest with *");
  }
  const std::optional<double> number = number_in(value);
  if (default_ && (!number || std::isnan(*number))) return *default_;
  if (number) return checked(*number, "has");
  const std::string field = printable(burn_.field);
  throw fault(
      concat(", and not a number. Give such features a default, as in FILE=", field, kFieldDefault,
             "5, or price the field's values with a legend, as in FILE=", field, ":KEY=1,*=5"));
}

std::string FeaturePrices::unused_keys(const VectorLayer& layer) const {
  const auto any = by_text_.find(std::string(kAnyKey));
  if (any == by_text_.end()) return {};
  std::vector<bool> is_used(prices_.size());
  std::set<std::string> others;
  for (const VectorFeature& feature : layer.features) {
    const Attribute& value = feature.attributes.at(column_);
    const std::size_t entry = in_legend(value).value_or(any->second);
    is_used[entry] = true;
    if (entry == any->second && !std::holds_alternative<std::monostate>(value) &&
        others.size() < kMostListed) {
      others.insert(shown_value(value));
    }
  }
  std::vector<std::string> unused;
  for (std::size_t i = 0; i < is_used.size(); ++i) {
    if (!is_used[i]) unused.push_back(quote(burn_.legend[i].key));
  }
  if (unused.empty() || others.empty()) return {};
  return concat("no feature has ", list(unused, "or"), " in the field ", quote(burn_.field),
                ", while * stands for ", list(std::vector(others.begin(), others.end())));
}

}  // namespace io
}  // namespace wayfield
