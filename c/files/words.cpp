// Rules and messages in the command's words, and why there is no answer.

#include <algorithm>

#include "fleets/plans.hpp"
#include "io/rule_reader.hpp"
#include "io/stored_rules.hpp"
#include "io/text/flags.hpp"
#include "io/text/message.hpp"
#include "wayfield/explain.hpp"
#include "wayfield/fleet_files.hpp"

using namespace wayfield;
using namespace wayfield::c;

namespace {

io::RuleText rule_named(const Rules& rules, const char* name) {
  const std::vector<io::RuleText> texts = io::rule_texts(rules);
  std::vector<std::string_view> names(texts.size());
  std::ranges::transform(texts, names.begin(), [](const auto& rule) { return rule.info.name; });
  return texts[choose(text_of(name, "name"), "name", names)];
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t first = 0; (first = text.find_first_not_of(" \t\r\n")) != text.npos;) {
    words.push_back(text.substr(first, text.find_first_of(" \t\r\n", first) - first));
    text.remove_prefix(first + words.back().size());
  }
  return words;
}

}  // namespace

wayfield_code wayfield_rules_parse(wayfield_rules* rules, const char* name, const char* text) {
  return with(rules)([&](RulesObject& own) {
    const bool repeats = rule_named({}, name).values.empty();
    const std::string_view given = text_of(text, "text");
    Rules changed = own.values;
    for_each_rule(changed, [&](const RuleInfo& info, auto& rule) {
      if (std::string_view(name) == info.name) rule = {};
    });
    for (const std::string_view value : repeats ? words_in(given) : std::vector{given}) {
      try {
        io::read_rule(name, value, changed);
      } catch (const Error& wanted) {
        refuse(name, io::concat("is ", io::quote(value), ", but must be ", wanted.what()));
      }
    }
    own.note_set(name);
    own.values = std::move(changed);
  });
}

wayfield_code wayfield_rules_format(const wayfield_rules* rules, const char* name, char* text,
                                    int32_t capacity, int32_t* count) {
  return with(rules)([&](const RulesObject& own) {
    const std::vector<std::string> values = rule_named(own.values, name).values;
    const std::vector<std::string_view> words(values.begin(), values.end());
    Room{text, capacity, count}.put_text(joined(words, " "));
  });
}

wayfield_code wayfield_message_in_flags(const char* message, char* text, int32_t capacity,
                                        int32_t* count) {
  return with()(
      [&] { Room{text, capacity, count}.put_text(io::in_flags(text_of(message, "message"))); });
}

wayfield_code wayfield_why_no_route(const wayfield_pathfinder* pathfinder,
                                    const wayfield_query* query, int32_t status, char* text,
                                    int32_t capacity, int32_t* count) {
  return with(pathfinder, query)([&](const PathfinderObject& own, const QueryObject& asked) {
    const auto ending = Status(whole(status, "status", 0, kNames<Status>.size() - 1));
    Query placed;
    place_query(grid_of(own), nullptr, nullptr, &asked, placed);
    const auto refusal = own.finder.refusal(placed);
    Room{text, capacity, count}.put_text(refusal ? *refusal
                                                 : why_no_route(ending, placed, view_of(own)));
  });
}

wayfield_code wayfield_why_no_plan(const wayfield_plan* plan, const wayfield_fleet_query* query,
                                   char* text, int32_t capacity, int32_t* count) {
  return with(plan, query)([&](const PlanObject& own, const FleetQueryObject& asked) {
    const FleetQuery placed = asked.on(grid_of(own));
    if (!own.plan &&
        std::tie(placed.starts, placed.goals, placed.goal_agents, placed.any_goal) != own.agents) {
      refuse("query", "is not the one that gave this plan");
    }
    Room{text, capacity, count}.put_text(why_no_plan(own.plan, placed, view_of(own)));
  });
}
