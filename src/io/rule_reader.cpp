#include "io/rule_reader.hpp"

#include <algorithm>
#include <optional>
#include <type_traits>
#include <vector>

#include "io/text/amounts.hpp"
#include "io/text/corners.hpp"
#include "io/text/encoding.hpp"
#include "io/text/number.hpp"
#include "io/text/values.hpp"
#include "wayfield/error.hpp"

namespace wayfield::io {
namespace {

std::vector<std::string_view> split_at(std::string_view text, char mark) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(mark)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

bool is_none(std::string_view text) { return lower_case(text) == "none"; }

bool takes_percent(const RuleInfo& info) {
  return std::string_view(info.form).starts_with("PERCENT");
}

double default_of(std::string_view name) {
  const Rules defaults;
  double value = 0;
  for_each_rule(defaults, [&]<class T>(const RuleInfo& info, const T& rule) {
    if constexpr (std::is_same_v<T, double>) value = name == info.name ? rule : value;
  });
  return value;
}

// One of these for each type of rule. The pathfinder checks the rest of a rule's range.

/// A form such as 4|8 lists the only values.
void read_value(std::string_view text, const RuleInfo& info, int& rule) {
  if (is_digit(info.form[0])) static_cast<void>(position_among(text, split_at(info.form, '|')));
  rule = is_digit(info.form[0]) && lower_case(text) == "any"
             ? kAnyAngle
             : to_whole(text, int(std::max(info.least, -1e9)), int(std::min(info.most, 1e9)));
}

void read_value(std::string_view text, const RuleInfo& info, double& rule) {
  if (const auto grade = amount_in("%", text); grade >= 0.0 && takes_percent(info)) {
    rule = *grade;
    return;
  }
  rule = info.most == kInfinity ? to_limit(text)
         : info.least != 0      ? to_number(text)
         : is_none(text)        ? default_of(info.name)
                                : to_amount(text);
}

template <class Number>
void read_value(std::string_view text, const RuleInfo& info, std::optional<Number>& rule) {
  is_none(text) ? rule.reset() : read_value(text, info, rule.emplace());
}

template <class Enum>
  requires std::is_enum_v<Enum>
void read_value(std::string_view text, const RuleInfo& /*info*/, Enum& rule) {
  rule = to_choice<Enum>(text);
}

void read_value(std::string_view text, const RuleInfo& /*info*/, std::vector<double>& rule) {
  rule.clear();
  for (const std::string_view part : split_at(text, ',')) rule.push_back(to_limit(part));
}

void read_value(std::string_view text, const RuleInfo& /*info*/, KeepAway& rule) {
  const auto pair = is_none(text) ? Point{} : as_pair(text);
  if (!pair || pair->x < 0 || pair->y < 0) throw Error("R,W: two numbers of 0 or more");
  rule = {pair->x, pair->y};
}

void read_value(std::string_view text, const RuleInfo& /*info*/, std::vector<Leap>& rule) try {
  const std::vector<std::string_view> parts = split_at(text, ',');
  if (parts.size() != 2 && parts.size() != 3) throw Error("");
  rule.push_back({to_whole(parts[0], -kMaxSide, kMaxSide), to_whole(parts[1], -kMaxSide, kMaxSide),
                  parts.size() == 3 ? std::optional(to_amount(parts[2])) : std::nullopt});
} catch (const Error&) {
  throw Error("DX,DY or DX,DY,L: whole numbers of columns and rows, and a length above 0");
}

void read_value(std::string_view text, const RuleInfo& /*info*/, std::vector<GradeCost>& rule) {
  const auto pair = as_pair(text);
  if (!pair) throw Error("GRADE,COST: two numbers");
  rule.push_back({pair->x, pair->y});
}

void read_value(std::string_view text, const RuleInfo& /*info*/, std::vector<Point>& rule) {
  rule = is_none(text) ? std::vector<Point>() : to_corners(text);
}

}  // namespace

void read_rule(std::string_view name, std::string_view text, Rules& rules) {
  for_each_rule(rules, [&](const RuleInfo& info, auto& rule) {
    if (name == info.name) read_value(text, info, rule);
  });
}

}  // namespace wayfield::io
