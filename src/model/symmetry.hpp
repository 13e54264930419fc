#pragma once

#include "model/model.hpp"

namespace wayfield::detail {

/// The model has barriers.
[[nodiscard]] bool has_one_way_fence(Model& model);

/// Whether every route is known to be legal in reverse, and to cost the same then.
[[nodiscard]] bool is_symmetric(Model& model, Features features);

}  // namespace wayfield::detail
