#pragma once

#include "wayfield/route.hpp"

namespace wayfield::cli {

/// Throws for the statuses that are no answer: `std::bad_alloc`, or else `Error`.
void require_answer(Status status);

}  // namespace wayfield::cli
