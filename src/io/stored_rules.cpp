#include "io/stored_rules.hpp"

#include <vector>

#include "io/names.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

std::string text_of(double number) { return number == kInfinity ? "none" : concat(number); }
std::string text_of(std::optional<double> number) { return text_of(number.value_or(kInfinity)); }
std::string text_of(KeepAway away) { return concat(away.reach, ",", away.weight); }

std::string text_of(const std::vector<double>& numbers) {
  std::string text;
  for (const double number : numbers) text += concat(text.empty() ? "" : ",", number);
  return text.empty() ? "none" : text;
}

template <class Enum>
  requires std::is_enum_v<Enum>
std::string text_of(Enum value) {
  return std::string(kNames<Enum>[static_cast<std::size_t>(value)]);
}

struct Setting {
  std::string name;
  std::string value;
  std::string usual;
};

std::vector<Setting> settings_of(const Rules& rules) {
  std::vector<Setting> settings;
  io::for_each_rule(rules, [&](const char* name, const auto& value) {
    settings.push_back({name, text_of(value), {}});
  });
  const Rules defaults;
  auto next = settings.begin();
  io::for_each_rule(defaults,
                    [&](const char*, const auto& value) { next++->usual = text_of(value); });
  return settings;
}

}  // namespace

std::string stored_text(const Rules& rules) {
  std::string text;
  for (const auto& [name, value, usual] : settings_of(rules)) {
    if (value != usual) text += concat(name, " ", value, "\n");
  }
  return text;
}

std::string first_difference(std::string_view stored, const Rules& rules) {
  for (const auto& [name, value, usual] : settings_of(rules)) {
    std::string_view before = usual;
    if (const std::size_t end = stored.find('\n');
        stored.starts_with(name + ' ') && end != std::string_view::npos) {
      before = stored.substr(0, end).substr(name.size() + 1);
      stored.remove_prefix(end + 1);
    }
    if (before != value) {
      // No front end has a `class_costs` but Python and C++; elsewhere a legend gives them.
      if (name == "class_costs") return "the costs of classes, or of the `legend`, differ";
      return concat("`", name, "` was ", quote(before), ", and is now ", quote(value));
    }
  }
  return concat("it has a rule that this version lacks: ", quote(stored));
}

}  // namespace wayfield::io
