#include "io/number_legend.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "io/legend.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {

template <class T>
std::optional<NumberRange<T>> NumberRange<T>::parse(std::string_view key) {
  constexpr T kEndless = std::numeric_limits<T>::infinity();
  const auto bound = [](std::string_view text) {
    return static_cast<T>(parse_number(trim(text)).value_or(NAN));
  };
  NumberRange range;
  if (key.starts_with(">=")) {
    range = {bound(key.substr(2)), kEndless};
  } else if (key.starts_with("<=")) {
    range = {-kEndless, bound(key.substr(2))};
  } else if (key.starts_with('>')) {
    range = {std::nextafter(bound(key.substr(1)), kEndless), kEndless};
  } else if (key.starts_with('<')) {
    range = {-kEndless, std::nextafter(bound(key.substr(1)), -kEndless)};
  } else if (const std::size_t dots = key.find(".."); dots != std::string_view::npos) {
    range = {bound(key.substr(0, dots)), bound(key.substr(dots + 2))};
  } else {
    range = {bound(key), bound(key)};
  }
  const bool holds_any = range.low <= range.high && range.low < kEndless && range.high > -kEndless;
  return holds_any ? std::optional(range) : std::nullopt;
}

template <class T>
NumberRange<T> NumberRange<T>::of_nodata(double nodata) {
  // People write the lowest float as -3.4e38, and programs round it in several ways.
  const double slack = std::abs(nodata) >= 1e30 ? std::abs(nodata) / 100 : 0;
  return {static_cast<T>(nodata - slack), static_cast<T>(nodata + slack)};
}

template <class T>
NumberLegend<T>::NumberLegend(const Source& source, const Legend& legend)
    : source_(source), legend_(legend) {
  for (std::size_t i = 0; i < legend.size(); ++i) {
    const std::string& key = legend[i].key;
    if (key == kAnyKey) {
      star_ = i;
      continue;
    }
    const auto range = NumberRange<T>::parse(key);
    if (!range) {
      source.fail(concat("holds numbers, but `legend` has the key ", quote(key),
                         ". A key is a number, or a range such as >200, <=5 or 10..20"));
    }
    if (range->low < range->high) {
      ranges_.push_back({*range, i});
    } else if (!numbers_.emplace(range->low, i).second) {
      throw Error(concat("`legend` names ", key, " twice"));
    }
  }
  std::ranges::sort(ranges_, {}, [](const RangeEntry& entry) {
    return std::pair(entry.range.high, -entry.range.low);
  });
  const auto twin = std::ranges::adjacent_find(
      ranges_, [](const RangeEntry& a, const RangeEntry& b) { return a.range.holds(b.range); });
  if (twin != ranges_.end()) {
    throw Error(concat("`legend` names ", legend[twin->index].key, " twice"));
  }
}

template <class T>
std::optional<std::size_t> NumberLegend<T>::own_entry(T number) const {
  if (const auto found = numbers_.find(number); found != numbers_.end()) return found->second;
  const RangeEntry* inner = nullptr;
  for (const RangeEntry& entry : ranges_) {
    if (!entry.range.holds(number)) continue;
    if (inner == nullptr) inner = &entry;
    const LegendEntry& first = legend_[inner->index];
    const LegendEntry& second = legend_[entry.index];
    const bool agree = first.cost == second.cost && first.one_way == second.one_way;
    if (entry.range.holds(inner->range) || agree) continue;
    source_.fail(concat("holds ", static_cast<double>(number), ", which `legend` puts in both ",
                        quote(first.key), " and ", quote(second.key),
                        ". Move the end of one, or give that number an entry of its own"));
  }
  return inner != nullptr ? std::optional(inner->index) : std::nullopt;
}

template <class T>
std::optional<std::size_t> NumberLegend<T>::entry(T number) const {
  const auto own = own_entry(number);
  return own ? own : star_;
}

template <class T>
bool NumberLegend<T>::is_wall(T number) const {
  if (!std::isfinite(number)) return true;
  const auto found = entry(number);
  return found && !(legend_[*found].cost < kInfinity);
}

template struct NumberRange<float>;
template struct NumberRange<double>;
template class NumberLegend<float>;
template class NumberLegend<double>;

}  // namespace wayfield::io
