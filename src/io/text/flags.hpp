#pragma once

#include <string>
#include <string_view>

namespace wayfield::io {

/// The command's flag for one of the library's options.
[[nodiscard]] std::string flag_for(std::string_view name);

/// A message of the library as the command words it: `max_climb` becomes --max-climb, and control
/// characters become text.
[[nodiscard]] std::string in_flags(std::string_view message);

}  // namespace wayfield::io
