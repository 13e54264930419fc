#pragma once

#include <cstdint>

#include "wayfield/rules.hpp"

namespace wayfield::detail {

[[nodiscard]] inline double class_cost(const Rules& rules, std::uint16_t cell_class) {
  return cell_class < rules.class_costs.size() ? rules.class_costs[cell_class] : 1;
}

}  // namespace wayfield::detail
