#pragma once

// The engine's option structs as Python keywords, which bear the names of their members.
// A keyword that is None is left out. One that is unknown or of the wrong type is named.

#include <nanobind/nanobind.h>

#include "gil.hpp"
#include "wayfield/fleet_plan.hpp"
#include "wayfield/io.hpp"
#include "wayfield/network.hpp"
#include "wayfield/query.hpp"
#include "wayfield/rules.hpp"

namespace wayfield::python {

[[nodiscard]] Rules to_rules(const nb::dict& keywords);
[[nodiscard]] nb::dict to_keywords(const Rules& rules);
/// For each rule of the engine's table: its keyword, its type as Python writes it, and its help.
[[nodiscard]] nb::list describe_rules();
[[nodiscard]] Query to_query(const nb::dict& keywords);
[[nodiscard]] FieldQuery to_field_query(const nb::dict& keywords);
[[nodiscard]] MatrixQuery to_matrix_query(const nb::dict& keywords);
[[nodiscard]] NetworkQuery to_network_query(const nb::dict& keywords);
[[nodiscard]] FleetQuery to_fleet_query(const nb::dict& keywords);
/// The one that a query borrows, if any.
[[nodiscard]] Tables tables_in(const nb::dict& keywords);
[[nodiscard]] LoadOptions to_load_options(const nb::dict& keywords);

}  // namespace wayfield::python
