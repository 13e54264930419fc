#pragma once

// Calls any function of wayfield.h with random arguments, which it chooses by their types.

#include <climits>
#include <functional>
#include <map>
#include <typeindex>

#include "c/calls.hpp"

namespace wayfield::test {

template <class T, class... Listed>
concept OneOf = (std::same_as<T, Listed> || ...);

template <class T>
concept HandleType = OneOf<T, wayfield_layers, wayfield_grid, wayfield_rules, wayfield_pathfinder,
                           wayfield_query, wayfield_route, wayfield_route_parts,
                           wayfield_field_query, wayfield_field, wayfield_search, wayfield_planner,
                           wayfield_reservations, wayfield_index, wayfield_fleet_query,
                           wayfield_plan, wayfield_fleet, wayfield_load_options, wayfield_facts>;

struct Parameter {
  enum class Role : std::uint8_t { handle, made, text, data, buffer, size, whole, real, step_rule };

  Role role = Role::buffer;
  std::type_index type = typeid(void);  ///< Of a handle, or of the elements behind a pointer.
};

struct Argument {
  void* pointer = nullptr;
  double number = 0;
};

struct AnyFunction {
  std::string name;
  std::vector<Parameter> parameters;
  std::function<wayfield_code(const Argument*)> call;
};

template <class T>
Parameter parameter_of() {
  using enum Parameter::Role;
  using Target = std::remove_pointer_t<T>;
  if constexpr (std::is_arithmetic_v<T>) {
    return {std::is_integral_v<T> ? whole : real};
  } else if constexpr (std::is_function_v<Target>) {
    return {step_rule};
  } else if constexpr (HandleType<std::remove_const_t<Target>>) {
    return {handle, typeid(std::remove_const_t<Target>*)};
  } else if constexpr (std::is_pointer_v<Target>) {
    return {made, typeid(Target)};
  } else {
    return {std::same_as<T, const char*> ? text
            : std::is_const_v<Target>    ? data
                                         : buffer,
            typeid(Target)};
  }
}

template <class T>
T argument_as(const Argument& given) {
  if constexpr (std::is_arithmetic_v<T>) {
    return T(given.number);
  } else {
    return reinterpret_cast<T>(given.pointer);
  }
}

template <class Result, class... Types>
void add_function(std::vector<AnyFunction>& all, const char* name, Result (*function)(Types...)) {
  if constexpr (sizeof...(Types) > 0 && std::same_as<Result, wayfield_code>) {
    const auto call = [function]<std::size_t... kAt>(std::index_sequence<kAt...>) {
      return
          [function](const Argument* given) { return function(argument_as<Types>(given[kAt])...); };
    }(std::index_sequence_for<Types...>());
    all.push_back({name, {parameter_of<Types>()...}, call});
  }
}

/// Those that return a code.
inline std::vector<AnyFunction> all_functions() {
  using enum Parameter::Role;
  std::vector<AnyFunction> all;
#define FUNCTION(name) add_function(all, #name, name);
#include "functions.inc"
#undef FUNCTION
  for (auto& [name, parameters, call] : all) {
    const bool has_flag_after_cell = name.ends_with("_fence");
    for (std::size_t i = 1; i < parameters.size(); ++i) {
      const Parameter::Role before = parameters[i - 1].role;
      const bool is_sized = (before == data || before == buffer) && !has_flag_after_cell;
      if (parameters[i].role == whole && is_sized) parameters[i].role = size;
    }
    // An untyped pointer in front is a handle of any kind, unless its size follows.
    const bool has_size = parameters.size() > 1 && parameters[1].role == size;
    if (parameters[0].role != handle && parameters[0].type == typeid(void) && !has_size &&
        parameters[0].role != whole) {
      parameters[0].role = handle;
    }
  }
  return all;
}

}  // namespace wayfield::test
