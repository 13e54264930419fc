#include "io/stored_rules.hpp"

#include <algorithm>
#include <optional>
#include <type_traits>

#include "io/text/message.hpp"
#include "io/text/values.hpp"

namespace wayfield::io {
namespace {

using RuleWords = std::vector<std::string>;

RuleWords words_of(double number) { return {number == kInfinity ? "none" : concat(number)}; }
RuleWords words_of(std::optional<double> number) { return words_of(number.value_or(kInfinity)); }
RuleWords words_of(std::optional<int> count) { return words_of(std::optional<double>(count)); }
RuleWords words_of(KeepAway away) { return {concat(away.reach, ",", away.weight)}; }

RuleWords words_of(const std::vector<double>& numbers) {
  std::string text;
  for (const double number : numbers) text += concat(text.empty() ? "" : ",", number);
  return {text.empty() ? "none" : text};
}

RuleWords words_of(const std::vector<Leap>& leaps) {
  RuleWords words;
  words.reserve(leaps.size());
  for (const auto& [x, y, length] : leaps) {
    words.push_back(concat(x, ",", y, length ? concat(",", *length) : ""));
  }
  return words;
}

RuleWords words_of(const std::vector<GradeCost>& table) {
  RuleWords words;
  words.reserve(table.size());
  for (const auto [grade, cost] : table) words.push_back(concat(grade + 0.0, ",", cost));
  return words;
}

RuleWords words_of(const std::vector<Point>& outline) {
  std::string text;
  for (const auto [x, y] : outline) text += concat(text.empty() ? "[[" : ",[", x, ",", y, "]");
  return {text.empty() ? "none" : text + "]"};
}

template <class Enum>
  requires std::is_enum_v<Enum>
RuleWords words_of(Enum value) {
  return {std::string(kNames<Enum>[static_cast<std::size_t>(value)])};
}

/// The order of a rule's values changes no cost, so it is not stored.
RuleWords in_stored_order(RuleWords words) {
  std::ranges::sort(words);
  return words;
}

/// Takes a rule's line from the front of a stored text, if it is there.
std::optional<RuleWords> take_line(std::string_view& stored, const char* name) {
  const std::size_t end = stored.find('\n');
  if (!stored.starts_with(concat(name, " ")) || end == std::string_view::npos) return std::nullopt;
  RuleWords words;
  for (std::size_t space = stored.find(' '); space < end;) {
    const std::size_t next = std::min(stored.find(' ', space + 1), end);
    words.emplace_back(stored.substr(space + 1, next - space - 1));
    space = next;
  }
  stored.remove_prefix(end + 1);
  return words;
}

std::string difference(std::string_view name, const RuleWords& before, const RuleWords& now) {
  // No front end has a `class_costs` but Python and C++; elsewhere a legend gives them.
  if (name == "class_costs") return "the costs of classes, or of the `legend`, differ";
  if (name == "walk_table") return "the tables for `walk` differ";
  if (before.size() == 1 && now.size() == 1) {
    return concat("`", name, "` was ", quote(before[0]), ", and is now ", quote(now[0]));
  }
  const auto [old, added] = std::ranges::mismatch(before, now);
  if (added == now.end() || (old != before.end() && *old < *added)) {
    return concat("it was built with `", name, "` ", quote(*old), ", which is now left out");
  }
  return concat("it was built without `", name, "` ", quote(*added));
}

}  // namespace

std::vector<RuleText> rule_texts(const Rules& rules) {
  std::vector<RuleText> texts;
  for_each_rule(rules, [&]<class Rule>(const RuleInfo& info, const Rule& value) {
    texts.push_back(
        {info, words_of(value), std::is_enum_v<Rule> ? form_of(kNames<Rule>) : info.form});
    if constexpr (std::is_same_v<Rule, int>) {
      if (&value == &rules.moves && value == kAnyAngle) texts.back().values = {"any"};
    }
  });
  const Rules defaults;
  auto text = texts.begin();
  for_each_rule(defaults, [&](const RuleInfo&, const auto& value) {
    text->is_default = text->values == words_of(value);
    ++text;
  });
  return texts;
}

std::string stored_text(const Rules& rules) {
  std::string text;
  for (const auto& [info, values, form, is_default] : rule_texts(rules)) {
    if (is_default) continue;
    text += info.name;
    for (const std::string& value : in_stored_order(values)) text += " " + value;
    text += '\n';
  }
  return text;
}

std::string first_difference(std::string_view stored, const Rules& rules) {
  const std::vector<RuleText> usual = rule_texts({});
  const std::vector<RuleText> given = rule_texts(rules);
  for (std::size_t i = 0; i < given.size(); ++i) {
    const RuleWords before = take_line(stored, given[i].info.name).value_or(usual[i].values);
    const RuleWords now = in_stored_order(given[i].values);
    if (before != now) return difference(given[i].info.name, before, now);
  }
  return concat("it has a rule that this version lacks: ", quote(stored));
}

}  // namespace wayfield::io
