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
  each_common_member(query, visit);
  visit("smooth", query.smooth);
  visit("shortcuts", query.shortcuts);
  visit("in_sight", query.in_sight);
}

void each_member(FieldQuery& query, const auto& visit) {
  visit("places", query.places);
  visit("offsets", query.offsets);
  visit("directions", query.directions);
  visit("start_costs", query.start_costs);
  visit("in_sight", query.in_sight);
  each_common_member(query, visit);
}

void each_member(MatrixQuery& query, const auto& visit) {
  visit("starts", query.starts);
  visit("goals", query.goals);
  visit("start_offsets", query.start_offsets);
  visit("goal_offsets", query.goal_offsets);
  each_common_member(query, visit);
}

void each_member(LoadOptions& options, const auto& visit) {
  visit("as_", options.as);
  visit("legend", options.legend);
  visit("costs", options.costs);
  visit("cell_size", options.cell_size);
  visit("markers", options.markers);
  visit("rgb_heights", options.rgb_heights);
  visit("unknown", options.unknown);
  visit("keep_out", options.keep_out);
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

}  // namespace

Rules to_rules(const nb::dict& keywords) { return from_keywords<Rules>(keywords); }
Query to_query(const nb::dict& keywords) { return from_keywords<Query>(keywords); }
FieldQuery to_field_query(const nb::dict& keywords) { return from_keywords<FieldQuery>(keywords); }
MatrixQuery to_matrix_query(const nb::dict& keywords) {
  return from_keywords<MatrixQuery>(keywords);
}
LoadOptions to_load_options(const nb::dict& keywords) {
  return from_keywords<LoadOptions>(keywords);
}

nb::dict to_keywords(const Rules& rules) {
  nb::dict keywords;
  for_each_rule(rules, [&](const RuleInfo& info, const auto& value) {
    keywords[info.name] = to_object(value);
  });
  if (rules.moves == kAnyAngle) keywords["moves"] = "any";
  return keywords;
}

}  // namespace wayfield::python
