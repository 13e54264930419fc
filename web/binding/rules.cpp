#include "rules.hpp"

#include <iterator>
#include <ranges>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

#include "io/rule_reader.hpp"
#include "io/stored_rules.hpp"
#include "io/text/flags.hpp"
#include "io/text/message.hpp"

namespace wayfield::web {
namespace {

/// Which kind of control a type of rule gets.
template <class Value>
std::string kind_of(const Value& /*value*/) {
  if (std::is_enum_v<Value>) return "name";
  if (std::is_integral_v<Value> || std::is_same_v<Value, std::optional<int>>) return "whole";
  if (std::is_same_v<Value, std::vector<Point>>) return "outline";
  if (std::is_convertible_v<double, Value>) return "number";
  return std::ranges::range<Value> ? "list" : "numbers";
}

/// Those that have a flag.
std::vector<io::RuleText> flagged(const Rules& rules) {
  std::vector<io::RuleText> texts = io::rule_texts(rules);
  std::erase_if(texts, [](const io::RuleText& rule) { return *rule.info.group == '\0'; });
  return texts;
}

std::string flag_of(const RuleInfo& info) { return io::flag_for(info.name).substr(2); }

std::string text_of(const io::RuleText& rule) {
  std::string text;
  for (const std::string& value : rule.values) text += (text.empty() ? "" : " ") + value;
  return text;
}

}  // namespace

val rule_table() {
  const Rules usual;
  val kinds = val::object();
  for_each_rule(usual, [&](const RuleInfo& info, const auto& value) {
    kinds.set(info.name, kind_of(value));
  });
  val table = val::array();
  for (const io::RuleText& rule : flagged(usual)) {
    val line = val::object();
    line.set("flag", flag_of(rule.info));
    line.set("kind", kinds[rule.info.name]);
    line.set("group", std::string(rule.info.group));
    line.set("form", rule.form);
    line.set("help", std::string(rule.info.help));
    line.set("least", rule.info.least);
    line.set("most", rule.info.most);
    line.set("usual", text_of(rule));
    table.call<void>("push", line);
  }
  return table;
}

val from_rules(const Rules& rules) {
  val texts = val::object();
  for (const io::RuleText& rule : flagged(rules)) texts.set(flag_of(rule.info), text_of(rule));
  return texts;
}

Rules to_rules(const val& texts, Rules rules) {
  for (const io::RuleText& rule : flagged({})) {
    const val given = texts[flag_of(rule.info)];
    if (given.isUndefined()) continue;
    std::vector<std::string> values{given.as<std::string>()};
    if (rule.values.empty()) {  // Its flag repeats.
      std::istringstream words(values[0]);
      values.assign(std::istream_iterator<std::string>(words), {});
    }
    for (const std::string& value : values) {
      try {
        io::read_rule(rule.info.name, value, rules);
      } catch (const Error& wanted) {
        throw Error(io::concat("`", rule.info.name, "` is ", io::quote(value), ", but must be ",
                               wanted.what()));
      }
    }
  }
  return rules;
}

}  // namespace wayfield::web
