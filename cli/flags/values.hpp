#pragma once

// The values of flags. Each throws `Error` with what it expected, as `Flags::Take` does.

#include "io/text/values.hpp"
#include "wayfield/io.hpp"

namespace wayfield::cli {

using io::as_pair;
using io::form_of;
using io::to_amount;
using io::to_choice;
using io::to_heading;
using io::to_limit;
using io::to_number;
using io::to_whole;

}  // namespace wayfield::cli
