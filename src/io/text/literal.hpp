#pragma once

#include <string_view>

#include "wayfield/io.hpp"

namespace wayfield::io {

inline constexpr std::string_view kOpeningBrackets = "[{(";
inline constexpr std::string_view kClosingBrackets = "]})";

/// Where the first bracket is, if the text is an array as JSON or a program's source has it; else
/// npos. Comments, an assignment and a call may come first, as in "grid = np.array([[".
[[nodiscard]] std::size_t find_array(std::string_view text, const Legend& legend);

/// Whether this may follow an array's last bracket, as ", dtype=int8)" or ";" does.
[[nodiscard]] bool may_follow_array(std::string_view rest);

}  // namespace wayfield::io
