// Rules by name. Everything here follows `for_each_rule`, so a new rule needs no line.

#include <algorithm>

#include "base/fail.hpp"
#include "core/objects.hpp"

namespace wayfield::c {
namespace {

/// What `wayfield_rule_describe` tells of a rule's type and default.
struct RuleType {
  std::string kind;
  std::string usual;
  std::string columns{};
  std::string choices{};
  bool optional = false;
};

RuleType type_of(int value) { return {"whole", detail::text(value)}; }

RuleType type_of(double value) {
  return {"number", value == kInfinity ? "none" : detail::text(value)};
}

RuleType type_of(KeepAway value) {
  return {"row", detail::text(value.reach) + "," + detail::text(value.weight), kColumns<KeepAway>};
}

template <Choice T>
RuleType type_of(T value) {
  return {"choice", std::string(kNames<T>[std::size_t(value)]), "", joined(kNames<T>, ",")};
}

template <class T>
RuleType type_of(const std::optional<T>& value) {
  RuleType type = type_of(value.value_or(T{}));
  if (!value) type.usual = "none";
  type.optional = true;
  return type;
}

template <class T>
RuleType type_of(const std::vector<T>& /*list*/) {
  return {Plain<T> ? "list" : "rows", "", kColumns<T>};
}

std::string fact_about(const RuleInfo& info, RuleType type, std::string_view fact) {
  static constexpr auto kFacts = names_of("name", "help", "kind", "choices", "columns", "optional",
                                          "default", "least", "most", "group", "form");
  std::string form = *info.form != '\0' ? info.form : type.choices;
  if (*info.form == '\0') std::ranges::replace(form, ',', '|');
  if (std::string_view(info.name) == "moves") type.choices = "any";
  if (type.kind == "number" && info.most == kInfinity) type.optional = true;
  const std::array<std::string, kFacts.size()> facts{info.name,
                                                     info.help,
                                                     type.kind,
                                                     type.choices,
                                                     type.columns,
                                                     type.optional ? "1" : "0",
                                                     type.usual,
                                                     detail::text(info.least),
                                                     detail::text(info.most),
                                                     info.group,
                                                     form};
  return facts[choose(fact, "fact", kFacts)];
}

bool is_set(const RulesObject& rules, std::string_view name) {
  return std::ranges::count(rules.named, name) > 0;
}

}  // namespace

void RulesObject::properties(Properties& each) {
  for_each_rule(values, [&]<class T>(const RuleInfo& info, T& rule) {
    if (const Given* given = each.sets(info.name)) {
      if (given->name == "moves" && given->form == Form::text && given->text() == "any") {
        values.moves = kAnyAngle;
      } else if constexpr (std::same_as<T, double>) {
        info.most == kInfinity ? take(*given, Limit{rule}) : take(*given, rule);
      } else {
        take(*given, rule);
      }
      note_set(info.name);
    }
    each.result(info.name, rule);
  });
}

void RulesObject::note_set(std::string_view name) {
  if (!is_set(*this, name)) named.emplace_back(name);
}

void RulesObject::reset() {
  values = {};
  named.clear();
}

Rules rules_on(const GridObject& grid, const RulesObject* given) {
  Rules rules = grid.map.rules;
  if (given != nullptr) {
    std::vector<const void*> sources;
    for_each_rule(given->values, [&](const RuleInfo& info, const auto& rule) {
      sources.push_back(is_set(*given, info.name) ? &rule : nullptr);
    });
    auto source = sources.begin();
    for_each_rule(rules, [&]<class T>(const RuleInfo& /*info*/, T& rule) {
      if (const void* value = *source++) rule = *static_cast<const T*>(value);
    });
    // A walker does not fly, as the usual agent of a volume does.
    if (given->values.headroom && !is_set(*given, "moves")) rules.moves = Rules().moves;
  }
  if (std::isnan(rules.z_scale) && !grid.map.z_scale_needed.empty()) {
    throw Error(grid.map.z_scale_needed);
  }
  return rules;
}

}  // namespace wayfield::c

using namespace wayfield;
using namespace wayfield::c;

wayfield_code wayfield_rules_new(wayfield_rules** rules) { return make_empty(rules); }

wayfield_code wayfield_rules_of(const void* handle, wayfield_rules** rules) {
  return make(rules, handle)([](const Object& source) {
    const GridObject* grid = as<GridObject>(source);
    if (grid == nullptr && !source.rules) wrong_kind(source, "a grid, a pathfinder or an index");
    auto copy = std::make_shared<RulesObject>();
    copy->values = grid != nullptr ? grid->map.rules : *source.rules;
    for_each_rule(copy->values, [&](const RuleInfo& info, auto&) { copy->note_set(info.name); });
    return copy;
  });
}

int32_t wayfield_rule_count() {
  const Rules usual;
  int32_t count = 0;
  for_each_rule(usual, [&](const RuleInfo&, auto&) { ++count; });
  return count;
}

wayfield_code wayfield_rule_describe(int32_t rule, const char* fact, char* text, int32_t capacity,
                                     int32_t* count) {
  return with()([&] {
    const Rules usual;
    auto before = whole(rule, "rule", 0, wayfield_rule_count() - 1);
    for_each_rule(usual, [&](const RuleInfo& info, const auto& value) {
      if (before-- != 0) return;
      Room{text, capacity, count}.put_text(fact_about(info, type_of(value), text_of(fact, "fact")));
    });
  });
}
