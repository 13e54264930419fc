#include "keywords.hpp"

#include <nanobind/stl/optional.h>

#include "values.hpp"

namespace wayfield::python {
namespace {

void each_member(Rules& rules, const auto& visit) {
  for_each_rule(rules, [&](const RuleInfo& info, auto& member) { visit(info.name, member); });
}

void each_common_member(auto& query, const auto& visit) {
  visit("max_cost", query.max_cost);
  visit("blocked", query.blocked);
  visit("step_rule", query.step_rule.price);
  visit("least_cost", query.step_rule.least_cost);
}

void each_heading(auto& query, const auto& visit) {
  Degrees start{query.start_heading};
  Degrees goal{query.goal_heading};
  visit("start_heading", start);
  visit("goal_heading", goal);
}

void each_member(Query& query, const auto& visit) {
  visit("start", query.starts);
  visit("goal", query.goals);
  visit("start_offsets", query.start_offsets);
  visit("goal_offsets", query.goal_offsets);
  visit("algorithm", query.algorithm);
  visit("within", query.within);
  visit("closest", query.closest);
  visit("snap", query.snap);
  visit("via", query.via);
  visit("via_zones", query.via_zones);
  visit("visit", query.visit);
  visit("round_trip", query.round_trip);
  each_common_member(query, visit);
  visit("smooth", query.smooth);
  visit("shortcuts", query.shortcuts);
  visit("in_sight", query.in_sight);
  each_heading(query, visit);
  visit("busy", query.busy);
  visit("start_time", query.start_time);
  visit("wait_cost", query.wait_cost);
  visit("at_goal", query.at_goal);
}

void each_member(FieldQuery& query, const auto& visit) {
  visit("places", query.places);
  visit("offsets", query.offsets);
  visit("zones", query.zones);
  visit("directions", query.directions);
  visit("start_costs", query.start_costs);
  visit("in_sight", query.in_sight);
  each_heading(query, visit);
  each_common_member(query, visit);
}

void each_member(MatrixQuery& query, const auto& visit) {
  visit("starts", query.starts);
  visit("goals", query.goals);
  visit("start_zones", query.start_zones);
  visit("goal_zones", query.goal_zones);
  visit("start_offsets", query.start_offsets);
  visit("goal_offsets", query.goal_offsets);
  each_heading(query, visit);
  each_common_member(query, visit);
}

void each_member(NetworkQuery& query, const auto& visit) {
  visit("places", query.places);
  visit("zones", query.zones);
  visit("offsets", query.offsets);
  each_common_member(query, visit);
}

void each_member(FleetQuery& query, const auto& visit) {
  visit("starts", query.starts);
  visit("goals", query.goals);
  visit("goal_agents", query.goal_agents);
  visit("any_goal", query.any_goal);
  visit("time_limit", query.time_limit);
  visit("work_limit", query.work_limit);
  visit("seed", query.seed);
  visit("blocked", query.blocked);
  visit("busy", query.busy);
  visit("start_time", query.start_time);
  visit("previous", query.previous);
}

void each_member(LoadOptions& options, const auto& visit) {
  visit("as_", options.as);
  visit("legend", options.legend);
  visit("costs", options.cost_layers);
  visit("speeds", options.speeds);
  visit("window", options.window);
  visit("resolution", options.resolution);
  visit("cell_size", options.cell_size);
  visit("markers", options.markers);
  visit("rgb_heights", options.rgb_heights);
  visit("unknown", options.unknown);
  visit("keep_out", options.keep_out);
  visit("lethal", options.lethal);
  visit("top_speed", options.top_speed);
  visit("speed_mask", options.speed_mask);
  visit("speed_filter", options.speed_filter);
  visit("wall_layer", options.wall_layer);
  visit("cost_property", options.cost_property);
  visit("crs", options.crs);
  visit("band", options.band);
  visit("nodata", options.nodata);
  visit("hex", options.hex);
  visit("wrap", options.wrap);
  visit("barriers", options.barriers);
  visit("burn", options.burn);
  visit("fences", options.fences);
  visit("links", options.links);
  visit("coords", options.coords);
  visit("friction", options.friction);
  visit("floors", options.floors);
  visit("cell_depth", options.cell_depth);
}

template <class Options>
Options from_keywords(const nb::dict& keywords) {
  Options options;
  // A copy, since reading a value runs its owner's code, which could change the dictionary.
  const auto own = nb::steal<nb::dict>(PyDict_Copy(keywords.ptr()));
  if (!own.is_valid()) throw nb::python_error();
  for (const auto item : own) {
    const nb::str keyword(item.first);
    bool known = false;
    each_member(options, [&](const char* name, auto& member) {
      if (known || PyUnicode_CompareWithASCIIString(keyword.ptr(), name) != 0) return;
      known = true;
      if (!item.second.is_none()) Value(name, item.second).read(member);
    });
    if (known) continue;
    std::string message = std::string("unknown keyword ") + nb::repr(keyword).c_str() + "; known:";
    each_member(options, [&](const char* name, auto&) { (message += ' ') += name; });
    throw nb::type_error(message.c_str());
  }
  return options;
}

nb::object to_object(KeepAway keep_away) {
  return nb::make_tuple(keep_away.reach, keep_away.weight);
}

nb::object to_object(GradeCost row) { return nb::make_tuple(row.grade, row.cost); }

nb::object to_object(Point point) { return nb::make_tuple(point.x, point.y); }

nb::object to_object(const Leap& leap) {
  if (leap.length) return nb::make_tuple(leap.x, leap.y, *leap.length);
  return nb::make_tuple(leap.x, leap.y);
}

template <class T>
nb::object to_object(const T& value) {
  if constexpr (std::is_enum_v<T>) {
    return name_of(value);
  } else {
    return nb::cast(value);
  }
}

template <class T>
nb::object to_object(const std::vector<T>& values) {
  nb::list list;
  for (const T& value : values) list.append(to_object(value));
  return nb::tuple(list);
}

// What `Value::read` takes for a rule of each type. A limit, whose default is infinity, takes None.
std::string annotation(double value) { return value == kInfinity ? "float | None" : "float"; }
std::string annotation(KeepAway /*value*/) { return "tuple[float, float] | None"; }
std::string annotation(GradeCost /*value*/) { return "tuple[float, float]"; }
std::string annotation(const Leap& /*value*/) { return "tuple[int, int] | tuple[int, int, float]"; }
std::string annotation(const std::vector<Point>& /*value*/) { return "ArrayLike | str"; }

template <std::integral Whole>
std::string annotation(Whole /*value*/) {
  return std::is_same_v<Whole, bool> ? "bool" : "int";
}

template <class Choice>
  requires std::is_enum_v<Choice>
std::string annotation(Choice /*value*/) {
  std::string names;
  for (const std::string_view name : kNames<Choice>) {
    names.append(names.empty() ? "\"" : ", \"").append(name).append("\"");
  }
  return "Literal[" + names + "]";
}

template <class T>
std::string annotation(const std::optional<T>& /*value*/) {
  return annotation(T{}) + " | None";
}

template <class T>
std::string annotation(const std::vector<T>& /*value*/) {
  return "Sequence[" + annotation(T{}) + "]";
}

}  // namespace

// In Python a table is a value of `walk`, so that it and a name replace each other.
Rules to_rules(const nb::dict& keywords) {
  const nb::object walk = keywords.attr("get")("walk");
  std::string text;
  const bool is_text = nb::try_cast(walk, text);
  const bool is_file =
      is_text ? text.find_first_of("./") != std::string::npos : nb::hasattr(walk, "__fspath__");
  if (!is_file && (is_text || !nb::hasattr(walk, "__iter__"))) {
    return from_keywords<Rules>(keywords);
  }

  const nb::dict others = nb::cast<nb::dict>(keywords.attr("copy")());
  nb::del(others["walk"]);
  Rules rules = from_keywords<Rules>(others);
  if (is_file) {
    std::filesystem::path file;
    Value("walk", walk).read(file);
    rules.walk_table = load_walk_table(file);
  } else {
    // A dict gives the cost of each grade.
    Value("walk", nb::isinstance<nb::dict>(walk) ? walk.attr("items")() : walk)
        .read(rules.walk_table);
    if (rules.walk_table.empty()) throw nb::value_error("the table for `walk` has no rows");
  }
  return rules;
}

Query to_query(const nb::dict& keywords) { return from_keywords<Query>(keywords); }
FieldQuery to_field_query(const nb::dict& keywords) { return from_keywords<FieldQuery>(keywords); }
MatrixQuery to_matrix_query(const nb::dict& keywords) {
  return from_keywords<MatrixQuery>(keywords);
}
NetworkQuery to_network_query(const nb::dict& keywords) {
  return from_keywords<NetworkQuery>(keywords);
}
FleetQuery to_fleet_query(const nb::dict& keywords) { return from_keywords<FleetQuery>(keywords); }
LoadOptions to_load_options(const nb::dict& keywords) {
  return from_keywords<LoadOptions>(keywords);
}

Tables tables_in(const nb::dict& keywords) {
  const nb::handle busy = PyDict_GetItemString(keywords.ptr(), "busy");
  if (!busy.is_valid() || busy.is_none()) return {};
  return {nb::cast<Tables::value_type>(busy)};
}

nb::dict to_keywords(const Rules& rules) {
  nb::dict keywords;
  for_each_rule(rules, [&](const RuleInfo& info, const auto& value) {
    keywords[info.name] = to_object(value);
  });
  const nb::object table = keywords.attr("pop")("walk_table");
  if (!rules.walk_table.empty()) keywords["walk"] = table;
  if (rules.moves == kAnyAngle) keywords["moves"] = "any";
  return keywords;
}

nb::list describe_rules() {
  nb::list rows;
  const Rules defaults;
  for_each_rule(defaults, [&](const RuleInfo& info, const auto& value) {
    rows.append(nb::make_tuple(info.name, annotation(value), info.help));
  });
  return rows;
}

}  // namespace wayfield::python
